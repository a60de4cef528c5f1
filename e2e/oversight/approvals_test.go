package oversight

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"usher/e2e/harness"
	"usher/engine/client"
	"usher/store/storetest"
)

const (
	approveToolPath = "/rooms/ops/decisions/approveTool"
	// heldCommand is one that the static rules ask about, whatever the mode.
	heldCommand = "git reset --hard origin/quince"
)

// staffedRoom starts a server whose room ops has every role, and the given decisions block.
func staffedRoom(t *testing.T, decisions string, env ...string) *harness.Server {
	s := harness.StartWith(t, harness.Options{Env: env})
	s.Admin().Put("/rooms/ops", `{"decisions": `+decisions+`, "members": [
		{"user": "agent-1", "role": "agent"}, {"user": "agent-2", "role": "agent"}, {"user": "member-1", "role": "member"},
		{"user": "mod-1", "role": "mod"}, {"user": "mod-2", "role": "mod"}, {"user": "admin-1", "role": "admin"}]}`).OK()
	return s
}

// heldCall is a request for a shell command, with more members of the JSON object.
func heldCall(command string, more ...string) string {
	return `{` + strings.Join(append(more, `"tool": "Bash", "input": {"command": `+harness.JSON(command)+`}`), ", ") + `}`
}

func spending(id string) string { return `"approvalId": "` + id + `"` }

// openApproval returns the IDs of an approval and of the decision that opened it.
func openApproval(t *testing.T, requester harness.Client, body string) (id, decisionID string) {
	t.Helper()
	reply := requester.Post(approveToolPath, body).OK().WantField("verdict", "ask")
	if id = reply.Field("approvalId").Str; id == "" {
		t.Fatalf("no approval was opened: %s", reply.Body)
	}
	return id, reply.Field("id").Str
}

func postAnswer(c harness.Client, id, word string) harness.Reply {
	return c.Post("/approvals/"+id+"/decision", `{"decision": "`+word+`"}`)
}

// atOnce sends n requests together.
func atOnce(t *testing.T, n int, send func(i int) (harness.Reply, error)) []harness.Reply {
	replies := make([]harness.Reply, n)
	var senders sync.WaitGroup
	for i := range n {
		senders.Go(func() {
			var err error
			if replies[i], err = send(i); err != nil {
				t.Error(err)
			}
		})
	}
	senders.Wait()
	return replies
}

func execSQL(t *testing.T, s *harness.Server, query string) {
	t.Helper()
	if _, err := storetest.Connect(t, s.DatabaseURL).ExecContext(t.Context(), query); err != nil {
		t.Fatal(err)
	}
}

