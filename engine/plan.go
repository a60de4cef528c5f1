package engine

import (
	"math/rand/v2"
	"slices"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/systemone/endpoint"
)

// run is one request on its way through the pipeline, with a job for each of its cases.
type run struct {
	*Engine
	in *kind.Input
	// cascade is read once, so that the profiles which answer also say what may be kept of their answers.
	cascade endpoint.Cascade
	jobs    []*job
	// awaited are asked on the caller's time. riders are in shadow, and share that
	// request because it is being made anyway. late are asked after the reply.
	awaited, riders, late []*job
}

// plan says when each case's questions are asked.
func (e *Engine) plan(in *kind.Input, cases []*kind.Case) *run {
	r := &run{Engine: e, in: in, cascade: e.Directory.Cascade(in.Room)}
	var shadowed []*job
	for _, c := range cases {
		j := newJob(in, c)
		r.jobs = append(r.jobs, j)
		switch {
		case !c.AsksModel(), j.stance == decision.Off:
		case j.stance == decision.Enforce:
			r.awaited = append(r.awaited, j)
		case len(r.cascade) == 0:
		case rand.Float64() >= c.Setup.Sample().Value:
			j.Record.Shadow = decision.ShadowNotSampled
		default:
			shadowed = append(shadowed, j)
		}
	}
	for _, j := range shadowed {
		if j.shares() && slices.ContainsFunc(r.awaited, (*job).shares) {
			r.riders = append(r.riders, j)
		} else {
			r.late = append(r.late, j)
		}
	}
	return r
}
