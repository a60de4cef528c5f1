// Package harness drives the real usher binary in tests: servers, commands, HTTP and a browser.
package harness

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"

	"usher/store/cluster"
	"usher/store/storetest"
)

// Root is the folder of the checkout.
var Root = sync.OnceValues(func() (string, error) {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	return filepath.Dir(strings.TrimSpace(string(module))), err
})

// Binary returns the path of usher, built once for the test binary, with its supervisor beside it.
// USHER_TEST_BINARY names a finished build to use instead.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	must(t, err)
	return path
}

var build = sync.OnceValues(func() (string, error) {
	if finished := os.Getenv("USHER_TEST_BINARY"); finished != "" {
		return filepath.Abs(finished)
	}
	dir, err := storetest.TempDirUntilExit()
	if err != nil {
		return "", err
	}
	supervisor, err := storetest.Supervisor()
	if err != nil {
		return "", err
	}
	if err := os.Symlink(supervisor, filepath.Join(dir, cluster.SupervisorName)); err != nil {
		return "", err
	}
	path := filepath.Join(dir, "usher")
	if output, err := exec.Command("go", "build", fmt.Sprintf("-race=%t", underRaceDetector()), "-o", path, "usher/cmd/usher").CombinedOutput(); err != nil {
		return "", fmt.Errorf("build usher: %w\n%s", err, output)
	}
	return path, nil
})

func underRaceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// Setup runs one step of e2e/setup.sh and returns what it prints. Test binaries take turns.
func Setup(step string) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	script := filepath.Join(root, "e2e", "setup.sh")
	turn := flock.New(script, flock.SetFlag(os.O_RDONLY))
	if err := turn.Lock(); err != nil {
		return "", err
	}
	defer turn.Close()
	cmd := exec.Command("sh", script, step)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("e2e/setup.sh %s: %w", step, err)
	}
	return string(bytes.TrimSpace(output)), nil
}

// NodeModules installs the packages of e2e/package.json if need be, and returns their folder.
var NodeModules = sync.OnceValues(func() (string, error) {
	if _, err := Setup("packages"); err != nil {
		return "", err
	}
	root, err := Root()
	return filepath.Join(root, ".tools", "node_modules"), err
})

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
