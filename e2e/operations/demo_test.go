package operations

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"usher/e2e/harness"
	"usher/store/storetest"
)

func TestDemoSignsYouInToLivedInRoomsAndLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	scratch, realDatabase := t.TempDir(), storetest.URL(t)
	demo := harness.Background(t, harness.Command{
		Args: []string{"demo", "--addr", "127.0.0.1:0"},
		Env:  []string{"TMPDIR=" + scratch, "DATABASE_URL=" + realDatabase},
	})
	s := harness.Attach(t, demo)
	token, err := demo.Await(`USHER_TOKEN=(\S+)\s`)
	if err != nil {
		t.Fatal(err)
	}
	agent := s.WithToken(token)

	for _, verdict := range []string{"allow", "ask", "deny"} {
		agent.Get("/rooms/platform/system-one-decisions?kind=gate&verdict="+verdict).WantField("decisions.0.verdict", verdict)
	}
	harness.Run(t, harness.Command{Args: gateArgs("git push --force"), Env: agent.Env("platform")}).Want(1, "deny")

	page := s.NewPage()
	page.Visit(s.SetupLink())
	page.See("Overview", "Platform")
	page.Audit("demo-overview")

	if code, err := demo.Signal(syscall.SIGINT); code != 0 || err != nil {
		t.Fatalf("exit code %d, error %v", code, err)
	}
	if left, _ := filepath.Glob(filepath.Join(scratch, "*")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
	var rooms int
	if err := storetest.Connect(t, realDatabase).QueryRow(`SELECT count(*) FROM rooms`).Scan(&rooms); err != nil || rooms > 0 {
		t.Errorf("the demo put %d rooms in DATABASE_URL: %v", rooms, err)
	}
}

func TestSimCommandFollowsItsScript(t *testing.T) {
	t.Parallel()
	script := filepath.Join(t.TempDir(), "script.yaml")
	if err := os.WriteFile(script, []byte("rules:\n  - {question: destructive, contains: [production], p: 0.9}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	s := harness.Start(t)
	for _, test := range []struct {
		flags            []string
		command, verdict string
	}{
		{[]string{"--script", script, "--delay", "1ms"}, "./deploy staging", "allow"},
		{[]string{"--script", script}, "./deploy production", "deny"},
		{[]string{"--demo"}, "./scripts/purge-accounts", "deny"},
		{[]string{"--fault", "html"}, "./deploy staging", "ask"},
	} {
		url, err := harness.Background(t, harness.Command{Args: append([]string{"sim", "--addr", "127.0.0.1:0"}, test.flags...)}).AwaitURL()
		if err != nil {
			t.Fatal(err)
		}
		s.Admin().Put("/profiles/sim", `{"baseUrl": "`+url+`", "model": "any"}`).OK()
		s.Admin().Put("/rooms/ops", `{"profiles": ["sim"]}`).OK()
		s.Admin().Post("/rooms/ops/decisions/gate", harness.ShellCall(test.command)).WantField("verdict", test.verdict)
	}
	harness.Run(t, harness.Command{Args: []string{"sim", "--fault", "slow"}}).Want(2, "hang")
}
