package guard

import (
	"context"

	"usher/engine/approval"
	"usher/engine/client"
	"usher/engine/decision"
)

// GateAndWait is Gate for a host that cannot ask: an ask opens an approval, and waits for a person's
// answer. It returns before ctx's deadline, still with ask if nobody has answered by then.
// A later identical call takes up the same approval.
func (g *Guard) GateAndWait(ctx context.Context, call client.ToolCall) *decision.Decision {
	if g.server == nil {
		return g.Gate(ctx, call)
	}
	file := "approval-" + digest(call.Tool, string(call.Input), call.Cwd)
	call.Approval, call.ApprovalID = true, g.liveApproval(ctx, file)
	d := g.Gate(ctx, call)
	if d.Verdict == decision.Ask && d.ApprovalID != "" {
		call.ApprovalID = string(d.ApprovalID)
		_ = g.state.write(file, []byte(call.ApprovalID)) // Without it, a later call opens another approval.
		if !g.awaitAnswer(ctx, d) {
			link := approval.Link(g.server.Config().URL, call.ApprovalID)
			raise(d, decision.Reason{Code: "approval_waiting", Message: "A person must approve this call at " + link + " first. Once they have, make the same call again."})
			return d
		}
		d = g.Gate(ctx, call)
	}
	// After an ask, the server may be holding the grant for another try.
	if d.Recorded && call.ApprovalID != "" && d.Verdict != decision.Ask {
		g.state.remove(file)
	}
	return d
}

// awaitAnswer reports whether the approval that d opened was answered in time. It does not wait where nobody may approve.
func (g *Guard) awaitAnswer(ctx context.Context, d *decision.Decision) bool {
	if decision.HasReason(d.Reasons, approval.NoApprover) {
		return false
	}
	// The rest of the time is for spending the grant.
	waiting, cancel := share(ctx, 0.9)
	defer cancel()
	_, err := g.server.AwaitApproval(waiting, string(d.ApprovalID))
	return err == nil
}

// liveApproval returns the ID that an earlier call left in file, unless it has expired or been spent.
func (g *Guard) liveApproval(ctx context.Context, file string) string {
	id, err := g.state.read(file)
	if err != nil {
		return ""
	}
	ctx, cancel := context.WithTimeout(ctx, gateTimeout)
	defer cancel()
	if earlier, err := g.server.Approval(ctx, string(id), 0); err != nil || earlier.Expired || earlier.Spent {
		return ""
	}
	return string(id)
}
