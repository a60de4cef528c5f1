package harness

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Command is one run of the usher binary.
type Command struct {
	// Env holds NAME=value pairs. Little else is inherited: see Environment.
	Args, Env []string
	Stdin     string
	// Home and Dir, the working directory, are empty folders by default.
	Home, Dir string
	// Program is another build of usher to run.
	Program string
}

// Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	Exit           int

	t testing.TB
}

func (c Command) prepare(t testing.TB) *exec.Cmd {
	t.Helper()
	if c.Program == "" {
		c.Program = Binary(t)
	}
	cmd := exec.Command(c.Program, c.Args...)
	cmd.Env = Environment(cmp.Or(c.Home, t.TempDir()), c.Env...)
	cmd.Dir = cmp.Or(c.Dir, t.TempDir())
	cmd.Stdin = strings.NewReader(c.Stdin)
	return cmd
}

// Run runs a command of usher to its end.
func Run(t testing.TB, command Command) Result {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := command.prepare(t)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	must(t, cmd.Start())
	defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
	_ = cmd.Wait() // The exit code is part of the result.
	failOnCrash(t, stderr.String())
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), Exit: cmd.ProcessState.ExitCode(), t: t}
}

// Want ends the test unless the command exited with this code and printed each text on either stream.
func (r Result) Want(exit int, texts ...string) Result {
	r.t.Helper()
	if r.Exit != exit {
		r.t.Fatalf("exit code %d, want %d\n%s%s", r.Exit, exit, r.Stdout, r.Stderr)
	}
	wantTexts(r.t, r.Stdout+r.Stderr, texts)
	return r
}

func wantTexts(t testing.TB, got string, texts []string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(got, text) {
			t.Fatalf("%q is missing from:\n%s", text, got)
		}
	}
}

// WriteFiles writes files, by their paths, under dir and returns it.
func WriteFiles(t testing.TB, dir string, files map[string]string) string {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(content), 0o600))
	}
	return dir
}
