package coding

import (
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"usher/e2e/harness"
)

func TestTheGuardedRuntimesExampleStopsWithholdsAndWaits(t *testing.T) {
	t.Parallel()
	s := startHookRoom(t)
	program := filepath.Join(t.TempDir(), "example")
	if output, err := exec.Command("go", "build", "-o", program, "usher/engine/client/guard/example").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	cmd := exec.Command(program)
	cmd.Env = harness.Environment(t.TempDir(), s.As("agent-1").Env("dev")...)
	example, err := harness.Launch(cmd)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = example.Signal(syscall.SIGKILL) })
	answerNextApproval(t, s, "approved")
	_, err = example.Await(`(?s)(Bash did not run.*Read ran: "The release is on Friday.*Write ran: "Saved.")`)
	if err != nil || strings.Contains(example.Output(), "push to main") {
		t.Errorf("%v\n%s", err, example.Output())
	}
}
