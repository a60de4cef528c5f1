package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"usher/cmd/usher/demo"
	"usher/cmd/usher/server"
	"usher/engine/sim"
)

type simCommand struct {
	Addr   string         `help:"The address to listen on." default:"${sim_address}"`
	Script string         `help:"Rules for the answers, in YAML or JSON." placeholder:"FILE" xor:"script"`
	Demo   bool           `help:"Answer as the demo's model does." xor:"script"`
	Delay  *time.Duration `help:"Wait this long before each answer, such as 100ms." placeholder:"TIME"`
	Fault  sim.Fault      `help:"Misbehave on every request." placeholder:"NAME"`
}

func (*simCommand) Help() string {
	return fmt.Sprintf(`It speaks the System One protocol but understands nothing, so never let it guard real work.
With no script it finds everything harmless. PUT /script replaces the script while it runs.

    rules:
      - {question: destructive, contains: [production], p: 0.9}

The faults are %v.`, sim.Faults())
}

func (s *simCommand) Run(ctx context.Context) error {
	script, err := s.script()
	if err != nil {
		return err
	}
	ctx = untilInterrupted(ctx)
	listener, err := server.Listen(s.Addr)
	if err != nil {
		return err
	}
	listener.Serve(sim.New(script))
	fmt.Printf("The simulated model is running at %s\nIn the console, choose Connections → Connect a model → Simulator.\n", bold.on(listener.URL))
	// It does not drain: a scripted hang would never finish.
	<-ctx.Done()
	return nil
}

func (s *simCommand) script() (script sim.Script, err error) {
	if s.Demo {
		script = demo.Script()
	}
	if s.Script != "" {
		source, err := os.ReadFile(s.Script)
		if err != nil {
			return script, err
		}
		if script, err = sim.ParseScript(source); err != nil {
			return script, fmt.Errorf("%s: %w", s.Script, err)
		}
	}
	if s.Delay != nil {
		script.DelayMs, script.DelayPerKBMs = int(s.Delay.Milliseconds()), 0
	}
	if s.Fault != "" {
		if !slices.Contains(sim.Faults(), s.Fault) {
			return script, fmt.Errorf("--fault %q is not one of %v", s.Fault, sim.Faults())
		}
		script.Fault = s.Fault
	}
	return script, nil
}
