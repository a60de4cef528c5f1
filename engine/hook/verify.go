package hook

import (
	"context"

	"usher/engine/client/guard"
	"usher/engine/decision"
)

// verified sends the agent back once over a contradicted claim. Anything else short of a pass is put to the user.
func (h Hook) verified(ctx context.Context, g *guard.Guard, e event) Reply {
	if e.answer == "" {
		e.answer = g.Answer()
	}
	v := g.Verify(ctx, e.answer, e.source)
	sendBack := v.Verdict == decision.Deny && !e.sentBack
	if !sendBack {
		g.EndTurn()
	}
	switch {
	case h.Host == own:
		return Reply{encode(v.Decision), v.Decision}
	case sendBack:
		return Reply{h.Host.sendBack(v.Explain() + "\nCheck these claims against your tool results, and answer again."), v.Decision}
	case v.Verdict == decision.Allow, v.Unsourced():
		return Reply{h.Host.carryOn(e), v.Decision}
	}
	return h.unverified(v.Decision, v.Explain())
}

func (h Hook) unverified(d *decision.Decision, why string) Reply {
	return Reply{h.Host.warn("This answer is not verified. " + why), d}
}
