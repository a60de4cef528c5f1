package guard

import (
	"context"

	"usher/engine/client"
	"usher/engine/decision"
)

// Stopped is the error for a call that did not run. Its text is fit to hand to the agent.
type Stopped struct{ Decision *decision.Decision }

func (s *Stopped) Error() string { return Explain(s.Decision) }

// Run is the guarded runtime. It gates a call, waits for a person's approval if one is needed, runs
// the tool, and returns what the agent may read of its result. The error is a *Stopped if the tool
// did not run. The text of the tool's own error is screened too, since the agent reads that as well.
func (g *Guard) Run(ctx context.Context, call client.ToolCall, tool func(context.Context) (string, error)) (string, error) {
	if d := g.GateAndWait(ctx, call); d.Verdict != decision.Allow {
		return "", &Stopped{d}
	}
	screen := func(text string) string {
		return g.Check(ctx, Result{Text: text, Tool: call.Tool, UserRequest: call.UserRequest}).Text
	}
	output, err := tool(ctx)
	if err != nil {
		err = &toolError{screen(err.Error()), err}
	}
	return screen(output), err
}

type toolError struct {
	readable string
	cause    error
}

func (e *toolError) Error() string { return e.readable }
func (e *toolError) Unwrap() error { return e.cause }
