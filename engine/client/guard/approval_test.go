package guard

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/tidwall/gjson"

	"usher/engine/client"
	"usher/engine/decision"
)

func TestAPostponedGrantIsSpentByTheNextCall(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	spendings := make(chan string, 2)
	spendings <- `{"verdict": "ask", "recorded": true, "reasons": [{"code": "approval_postponed"}]}`
	spendings <- `{"verdict": "allow", "recorded": true}`
	opened := 0
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		switch {
		case r.Method == http.MethodGet:
			_, _ = io.WriteString(w, `{"status": "approved"}`)
		case gjson.GetBytes(body, "approvalId").Exists():
			_, _ = io.WriteString(w, <-spendings)
		default:
			opened++
			_, _ = io.WriteString(w, `{"verdict": "ask", "recorded": true, "approvalId": "a"}`)
		}
	}))
	c, err := client.New(client.Config{URL: server.URL, Room: "dev"})
	if err != nil {
		t.Fatal(err)
	}
	g, call := New(c, "s"), client.ToolCall{Tool: "Write", Input: []byte(`{}`)}
	first, second := g.GateAndWait(t.Context(), call), g.GateAndWait(t.Context(), call)
	if server.Close(); first.Verdict != decision.Ask || second.Verdict != decision.Allow || opened != 1 {
		t.Errorf("got %s and then %s, from %d approvals", first.Verdict, second.Verdict, opened)
	}
}