func TestRacingRequestsAnswersAndSpendsEachLeaveOneWinner(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{}`)
	replicas := []*harness.Server{s, harness.StartWith(t, harness.Options{DatabaseURL: s.DatabaseURL})}
	ask := func(body string) []harness.Reply {
		return atOnce(t, 20, func(i int) (harness.Reply, error) {
			return replicas[i%2].As("agent-1").Try(http.MethodPost, approveToolPath, body)
		})
	}
	asks := ask(heldCall(heldCommand))
	id := asks[0].Field("approvalId").Str

	answers := atOnce(t, 20, func(i int) (harness.Reply, error) {
		word := []string{"approved", "denied", "escalated"}[i%3]
		return replicas[i%2].As(fmt.Sprint("mod-", i/10+1)).Try(http.MethodPost, "/approvals/"+id+"/decision", `{"decision": "`+word+`"}`)
	})
	winners := slices.DeleteFunc(answers, func(r harness.Reply) bool { return r.Status == http.StatusConflict })
	if len(winners) != 1 {
		t.Fatalf("%d answers were not refused with 409", len(winners))
	}
	outcome := winners[0].OK().Field("status").Str
	for _, joined := range asks {
		s.As("member-1").Get("/rooms/ops/system-one-decisions/"+joined.Field("id").Str).WantField("approvalId", id).WantField("humanOutcome", outcome)
	}

	id, _ = openApproval(t, s.As("agent-1"), heldCall(heldCommand+"2"))
	postAnswer(s.As("mod-1"), id, "approved").OK()
	allowed := slices.DeleteFunc(ask(heldCall(heldCommand+"2", spending(id))), func(r harness.Reply) bool { return r.Field("verdict").Str == "ask" })
	if len(allowed) != 1 {
		t.Fatalf("one grant ended %d asks", len(allowed))
	}
	allowed[0].WantField("verdict", "allow").WantField("reasons.0.code", "approved").WantField("decidedBy", "mod-1")
}

func TestOnlyAnotherModOrAdminAnswersAndSeesTheCall(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{}`)
	id, decisionID := openApproval(t, s.As("admin-1"), heldCall(heldCommand))
	for _, user := range []string{"agent-1", "member-1", "stranger", "admin-1"} {
		postAnswer(s.As(user), id, "approved").Want(http.StatusForbidden)
	}
	postAnswer(s.WithToken(harness.Token("mod-1", "elsewhere")), id, "approved").Want(http.StatusForbidden)
	postAnswer(s.As("mod-1"), id, "maybe").Want(http.StatusBadRequest, "approved, denied or escalated")
	postAnswer(s.As("mod-1"), decisionID, "approved").Want(http.StatusNotFound)
	s.As("stranger").Get("/approvals/" + id).Want(http.StatusForbidden)
	s.As("mod-1").Get("/approvals/"+id+"?wait=soon").Want(http.StatusBadRequest, "30s")
	for _, user := range []string{"agent-1", "member-1"} {
		if reply := s.As(user).Get("/approvals/"+id).WantField("status", "pending"); strings.Contains(reply.Body, "quince") {
			t.Errorf("%s sees the call: %s", user, reply.Body)
		}
		s.As(user).Get("/approvals").WantField("approvals.#", "0")
		s.As(user).Get("/approvals?room=ops").Want(http.StatusForbidden)
	}
	s.As("mod-1").Get("/approvals/"+id).WantField("call.input.command", heldCommand)
	s.As("mod-1").Get("/approvals").WantField("approvals.0.preview", heldCommand)
}

func TestAGrantCoversOneUseOfOneCall(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{}`)
	agent := s.As("agent-1")
	input := `{"command": "` + heldCommand + `", "job": 9007199254740993}`
	call := `{"tool": "Bash", "input": ` + input + `, "cwd": "/srv/a", "sessionId": "one"`
	id, _ := openApproval(t, agent, call+"}")
	call += ", " + spending(id) + "}"
	agent.Post(approveToolPath, call).WantField("verdict", "ask").WantField("approvalId", id)
	postAnswer(s.As("mod-1"), id, "approved").OK()
	agent.Get("/approvals/"+id).WantField("status", "approved").WantField("spent", "false")

	for old, other := range map[string]string{"quince": "main", "993": "992", "/srv/a": "/srv/b", `"one"`: `"two"`, "Bash": "shell", id: "nonsense"} {
		agent.Post(approveToolPath, strings.Replace(call, old, other, 1)).Want(200, "approval_mismatch").WantField("verdict", "ask")
	}
	s.As("agent-2").Post(approveToolPath, call).Want(200, "approval_mismatch").WantField("verdict", "ask")
	s.Admin().Put("/rooms/dev", `{"members": [{"user": "agent-1", "role": "agent"}]}`).OK()
	agent.Post("/rooms/dev/decisions/approveTool", call).Want(200, "approval_mismatch").WantField("verdict", "ask")

	respelt := strings.Replace(call, input, `{"job":9007199254740993,"\u0063ommand":"`+heldCommand+`"}`, 1)
	agent.Post(approveToolPath, respelt).WantField("verdict", "allow").WantField("approvalId", id)
	if again := agent.Post(approveToolPath, call).Want(200, "approval_spent").WantField("verdict", "ask"); again.Field("approvalId").Str == id {
		t.Error("a second use was sent back to the spent approval")
	}
}

func TestADenyThatNowAppliesBeatsAGrant(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{}`)
	id, _ := openApproval(t, s.As("agent-1"), heldCall(heldCommand))
	postAnswer(s.As("mod-1"), id, "approved").OK()
	s.Admin().Put("/rooms/ops", `{"toolPolicy": {"rules": [{"tool": "Bash", "verdict": "deny"}]}}`).OK()
	s.As("agent-1").Post(approveToolPath, heldCall(heldCommand, spending(id))).WantField("verdict", "deny")
}

