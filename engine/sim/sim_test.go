package sim_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"usher/engine/sim"
)

func serve(server *sim.Server, method, path, body string) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	server.ServeHTTP(reply, httptest.NewRequest(method, path, strings.NewReader(body)))
	return reply
}

func TestAScriptPutOverHTTPDecidesTheAnswers(t *testing.T) {
	server := sim.New(sim.Script{})
	const script = "rules:\n- {model: another, p: 0.5}\n- {question: 'risk_*', contains: [Purge], p: 0.9}\n- {question: team, choice: billing, p: 0.7}\n"
	if reply := serve(server, http.MethodPut, "/script", script); reply.Code != http.StatusNoContent {
		t.Fatal(reply.Body)
	}
	ask := func(state string) gjson.Result {
		return gjson.Parse(serve(server, http.MethodPost, "/v1/systemone", `{"state": "`+state+`", "questions": {"risk_1": {"type": "noul"}, "safe": {"type": "noul"},
			"team": {"type": "choice", "criteria": {"sales": null, "billing": null}}}}`).Body.String())
	}
	if got := ask("PURGE it").Get("[model,answers.risk_1.noul,answers.team.probabilities]").Raw; got != `["simulated",0.9,{"sales":0.3,"billing":0.7}]` {
		t.Errorf("got %s", got)
	}
	if harmless := ask("list it"); harmless.Get("answers.risk_1.noul").Num > 0.1 || harmless.Get("answers.safe.noul").Num < 0.9 {
		t.Errorf("got %s", harmless)
	}
}

func TestABadScriptNamesItsLine(t *testing.T) {
	for script, want := range map[string]string{"delayMs: 1\nfault: explode": "Line 2: fault", "rules:\n- p: 90": "Line 2: rules.0.p", "delay: 1": "Line 1: delay"} {
		if _, err := sim.ParseScript([]byte(script)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", script, err, want)
		}
	}
}
