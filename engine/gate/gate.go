// Package gate decides whether a tool call may run. It has two kinds: the gate, for
// coding agents, and tool approval, for agents in a room.
package gate

import (
	"context"
	_ "embed"

	"usher/engine/decision"
	"usher/engine/gate/session"
	"usher/engine/kind"
	"usher/engine/pack"
)

// Name is the gate's name as a kind.
const Name = "gate"

//go:embed gate.yaml
var gatePack []byte

// NewGate returns the gate. protected lists the paths that are Usher's own.
func NewGate(ledger *session.Ledger, protected ...string) *kind.Kind {
	return &kind.Kind{
		Name:        Name,
		Title:       "Tool gate",
		Summary:     "Allows, asks about or denies each tool call of a coding agent.",
		Pack:        pack.MustParse(gatePack),
		Modes:       kind.UsualModes(),
		DefaultMode: decision.Enforce,
		Unrecorded:  decision.Ask,
		NewFacts:    func() kind.Facts { return new(facts) },
		Prepare: func(ctx context.Context, in *kind.Input, setup *kind.Setup) (*kind.Case, error) {
			c, err := analyse(in, protected)
			if err != nil {
				return nil, err
			}
			c.placeInRoom(ctx, in, ledger)
			return c.toCase(setup, &c.facts, setup.Pack.Questions), nil
		},
	}
}

// Static decides a request by the static rules alone, with no room, model or record.
func Static(body []byte, protected ...string) (decision.Decision, error) {
	in, err := kind.NewInput(nil, "", body)
	if err != nil {
		return decision.Decision{}, err
	}
	c, err := analyse(in, protected)
	if err != nil {
		return decision.Decision{}, err
	}
	// Only the order of verdicts is needed, which spares a hook the parsing of the pack.
	outcome := c.facts.Judge(kind.Basis{Pack: &pack.Pack{Verdicts: pack.UsualVerdicts()}})
	return in.StaticDecision(Name, c.Tool, outcome), nil
}