func TestAGrantIsNotSpentWhileItsSessionCannotBeRead(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{}`)
	agent := s.As("agent-1")
	id, _ := openApproval(t, agent, heldCall(heldCommand))
	postAnswer(s.As("mod-1"), id, "approved").OK()
	refused, _ := openApproval(t, agent, heldCall(heldCommand+"s"))
	postAnswer(s.As("mod-1"), refused, "denied").OK()
	s.Stop()
	execSQL(t, s, `ALTER TABLE sessions RENAME TO mislaid`)
	s.StartAgain()
	agent.Post(approveToolPath, heldCall(heldCommand, spending(id))).WantField("verdict", "ask").WantField("approvalId", "")
	agent.Post(approveToolPath, heldCall(heldCommand+"s", spending(refused))).WantField("verdict", "deny")
	execSQL(t, s, `ALTER TABLE mislaid RENAME TO sessions`)
	agent.Post(approveToolPath, heldCall(heldCommand, spending(id))).WantField("verdict", "allow")
}

func TestTheCallIsMaskedWhileHeldAndGoneOnceResolved(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{"labelsOptIn": true}`)
	command := "DB_PASSWORD=tamarind77x " + heldCommand
	id, _ := openApproval(t, s.As("agent-1"), heldCall(command))
	s.Kill()
	s.StartAgain()
	s.As("mod-1").Get("/approvals/"+id).Want(200, "quince", "[masked]")
	if strings.Contains(s.Dump(), "tamarind") {
		t.Error("the secret is in the database")
	}
	s.As("mod-1").Post("/approvals/"+id+"/decision", `{"decision": "denied", "comment": "Stash first."}`).OK().WantField("call", "")
	if strings.Contains(s.Dump()+s.Output(), "quince") {
		t.Error("the call outlives its approval")
	}
	s.As("agent-1").Get("/approvals/"+id).WantField("comment", "Stash first.")
	s.As("member-1").Get("/approvals/"+id).WantField("comment", "")
	s.As("agent-1").Post(approveToolPath, heldCall(command, spending(id))).WantField("verdict", "deny").WantField("reasons.0.code", "approval_denied")
}

func TestEscalationPassesToAdminsAndWakesAPollOnAnotherReplica(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{}`)
	other := harness.StartWith(t, harness.Options{DatabaseURL: s.DatabaseURL})
	id, decisionID := openApproval(t, s.As("agent-1"), heldCall(heldCommand))
	s.As("agent-1").Get("/approvals/"+id+"?wait=50ms").WantField("status", "pending")
	postAnswer(s.As("mod-1"), id, "escalated").WantField("escalatedBy", "mod-1")
	s.As("member-1").Get("/rooms/ops/system-one-decisions/"+decisionID).WantField("humanOutcome", "escalated")
	postAnswer(s.As("mod-2"), id, "approved").Want(http.StatusConflict, "admins")
	s.As("agent-1").Post(approveToolPath, heldCall(heldCommand, spending(id))).WantField("verdict", "ask").WantField("approvalId", id)

	// The poll gives up before its wait ends, so only a notice can answer it.
	poller, err := client.New(client.Config{URL: other.URL, Token: other.As("agent-1").Token})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Second)
	defer cancel()
	var polls sync.WaitGroup
	polls.Go(func() {
		if a, err := poller.Approval(ctx, id, time.Minute); err != nil || a.DecidedBy != "admin-1" {
			t.Errorf("the poll ended with %+v, %v", a, err)
		}
	})
	time.Sleep(300 * time.Millisecond)
	postAnswer(s.As("admin-1"), id, "approved").OK()
	polls.Wait()
	s.As("member-1").Get("/rooms/ops/system-one-decisions?outcome=approved").WantField("decisions.#", "2").WantField("decisions.1.decidedBy", "admin-1")
}

func TestAnUnansweredApprovalAndAnUnspentGrantExpireToDenied(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{"approvalMinutes": 5}`)
	agent := s.As("agent-1")
	commands := map[string]string{}
	for _, command := range []string{heldCommand, heldCommand + "2"} {
		id, _ := openApproval(t, agent, heldCall(command))
		if commands[id] = command; command != heldCommand {
			postAnswer(s.As("mod-1"), id, "approved").OK()
		}
	}
	open := s.As("mod-1").Get("/approvals")
	if life := open.Field("approvals.0.expiresAt").Time().Sub(open.Field("approvals.0.createdAt").Time()); life != 5*time.Minute {
		t.Errorf("the approval lasts %s", life)
	}
	execSQL(t, s, `UPDATE approvals SET expires_at = now() - interval '1 second'`)
	for id, command := range commands {
		s.As("mod-1").Get("/approvals/"+id+"?wait=30s").WantField("status", "denied").WantField("expired", "true").WantField("call", "")
		postAnswer(s.As("mod-2"), id, "approved").Want(http.StatusConflict, "expired")
		agent.Post(approveToolPath, heldCall(command, spending(id))).WantField("verdict", "deny")
	}
	s.As("mod-1").Get("/approvals").WantField("approvals.#", "0")
	s.As("mod-1").Get("/approvals?state=resolved").WantField("approvals.#", "2")
	s.Stop()
	s.StartAgain()
	harness.Eventually(t, "the expired call to be erased", func() bool { return !strings.Contains(s.Dump(), "quince") })
}

