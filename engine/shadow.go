package engine

import (
	"context"
	"slices"
	"time"

	"usher/engine/decision"
	"usher/engine/support/crash"
	"usher/engine/systemone/endpoint"
)

// shadowTimeout covers the wait for the endpoint as well as the call.
const shadowTimeout = 2 * time.Minute

// admitLate reserves a place in the queue before the record is written, so that the record can say if there was none.
func (r *run) admitLate() {
	late, state := r.late, decision.ShadowQueued
	if len(late) > 0 && !r.shadows.admit(r.in) {
		r.late, state = nil, decision.ShadowShed
	}
	for _, j := range late {
		j.Record.Shadow = state
	}
}

// scoreLate asks the late jobs' questions off the caller's time. A score needs a record to be added to.
func (r *run) scoreLate(recorded bool) {
	switch {
	case len(r.late) == 0:
	case recorded:
		r.scoreApart(r.cascade, r.late, r.Log.AppendScores)
	default:
		r.shadows.release(r.in)
	}
}

// challenge has the room's challenger answer, off the caller's time, what the room's own models were asked.
func (r *run) challenge() {
	challenger, ok := r.Directory.Profile(r.in.Room.Decisions.Challenger)
	if !ok || challenger.NoTrain || r.cascade.NoTrain() {
		return
	}
	// A case that consults in several requests builds its reply from them, so it cannot be asked twice.
	asked := slices.DeleteFunc(slices.Concat(r.awaited, r.riders, r.late), func(j *job) bool {
		return !j.shares() || len(j.Case.Setup.Pack.Questions) == 0
	})
	if len(asked) > 0 && r.shadows.admit(r.in) {
		r.scoreApart(endpoint.Cascade{challenger}, asked, r.Log.AppendChallenges)
	}
}

// scoreApart scores jobs that were admitted to the queue, and writes their scores. It works on copies, since the caller holds the records.
func (r *run) scoreApart(cascade endpoint.Cascade, jobs []*job, write appender) {
	copies := make([]*job, len(jobs))
	for i, j := range jobs {
		copies[i] = &job{Draft: j.Draft, stance: decision.Shadow}
		copies[i].Record = new(*j.Record)
	}
	go crash.Logged(r.shadows.ctx, "a shadow score", func() error {
		defer r.shadows.release(r.in)
		asking, cancel := context.WithTimeout(r.shadows.ctx, shadowTimeout)
		defer cancel()
		r.consult(asking, cascade, copies, nil)
		for _, j := range copies {
			j.score()
		}
		r.record(r.shadows.ctx, copies, write)
		return nil
	})
}
