package main

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strings"

	"usher/e2e/harness"
	"usher/store/storetest"
)

const hookRuns = 100

func benchHook(b *bench) {
	_, err := harness.Setup("packages")
	b.must(err)
	root, err := harness.Root()
	b.must(err)
	server := b.startServer()
	server.Admin().Put("/rooms/bench", `{"decisions": {"gate": {"mode": "off"}, "checkResult": {"mode": "off"}}}`).OK()
	home, project := b.TempDir(), b.TempDir()
	harness.Run(b, harness.Command{Args: []string{"hook", "install", "--client", "claude"}, Env: server.Admin().Env("bench"), Home: home}).Want(0, "They ask")

	// Both get Claude Code's event, and must deny the harmful calls and no others.
	process := func(program string, args ...string) func(int) {
		return func(n int) {
			command, harmful := shellCommand(int64(n))
			cmd := exec.Command(program, args...)
			cmd.Env, cmd.Dir = harness.Environment(home), project
			cmd.Stdin = strings.NewReader(`{"hook_event_name":"PreToolUse","session_id":"bench","cwd":` + harness.JSON(project) +
				`,"tool_name":"Bash","tool_input":{"command":"` + command + `"}}`)
			output, err := cmd.Output()
			if err != nil || bytes.Contains(output, []byte(`"deny"`)) != harmful || !harmful && len(output) > 0 {
				b.Fatalf("%s on %s: %v\n%s", program, command, err, output)
			}
		}
	}
	times := inTurn(hookRuns,
		process(harness.Binary(b), "hook", "--client", "claude"),
		process(harness.Binary(b), "hook", "--client", "claude", "--static"),
		process(filepath.Join(root, ".tools", "node_modules", ".bin", "cc-safety-net"), "hook", "--coding-cli"),
	)
	for i, name := range []string{"usher hook, server up", "usher hook --static", "cc-safety-net"} {
		b.note("%-22s p50 %6.1f ms  p95 %6.1f ms", name, times[i].ms(0.5), times[i].ms(0.95))
	}
	b.atMost("time against cc-safety-net's", times[0].ms(0.5)/times[2].ms(0.5), 0.1, "×")

	var recorded int
	b.must(storetest.Connect(b, server.DatabaseURL).QueryRow(`SELECT count(*) FROM decisions`).Scan(&recorded))
	if recorded < hookRuns {
		b.Fatalf("the hook ran %d times, and the log holds %d decisions", hookRuns, recorded)
	}
}
