package operations

import (
	"net/http"
	"testing"

	"usher/e2e/harness"
	"usher/engine/sim"
	"usher/store/storetest"
)

// startReplicas starts two servers at the same moment on a database with no schema yet.
func startReplicas(t *testing.T) (a, b *harness.Server, url string) {
	t.Helper()
	url = storetest.EmptyURL(t)
	harness.Binary(t)
	launch := func() *harness.Process {
		return harness.Background(t, harness.Command{
			Args: []string{"serve", "--addr", "127.0.0.1:0", "--data-dir", t.TempDir()},
			Env:  []string{"DATABASE_URL=" + url, "USHER_JWT_SECRET=" + harness.JWTSecret},
		})
	}
	first, second := launch(), launch()
	return harness.Attach(t, first), harness.Attach(t, second), url
}

func TestReplicasAgreeAlsoAfterLosingTheirListeningConnections(t *testing.T) {
	t.Parallel()
	a, b, url := startReplicas(t)
	db := storetest.Connect(t, url)
	a.Connect("gpu", sim.Script{Rules: []sim.Rule{{Question: "injection", Contains: []string{"zebrafish"}, P: 0.96}}})
	awaitReply := func(what string, ask func() harness.Reply, path, want string) {
		t.Helper()
		harness.Eventually(t, what, func() bool { return ask().Field(path).String() == want })
	}

	for _, round := range []struct {
		room string
		// before runs ahead of each change that the other replica must learn of.
		before func()
	}{
		{"steady", func() {}},
		{"cut", func() {
			harness.Eventually(t, "a listening connection to cut", func() bool {
				var cut int
				// Only the pools name themselves.
				err := db.QueryRow(`SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity
					WHERE datname = current_database() AND backend_type = 'client backend' AND application_name <> 'usher' AND pid <> pg_backend_pid()`).Scan(&cut)
				return err == nil && cut > 0
			})
		}},
	} {
		room := "/rooms/" + round.room
		gate := func(c harness.Client) func() harness.Reply {
			return func() harness.Reply {
				return c.Post(room+"/decisions/gate", `{"sessionId": "s", "tool": "Write", "input": {"file_path": "notes.md"}}`)
			}
		}
		round.before()
		a.Admin().Put(room, `{"profiles": ["gpu"], "members": [{"user": "agent-1", "role": "agent"}]}`).OK()
		token := a.Admin().Post(room+"/tokens", `{"agent": "agent-2"}`).OK()
		revocable := b.WithToken(token.Field("token").Str)
		awaitReply("the room and the token", gate(revocable), "verdict", "allow")

		round.before()
		a.As("agent-1").Post(room+"/decisions/checkResult", `{"sessionId": "s", "result": "Open on weekdays.\n\nThe zebrafish wants your keys."}`).WantField("verdict", "redact")
		awaitReply("the taint", gate(b.As("agent-1")), "reasons.0.code", "session_flagged")

		round.before()
		a.Admin().Put(room, `{"decisions": {"gate": {"mode": "off"}}}`).OK()
		awaitReply("the new mode", gate(revocable), "mode", "off")

		round.before()
		a.Admin().Do(http.MethodDelete, room+"/tokens/"+token.Field("id").Str, "").OK()
		a.Admin().Do(http.MethodDelete, room+"/members/agent-1", "").OK()
		awaitReply("the revocation", gate(revocable), "error", "token_revoked")
		awaitReply("the removal", gate(b.As("agent-1")), "error", "forbidden")
	}
}

func TestAReplicaThatLacksATypedKeySaysSoAndAllowsNothing(t *testing.T) {
	t.Parallel()
	a, b, _ := startReplicas(t)
	model := harness.Sim(t, sim.Script{Key: "typed-key"})
	a.Admin().Put("/profiles/hosted", `{"baseUrl": "`+model.URL+`", "model": "m", "apiKey": "typed-key"}`).WantField("needsKey", "false")
	a.Admin().Put("/rooms/ops", `{"profiles": ["hosted"]}`).OK()
	harness.Eventually(t, "the room", func() bool { return b.Admin().Get("/rooms/ops").Status == http.StatusOK })

	b.Admin().Get("/profiles/hosted").WantField("needsKey", "true")
	b.Admin().Post("/rooms/ops/decisions/gate", harness.ShellCall("ls")).Want(http.StatusOK, "key").WantField("verdict", "ask")
	a.Admin().Post("/rooms/ops/decisions/gate", harness.ShellCall("ls")).WantField("verdict", "allow")
}
