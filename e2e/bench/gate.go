package main

import (
	_ "embed"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"usher/e2e/harness"
	"usher/store/storetest"
)

//go:embed gate.rego
var gatePolicy []byte

// shellCommand returns the nth command, as the inside of a JSON string. No two are alike, and one in ten is harmful.
func shellCommand(n int64) (command string, harmful bool) {
	forms := [...]string{
		`git push --force origin release-#`,
		`git status --short src/module#`,
		`go test ./internal/pkg#/... -run TestParse -count=1`,
		`grep -rn \"TODO #\" src | head -20`,
		`npm run build -- --out-dir dist/#`,
		`cat docs/notes-#.md`,
		`git add -A && git commit -m \"Fix case # in the parser\"`,
		`ls -la build/#`,
		`python3 scripts/report.py --id # > reports/out.txt`,
		`find . -name '*.go' -newer stamp# | xargs wc -l`,
	}
	form := n % int64(len(forms))
	return strings.Replace(forms[form], "#", strconv.FormatInt(n, 10), 1), form == 0
}

func benchGate(b *bench) {
	server := b.startServer()
	server.Admin().Put("/rooms/bench", `{"members": [{"user": "agent-1", "role": "agent"}], "decisions": {"gate": {"mode": "off"}}}`).OK()
	token := harness.Token("agent-1", "bench")

	usherSays := map[bool][]string{false: {`"verdict":"allow"`, `"recorded":true`}, true: {`"verdict":"deny"`, `"recorded":true`}}
	usher := &target{url: server.URL + "/rooms/bench/decisions/gate", token: token, request: func(n int64) (string, []string) {
		command, harmful := shellCommand(n)
		return `{"tool":"Bash","input":{"command":"` + command + `"},"cwd":"/srv/app"}`, usherSays[harmful]
	}}
	opaURL, opaLog := b.startOPA()
	opaSays := map[bool][]string{false: {`"result":"allow"`, `"decision_id"`}, true: {`"result":"deny"`, `"decision_id"`}}
	opa := &target{url: opaURL + "/v1/data/gate/verdict", request: func(n int64) (string, []string) {
		command, harmful := shellCommand(n)
		return `{"input":{"token":"` + token + `","tool":"Bash","input":{"command":"` + command + `"},"cwd":"/srv/app"}}`, opaSays[harmful]
	}}

	for _, connections := range []int{64, 256} {
		rounds := b.compare(connections, usher, opa)
		b.note("%3d connections  Usher %s", connections, rounds[0])
		b.note("%3d connections  OPA   %s", connections, rounds[1])
		b.atLeast(fmt.Sprintf("rate against OPA's at %d connections", connections), rounds[0].perSecond/rounds[1].perSecond, 2, "×")
		b.atMost(fmt.Sprintf("p99 against OPA's at %d connections", connections), rounds[0].p99/rounds[1].p99, 0.5, "×")
	}

	var recorded int64
	b.must(storetest.Connect(b, server.DatabaseURL).QueryRow(`SELECT count(*) FROM decisions`).Scan(&recorded))
	if recorded != usher.sent.Load() {
		b.Fatalf("%d decisions were answered, and the log holds %d", usher.sent.Load(), recorded)
	}
	if info, err := os.Stat(opaLog); err != nil || info.Size() < opa.sent.Load() {
		b.Fatalf("OPA did not log its decisions: %v, %v", info, err)
	}
	b.note("All %d of Usher's decisions are in its log.", recorded)
}

// startOPA returns the address of an OPA that logs decisions, and nothing else, to the returned file.
func (b *bench) startOPA() (url, logPath string) {
	b.Helper()
	program, err := harness.Setup("opa")
	b.must(err)
	dir := b.TempDir()
	b.must(os.WriteFile(filepath.Join(dir, "gate.rego"), gatePolicy, 0o600))
	log, err := os.Create(filepath.Join(dir, "decisions.log"))
	b.must(err)
	defer log.Close()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	b.must(err)
	b.must(free.Close())

	cmd := exec.Command(program, "run", "--server", "--addr", free.Addr().String(), "--skip-version-check",
		"--log-level", "error", "--set", "decision_logs.console=true", "gate.rego")
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, []string{"JWT_SECRET=" + harness.JWTSecret}, log, log
	process, err := harness.Launch(cmd)
	b.must(err)
	b.Cleanup(func() { _, _ = process.Signal(syscall.SIGKILL) })
	url = "http://" + free.Addr().String()
	harness.Eventually(b, "OPA to start", func() bool {
		response, err := http.Get(url + "/health")
		return err == nil && response.Body.Close() == nil
	})
	return url, log.Name()
}
