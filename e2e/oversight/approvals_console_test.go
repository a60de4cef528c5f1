package oversight

import (
	"net/http"
	"testing"

	"usher/e2e/harness"
	"usher/engine/sim"
)

func TestAModApprovesInTheBrowserAndTheWaitingAgentGoesOn(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{"approveTool": {"mode": "enforce"}}`)
	s.Connect("gpu", sim.Script{Rules: []sim.Rule{{Question: "safe", P: 0.31}}})
	s.Admin().Put("/rooms/ops", `{"profiles": ["gpu"]}`).OK()
	p := s.Invite(s.SetUpOwner(s.NewPage()), "mod-1")
	p.Follow("Approvals")
	p.See("Nothing is waiting")
	p.Audit("approvals-empty")

	agent := s.As("agent-1")
	command, more := "DB_PASSWORD=tamarind77x make <b>deploy</b> # \u202etset\u200b", `"cwd": "/srv/shop", "userRequest": "Ship the fix"`
	id, decisionID := openApproval(t, agent, heldCall(command, more))
	next, _ := openApproval(t, s.As("agent-2"), heldCall(heldCommand))
	waiting := harness.Background(t, harness.Command{Args: []string{"approvals", "wait", id}, Env: agent.Env("ops")})
	p.See("Bash from agent-1", "Bash from agent-2")
	p.Audit("approvals")

	p.Must(p.Keyboard().Press("j"))
	p.Must(p.Keyboard().Press("Enter"))
	p.See("DB_PASSWORD=[masked] make <b>deploy</b> # ‹U+202E›tset‹U+200B›", "direction-changing", "/srv/shop", "Ship the fix", "0.31", "Simulated")
	p.Audit("approval")
	p.Enter("Comment (optional)", "Go ahead.")
	p.Must(p.Field("Comment (optional)").Blur())
	p.Must(p.Keyboard().Press("a"))
	if _, err := waiting.Await("comment: Go ahead."); err != nil {
		t.Fatal(err)
	}
	agent.Post(approveToolPath, heldCall(command, more, spending(id))).WantField("verdict", "allow")
	s.As("member-1").Get(loggedAt(decisionID)).WantField("humanOutcome", "approved").WantField("decidedBy", "mod-1")

	p.See("Approved by mod-1")
	p.Audit("approval-answered")
	p.Must(p.Keyboard().Press("n"))
	p.See("Bash from agent-2", heldCommand)
	postAnswer(s.As("mod-2"), next, "denied").OK()
	p.See("Denied by mod-2")
	p.Submit("Approve")
	p.See("mod-2 has already denied this call")
	p.Audit("approval-resolved")
	p.Visit("/console/approvals?state=resolved")
	p.See("Approved by mod-1, and used")
}

func TestCollectingEvidenceMakesShadowDecisionsReviewable(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{}`)
	p := s.SetUpOwner(s.NewPageWithoutScripts())
	p.Visit("/console/rooms/ops/decisions")
	p.See("cannot be reviewed")
	p.Must(p.Button("Collect evidence").First().Click())
	p.Submit("Start collecting")
	p.See("masked inputs are kept for 14 days")

	id := s.As("agent-1").Post(approveToolPath, heldCall("make quince")).Field("id").Str
	harness.Eventually(t, "the input to be kept", func() bool { return s.Admin().Get(loggedAt(id) + "/evidence").Field("input").IsObject() })
	p = s.NewPage()
	p.Visit("/console/rooms/ops/decisions/" + id)
	p.SignIn("owner-1", harness.Password)
	p.See("make quince")
	p.Pick("Deny")
	p.Enter("Comment (optional)", "It reaches production.")
	p.Submit("Save label")
	p.See("Deny, said owner-1", "Denied by owner-1")
	p.Audit("decision-labelled")
	p.Visit("/console/rooms/ops/decisions")
	p.Audit("decisions-collecting")

	p.Visit("/console/rooms/ops/evidence")
	p.Audit("evidence")
	p.Enter("Days to keep inputs", "0")
	p.Submit("Save")
	p.See("Saved.")
	s.Admin().Get("/rooms/ops").WantField("decisions", `{"labelsOptIn":true,"keepInputsDays":0}`)
}

func TestAWebhookIsAddedTestedAndWatchedInTheConsole(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{}`)
	r := startReceiver(t, http.StatusOK)
	p := s.SetUpOwner(s.NewPage())
	p.Visit("/console/connections/webhooks")
	p.Submit("Add webhook")
	p.Enter("Name", "on-call")
	p.Enter("Address", r.URL)
	p.Enter("Only in these rooms (optional)", "ops, opz")
	p.Submit("Create webhook")
	p.See(`no room with the ID "opz"`)
	p.Audit("webhook-new")
	p.Enter("Only in these rooms (optional)", "ops")
	p.Submit("Create webhook")
	secret := p.Text(".hero pre")
	p.Submit("Send test")
	p.See("accepted the test")
	p.SeeNo(secret)
	if err := r.await(1)[0].verify(secret); err != nil {
		t.Error(err)
	}

	r.status.Store(http.StatusBadGateway)
	openApproval(t, s.As("agent-1"), heldCall(heldCommand))
	p.See("502 Bad Gateway", "Retry now")
	p.Audit("webhook")
	p.Follow("Webhooks")
	p.See("Approvals of 1 room")
	p.Audit("webhooks")
}
