package harness

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"sync"
	"syscall"
	"time"
)

// patience bounds every wait. It is generous because a passing test never uses it up.
const patience = 90 * time.Second

// Process is a program running in the background, with its output kept.
type Process struct {
	cmd    *exec.Cmd
	output lockedBuffer
	exited chan struct{}
}

// Launch starts cmd. Its output is kept unless cmd already sends it elsewhere.
func Launch(cmd *exec.Cmd) (*Process, error) {
	p := &Process{cmd: cmd, exited: make(chan struct{})}
	if cmd.Stdout == nil {
		cmd.Stdout = &p.output
	}
	if cmd.Stderr == nil {
		cmd.Stderr = &p.output
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = cmd.Wait() // Signal reports the exit code.
		close(p.exited)
	}()
	return p, nil
}

// PID is the process's ID.
func (p *Process) PID() int {
	return p.cmd.Process.Pid
}

// Output is all that the process has printed so far, on either stream.
func (p *Process) Output() string {
	return p.output.String()
}

// Await waits for the output to match pattern, and returns the pattern's last group, or the whole match.
func (p *Process) Await(pattern string) (string, error) {
	expression := regexp.MustCompile(pattern)
	deadline := time.After(patience)
	for ended := false; ; {
		if match := expression.FindStringSubmatch(p.Output()); match != nil {
			return match[len(match)-1], nil
		}
		if ended {
			return "", fmt.Errorf("%s never printed %s:\n%s", p.cmd.Path, pattern, p.Output())
		}
		select {
		case <-p.exited:
			ended = true
		case <-deadline:
			ended = true
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// AwaitURL waits for usher serve, demo or sim to print its address.
func (p *Process) AwaitURL() (string, error) {
	return p.Await(`is running at (https?://\S+)\s`)
}

// Signal sends a signal, waits for the process to end and returns its exit code, which is -1 after a kill.
func (p *Process) Signal(signal syscall.Signal) (int, error) {
	if err := p.cmd.Process.Signal(signal); err != nil && !errors.Is(err, os.ErrProcessDone) {
		return 0, err
	}
	select {
	case <-p.exited:
		return p.cmd.ProcessState.ExitCode(), nil
	case <-time.After(patience):
		return 0, errors.Join(fmt.Errorf("%s ignored %s:\n%s", p.cmd.Path, signal, p.Output()), p.cmd.Process.Kill())
	}
}

// Environment is what a child needs from this process's environment, with home as its home and
// then the given variables. The developer's own Usher settings and login stay out.
func Environment(home string, variables ...string) []string {
	return append([]string{
		"PATH=" + os.Getenv("PATH"),
		"HOME=" + home,
		"GORACE=atexit_sleep_ms=0",
	}, variables...)
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(data)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}