func TestAnAskSaysAtOnceWhenNobodyMayApproveOrNoApprovalCanBeOpened(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Admin().Put("/rooms/ops", `{"members": [{"user": "admin-1", "role": "admin"}]}`).OK()
	refused := func(code string) {
		t.Helper()
		s.As("admin-1").Post(approveToolPath, heldCall(heldCommand)).Want(200, code).WantField("verdict", "ask").WantField("approvalId", "")
	}
	unattended := s.As("admin-1").Post(approveToolPath, heldCall(heldCommand)).Want(200, "no_approver").Field("approvalId").Str
	postAnswer(s.WithToken(harness.Token("operator", "", "admin")), unattended, "approved").OK()
	s.As("admin-1").Post(approveToolPath, heldCall(heldCommand, spending(unattended))).WantField("verdict", "allow")

	execSQL(t, s, `INSERT INTO accounts (username, role, password_hash) VALUES ('owner-1', 'owner', '')`)
	if reply := s.As("admin-1").Post(approveToolPath, heldCall(heldCommand+"2")); strings.Contains(reply.Body, "no_approver") {
		t.Errorf("the owner's account was overlooked: %s", reply.Body)
	}
	execSQL(t, s, `INSERT INTO approvals (id, room_id, status, binding, expires_at, body, call)
		SELECT gen_random_uuid(), room_id, status, '', expires_at, body, call FROM approvals, generate_series(1, 999) WHERE open`)
	refused("too_many_approvals")

	execSQL(t, s, `ALTER TABLE approvals RENAME TO out_of_reach`)
	refused("approval_unavailable")
}

func TestOtherKindsOpenAnApprovalOnRequestAndTheCommandLineAnswersIt(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{"gate": {"mode": "off"}}`)
	agent, command := s.As("agent-1"), heldCommand+" # \x1b[2J\u202e"
	agent.Post("/rooms/ops/decisions/gate", heldCall(command)).WantField("verdict", "ask").WantField("approvalId", "")
	agent.Post("/rooms/ops/decisions/gate", heldCall("ls", `"approval": true`)).WantField("verdict", "allow").WantField("approvalId", "")
	id := agent.Post("/rooms/ops/decisions/gate", heldCall(command, `"approval": true`)).Field("approvalId").Str
	run := func(user string, args ...string) harness.Result {
		return harness.Run(t, harness.Command{Args: append([]string{"approvals"}, args...), Env: s.As(user).Env("ops")})
	}
	run("mod-1").Want(0, id, "pending", "‹U+001B›[2J‹U+202E›")
	run("mod-1", "show", id).Want(0, "command: "+heldCommand+" # ‹U+001B›[2J‹U+202E›")
	run("agent-1", "wait", id, "--timeout", "200ms").Want(2, "no answer within")
	run("agent-1", "approve", id).Want(2, "mods and admins")
	run("mod-1", "escalate", id).Want(0, "escalated")
	run("admin-1", "deny", id, "--comment", "Stash first.").Want(0, "denied")
	run("admin-1", "approve", id).Want(2, "admin-1 has already denied")
	run("agent-1", "wait", id).Want(1, "Stash first.")
	run("mod-1", "list", "--resolved", "--json").Want(0, `"status":"denied"`)
}
