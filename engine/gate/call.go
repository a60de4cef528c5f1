package gate

import (
	"context"
	"log/slog"
	"strings"

	"usher/engine/decision"
	"usher/engine/gate/session"
	"usher/engine/gate/toolpolicy"
	"usher/engine/kind"
	"usher/engine/shell"
	"usher/engine/systemone"
)

// call is a request with what has been worked out about it so far.
type call struct {
	*Request
	report  shell.Report
	session session.State
	facts   facts
}

// analyse applies the static rules, which need no room.
func analyse(in *kind.Input, protected []string) (*call, error) {
	request, err := parseRequest(in.Body)
	if err != nil {
		return nil, err
	}
	c := &call{Request: request, facts: facts{UserRequest: strings.TrimSpace(request.UserRequest) != ""}}
	c.report = shell.Analyse(shell.Call{Tool: c.Tool, Input: c.Input, Cwd: c.Cwd, Protected: protected})
	for _, rule := range c.report.Findings {
		c.facts.Static = append(c.facts.Static, finding{Rule: rule.ID, Verdict: decision.Verdict(rule.Severity.String())})
	}
	return c, nil
}

// placeInRoom adds what the room's policy and the session say. A denial does not wait for the ledger.
func (c *call) placeInRoom(ctx context.Context, in *kind.Input, ledger *session.Ledger) {
	policy, key := &in.Room.ToolPolicy, session.Of(in)
	c.facts.Policy = policy.Decide(toolpolicy.Call{Tool: c.Tool, Input: c.Input, Cwd: c.Cwd})
	c.facts.Inert = c.isInert(policy)
	if !in.DryRun {
		ledger.Touch(key)
	}
	if c.facts.denied() {
		return
	}
	var err error
	if c.session, err = ledger.State(ctx, key); err == nil && c.session.Flagged {
		c.facts.CarriedOver, err = ledger.Carries(ctx, key, c.Input)
	}
	if err != nil {
		slog.WarnContext(ctx, "session not read", "room", in.Room.ID, "error", err)
	}
	c.facts.Flagged, c.facts.Pending, c.facts.SessionUnread = c.session.Flagged, c.session.Pending > 0, err != nil
}

// isInert reports whether the call only reads, with no network. The room's word stands in for
// what the analysis cannot know, and never for a change that it has found.
func (c *call) isInert(policy *toolpolicy.Policy) bool {
	declared := func(class toolpolicy.Class) bool { return policy.Declares(class, c.Tool) }
	switch {
	case !c.report.Known:
		return c.report.Class == "other" && declared(toolpolicy.ReadOnly)
	case !c.report.ReadOnly:
		return false
	case c.report.Network:
		// A request can carry data away, unless the far end is the room's own.
		return declared(toolpolicy.ReadOnly) && declared(toolpolicy.Internal)
	}
	return !declared(toolpolicy.External)
}

func (c *call) toCase(setup *kind.Setup, judged kind.Facts, questions systemone.Questions) *kind.Case {
	prepared := &kind.Case{Setup: setup, Facts: judged, ToolName: c.Tool, Class: c.report.Class}
	if c.facts.needsModel() {
		prepared.Request = func() (systemone.Request, error) { return c.ask(c.report, questions) }
	}
	return prepared
}
