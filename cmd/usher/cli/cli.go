// Package cli holds usher's commands, one to a file.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/alecthomas/kong"

	"usher/engine/sim"
)

// exitCode is an error for a command that has already said all it has to say.
type exitCode int

const (
	exitAllow exitCode = iota
	exitDeny
	// exitAsk also stands for an incomplete result and for every error.
	exitAsk
)

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

const description = `Usher decides what AI agents may do: the agent proposes, a model scores, policy decides.

New here? "usher demo" shows a lived-in server, and "usher serve" starts your own.
Commands exit 0 for allow or pass, 1 for deny or flagged, and 2 for ask, incomplete or an error.`

// buildVersion is offered to Run methods.
type buildVersion string

// Main runs one command line and returns its exit code.
func Main(version string, args []string) int {
	err := run(version, args)
	if err == nil {
		return int(exitAllow)
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	warn("%v", err)
	return int(exitAsk)
}

func run(version string, args []string) error {
	switch {
	case len(args) == 0:
		args = []string{"--help"}
	case args[0] == "help":
		args = append(args[1:], "--help")
	case args[0] == "version":
		args = []string{"--version"}
	}
	parser, err := newParser(version, args[0])
	if err != nil {
		return err
	}
	parsed, err := parser.Parse(args)
	if usage, ok := errors.AsType[*kong.ParseError](err); ok {
		topic := "usher"
		if usage.Context != nil && usage.Context.Selected() != nil {
			topic = usage.Context.Selected().FullPath()
		}
		return fmt.Errorf("%w\nRun `%s --help` for usage.", err, topic)
	} else if err != nil {
		return err
	}
	parsed.BindTo(context.Background(), (*context.Context)(nil))
	return parsed.Run(buildVersion(version))
}

// newParser builds only the named command if there is one, since a hook pays for the parser on every tool call.
func newParser(version, name string) (*kong.Kong, error) {
	offered := commands()
	if i := slices.IndexFunc(offered, func(c command) bool { return c.name == name }); i >= 0 {
		offered = offered[i : i+1]
	}
	options := []kong.Option{
		kong.Name("usher"), kong.Description(description), kong.Vars{"version": "usher " + version, "sim_address": sim.DefaultAddress},
		kong.HelpOptions{Compact: true, FlagsLast: true, NoExpandSubcommands: true, WrapUpperBound: 110},
	}
	for _, c := range offered {
		options = append(options, kong.DynamicCommand(c.name, c.summary, c.group, c.definition))
	}
	return kong.New(&struct {
		Version kong.VersionFlag `help:"Print the version."`
	}{}, options...)
}

// untilInterrupted ends the context at Ctrl-C or SIGTERM, for commands that clean up. A second signal kills.
func untilInterrupted(ctx context.Context) context.Context {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // Listening for it would undo nohup.
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(ctx, signals...)
	context.AfterFunc(ctx, stop)
	return ctx
}
