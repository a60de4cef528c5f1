package endpoint

import (
	"context"
	"slices"

	"usher/engine/systemone"
)

// Cascade is the profiles that a room asks, in order.
type Cascade []Profile

// NoTrain reports whether any of them forbids keeping more than verdicts and reasons.
func (c Cascade) NoTrain() bool {
	return slices.ContainsFunc(c, func(p Profile) bool { return p.NoTrain })
}

// Cascade asks each profile in turn until one gives answers that are settled; a nil settled accepts
// any. It returns every step taken, and at least one. Each profile has the call's whole cap.
func (p *Pool) Cascade(ctx context.Context, cascade Cascade, call Call, settled func(systemone.Answers) bool) []Step {
	if len(cascade) == 0 {
		return []Step{{Failure: systemone.Fail(systemone.NoModel,
			"This room has no model. Connect one under Connections → LLMs and add it to the room, or turn this kind of decision off.")}}
	}
	var steps []Step
	for _, profile := range cascade {
		step := p.Ask(ctx, profile, call)
		steps = append(steps, step)
		// An unclear answer is passed on even with no time left: as the last step, it would count as the final word.
		if answered := step.Failure == nil; answered && (settled == nil || settled(step.Answers)) || !answered && ctx.Err() != nil {
			break
		}
	}
	return steps
}
