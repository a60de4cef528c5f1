package console

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"usher/e2e/harness"
	"usher/engine/sim"
)

// paste runs a command from a page in a shell that has never heard of usher, and returns what it prints.
func paste(t *testing.T, commands string) string {
	shell := exec.CommandContext(t.Context(), "sh", "-c", commands)
	shell.Env = harness.Environment(t.TempDir(), "PATH="+os.Getenv("PATH"))
	printed, _ := shell.CombinedOutput() // A denial exits 1.
	return string(printed)
}

func TestOneFormAndOnePasteMakeTheFirstDecision(t *testing.T) {
	t.Parallel()
	for _, door := range []struct{ choice, command, printed, shown string }{
		{"A coding agent", "#cli-commands pre", "git.force_push", "Deny"},
		{"A chat application", "#message-command pre", `"shouldRespond"`, "Mode and model"},
	} {
		s := harness.Start(t)
		p := s.SetUpOwner(s.NewPage())
		p.Enter("Name", "Проект")
		p.Pick(door.choice)
		p.Submit("Create room and token")
		p.See("Waiting for its first call")
		if printed := paste(t, p.Text(door.command)); !strings.Contains(printed, door.printed) {
			t.Fatalf("the pasted command printed %s", printed)
		}
		p.See("this decision is recorded", door.shown)
		p.Audit("first-decision")
		p.Must(p.Locator("#first-call .row-link").Click())
		p.See("How it was decided")

		s.Connect("gpu", sim.Script{})
		p.Follow("Connections")
		p.Submit("Use gpu there")
		p.See("Models saved")
		s.Admin().Get("/rooms/room").WantField("profiles", `["gpu"]`)
	}
}

func TestSearchLeadsOnlyToWhatTheViewerMayOpen(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Admin().Put("/rooms/ops", `{"name": "Operations", "members": [{"user": "member-1", "role": "member"}]}`).OK()
	s.Admin().Put("/rooms/payroll", `{}`).OK()
	decide := func(room string) string {
		return s.Admin().Post("/rooms/"+room+"/decisions/gate", harness.ShellCall("ls")).OK().Field("id").Str
	}
	owner := s.SetUpOwner(s.NewPage())
	find := func(p *harness.Page, text string) {
		p.Must(p.WaitForLoadState())
		p.Must(p.Keyboard().Press("Control+k"))
		p.Enter("Go to", text)
	}
	find(owner, "OPER tool")
	owner.See("Tool policy")
	owner.Audit("search")
	owner.Must(owner.Keyboard().Press("Enter"))
	owner.See("Classes of tools")
	find(owner, decide("payroll"))
	owner.Must(owner.Keyboard().Press("Enter"))
	owner.See("How it was decided")

	const hexRoom = "0123456789abcdef0123456789abcdef"
	s.Admin().Put("/rooms/"+hexRoom, `{"name": "Imported"}`).OK()
	s.Admin().Put("/profiles/quince", `{"baseUrl": "http://127.0.0.1:1", "model": "m"}`).OK()
	s.Admin().Put("/rooms/ops/rules/medlar", `{}`).OK()
	held := s.Admin().Post("/rooms/ops/decisions/approveTool", harness.ShellCall("git reset --hard")).OK().Field("approvalId").Str
	member := s.Invite(owner, "member-1")
	for _, query := range []string{hexRoom, "quince", "medlar", "verify pack", held} {
		for p, hits := range map[*harness.Page]int{owner: 1, member: 0} {
			p.Visit("/console/search?q=" + query)
			p.Must(p.Expect(p.Locator("main .hits a")).ToHaveCount(hits))
		}
	}
	for query, hits := range map[string]int{decide("ops"): 1, decide("payroll"): 0, "payroll": 0, "operations feed": 1, "shadow": 1, "token": 0, "tool policy": 0, "users": 0} {
		member.Visit("/console/search?q=" + query)
		member.Must(member.Expect(member.Locator("main .hits a")).ToHaveCount(hits))
	}
}
