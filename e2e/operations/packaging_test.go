package operations

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"usher/e2e/harness"
	"usher/engine/sim"
)

func TestAnArchiveAndAnInstallEachRunTheMainJobOutsideTheCheckout(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a release")
	}
	t.Parallel()
	root, err := harness.Root()
	if err != nil {
		t.Fatal(err)
	}
	out := t.TempDir()
	name := "usher-test-" + runtime.GOOS + "-" + runtime.GOARCH
	for _, step := range [][]string{
		{"make", "-C", root, "dist", "install", "VERSION=test", "TARGETS=" + runtime.GOOS + "/" + runtime.GOARCH, "DIST=" + out, "BIN=" + out + "/build", "PREFIX=" + out},
		{"tar", "-C", out, "-xzf", filepath.Join(out, name+".tar.gz")},
	} {
		if output, err := exec.Command(step[0], step[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", step, err, output)
		}
	}
	model := harness.Sim(t, sim.Script{})

	for _, program := range []string{filepath.Join(out, name, "usher"), filepath.Join(out, "bin", "usher")} {
		data := []string{"USHER_DATA_DIR=" + t.TempDir()}
		run := func(env []string, args ...string) harness.Result {
			return harness.Run(t, harness.Command{Program: program, Args: args, Env: env})
		}
		run(nil, "--version").Want(0, "usher test")
		s := harness.Attach(t, harness.Background(t, harness.Command{Program: program, Args: []string{"serve", "--addr", "127.0.0.1:0"}, Env: data}))
		admin := s.WithToken(strings.TrimSpace(run(data, "token", "--sub", "me", "--roles", "admin").Want(0).Stdout))
		admin.Put("/profiles/gpu", `{"baseUrl": "`+model.URL+`", "model": "m"}`).OK()
		admin.Put("/rooms/ops", `{"profiles": ["gpu"]}`).OK()

		run(admin.Env("ops"), gateArgs("ls")...).Want(0, "scored by")
		admin.Get("/rooms/ops/system-one-decisions").WantField("decisions.0.verdict", "allow")
		admin.Get("/console/sign-in").OK()
		s.Stop()
	}
}
