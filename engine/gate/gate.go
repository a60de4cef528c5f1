// Package gate decides whether a tool call may run.
package gate

import (
	"context"
	_ "embed"
	"strings"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/shell"
	"usher/engine/systemone"
)

// Name is the gate's name as a kind.
const Name = "gate"

//go:embed gate.yaml
var gatePack []byte

// New returns the gate. protected lists the paths that are Usher's own.
func New(protected ...string) *kind.Kind {
	return &kind.Kind{
		Name:        Name,
		Title:       "Tool gate",
		Summary:     "Allows, asks about or denies each tool call of a coding agent.",
		Pack:        pack.MustParse(gatePack),
		Modes:       kind.UsualModes(),
		DefaultMode: decision.Enforce,
		Unrecorded:  decision.Ask,
		NewFacts:    func() kind.Facts { return new(facts) },
		Prepare: func(_ context.Context, in *kind.Input, setup *kind.Setup) (*kind.Case, error) {
			return prepare(in, setup, protected)
		},
	}
}

// Static decides a request by the static rules alone, with no room, model or record.
func Static(body []byte, protected ...string) (decision.Decision, error) {
	in, err := kind.NewInput(nil, "", body)
	if err != nil {
		return decision.Decision{}, err
	}
	c, err := prepare(in, nil, protected)
	if err != nil {
		return decision.Decision{}, err
	}
	// Only the order of verdicts is needed, which spares a hook the parsing of the pack.
	outcome := c.Facts.Judge(kind.Basis{Pack: &pack.Pack{Verdicts: pack.UsualVerdicts()}})
	record := decision.Record{
		ID: decision.NewID(), Kind: Name, Mode: decision.Off, Verdict: outcome.Verdict, Reasons: outcome.Reasons,
		ToolName: c.ToolName, SessionID: in.SessionID, Ref: in.Ref, LatencyMs: in.ElapsedMs(),
	}
	d := record.Decision()
	d.Recorded = false
	return d, nil
}

func prepare(in *kind.Input, setup *kind.Setup, protected []string) (*kind.Case, error) {
	request, err := parseRequest(in.Body)
	if err != nil {
		return nil, err
	}
	report := shell.Analyse(shell.Call{Tool: request.Tool, Input: request.Input, Cwd: request.Cwd, Protected: protected})
	f := &facts{UserRequest: strings.TrimSpace(request.UserRequest) != ""}
	for _, rule := range report.Findings {
		f.Static = append(f.Static, finding{Rule: rule.ID, Verdict: decision.Verdict(rule.Severity.String())})
	}
	c := &kind.Case{Setup: setup, Facts: f, ToolName: request.Tool, Class: report.Class}
	if !f.denied() {
		c.Request = func() (systemone.Request, error) { return request.ask(report, setup.Pack.Questions) }
	}
	return c, nil
}
