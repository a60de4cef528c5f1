package manual

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/tidwall/gjson"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"usher/e2e/harness"
)

var (
	// tools are run as they are written. A program that this file does not name is never started.
	tools = []string{"jq", "cat", "grep", "cp"}
	// vendorPrograms download and serve models, so their lines are only parsed.
	vendorPrograms = []string{"ollama", "llama-server", "pip", "vllm", "clm-serve"}
	// serverCommands run until they are stopped.
	serverCommands = []string{"serve", "demo", "sim"}
)

const (
	curlHTTPError = 22
	// commandLimit ends a command that hangs.
	commandLimit = 3 * time.Minute
)

type wantedExit struct{}

func (r *reader) openShell() {
	var err error
	r.shell, err = interp.New(interp.Dir(r.home), interp.Env(expand.ListEnviron(r.env...)), interp.Params("-u", "-o", "pipefail"), interp.ExecHandlers(r.watchExit, r.start))
	must(r.t, err)
}

// run runs a script one statement at a time, and holds what the last one prints against reply.
func (r *reader) run(script string, reply *block) {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	must(r.t, err)
	lines := strings.Split(script, "\n")
	var printed string
	for i, statement := range file.Stmts {
		source := strings.Join(lines[statement.Pos().Line()-1:statement.End().Line()], "\n")
		want := 0
		if said := captures(`# .*\bexits (\d)`, source); said != nil {
			want, _ = strconv.Atoi(said[0])
		} else if reply != nil && i == len(file.Stmts)-1 {
			want = exitOfReply(source, reply.text)
		}
		var complaint string
		var exit int
		printed, complaint, exit = r.runStatement(statement, want)
		// An ask and an error both exit 2, but only an error goes to standard error.
		if r.t.Failed() || exit != want || exit == 2 && complaint != "" {
			r.t.Errorf("%s\nexited %d, want %d\n%s%s", source, exit, want, printed, complaint)
			return
		}
	}
	if reply != nil && !agrees(*reply, printed) {
		r.t.Errorf("the page shows\n%sand the command prints\n%s", reply.text, printed)
	}
}

func exitOfReply(command, reply string) int {
	if !strings.Contains(command, "usher ") {
		if gjson.Get(reply, "error").Exists() {
			return curlHTTPError
		}
		return 0
	}
	return map[string]int{"deny": 1, "ask": 2}[gjson.Get(reply, "verdict").Str]
}

func (r *reader) runStatement(statement *syntax.Stmt, want int) (stdout, stderr string, exit int) {
	// Files, since the commands of a pipeline write side by side.
	var streams [2]*os.File
	for i := range streams {
		stream, err := os.Create(filepath.Join(r.t.TempDir(), "stream"))
		must(r.t, err)
		defer stream.Close()
		streams[i] = stream
	}
	must(r.t, interp.StdIO(nil, streams[0], streams[1])(r.shell))
	ctx, cancel := context.WithTimeout(context.WithValue(r.t.Context(), wantedExit{}, want), commandLimit)
	defer cancel()
	statement.Background = false
	err := r.shell.Run(ctx, statement)
	status, exited := errors.AsType[interp.ExitStatus](err)
	if err != nil && !exited {
		r.t.Error(err)
	}
	var texts [2]string
	for i, stream := range streams {
		text, err := os.ReadFile(stream.Name())
		must(r.t, err)
		texts[i] = string(text)
	}
	return texts[0], texts[1], int(status)
}

// watchExit sees the failures that a statement's own code hides, as in export A=$(…).
func (r *reader) watchExit(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, args []string) error {
		err := next(ctx, args)
		if status, exited := errors.AsType[interp.ExitStatus](err); err != nil && (!exited || ctx.Value(wantedExit{}) != int(status)) {
			r.t.Errorf("%s: %v", args[0], err)
		}
		return err
	}
}

func (r *reader) start(execute interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	return func(ctx context.Context, args []string) error {
		if err := r.checkProfiles(); err != nil {
			return err
		}
		program, rest := filepath.Base(args[0]), args[1:]
		line := program + " " + strings.Join(rest, " ")
		switch {
		case program == "usher" && len(rest) > 0 && slices.Contains(serverCommands, rest[0]):
			r.startAndStop(ctx, rest)
			return nil
		case program == "usher":
			return execute(ctx, append([]string{harness.Binary(r.t)}, rest...))
		case program == "curl":
			// Whatever host the line names, the request goes to this page's server.
			only := []string{"--connect-to", "::" + strings.TrimPrefix(r.server.URL, "http://"), "--silent", "--no-show-error", "--no-fail", "--fail-with-body"}
			return execute(ctx, slices.Concat(args, only))
		case strings.HasPrefix(line, "go run ./"):
			built := filepath.Join(r.t.TempDir(), "example")
			r.goBuild("-o", built, rest[1])
			return execute(ctx, append([]string{built}, rest[2:]...))
		case program == "make": // Its targets build, test and measure the whole project.
			return checkMake(r.t, rest)
		case slices.Contains(tools, program), strings.HasPrefix(line, "git diff"):
			return execute(ctx, args)
		case slices.Contains(vendorPrograms, program):
			return nil
		}
		return fmt.Errorf("examples may not run %s; see shell_test.go", program)
	}
}

// checkProfiles keeps a preset's own address, which localise cannot see, from ever being called.
func (r *reader) checkProfiles() error {
	reply, err := r.server.Admin().Try("GET", "/profiles", "")
	for _, base := range reply.Field("profiles.#.baseUrl").Array() {
		if !strings.HasPrefix(base.Str, r.elsewhere) {
			return fmt.Errorf("a profile leads to %s; give it a baseUrl in the example", base)
		}
	}
	return err
}

// startAndStop runs a server command on a free port until it answers.
func (r *reader) startAndStop(ctx context.Context, args []string) {
	var env []string
	for name, variable := range interp.HandlerCtx(ctx).Env.Each {
		if variable.Exported {
			env = append(env, name+"="+variable.String())
		}
	}
	process := harness.Background(r.t, harness.Command{Args: append(args, "--addr", "127.0.0.1:0"), Env: env, Home: r.home, Dir: r.home})
	_, err := process.AwaitURL()
	must(r.t, err)
	if exit, err := process.Signal(syscall.SIGTERM); exit != 0 || err != nil {
		r.t.Errorf("usher %s exited %d: %v", args[0], exit, err)
	}
}
