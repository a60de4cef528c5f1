package endpoint_test

import (
	"testing"
	"time"

	"usher/engine/sim"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

// crowd starts n calls, and returns the way to wait for them all.
func (r *rig) crowd(n int, background bool) (wait func() []endpoint.Step) {
	var waits []func() endpoint.Step
	for range n {
		call := r.call(10)
		call.Background = background
		waits = append(waits, r.later(call))
	}
	return func() (steps []endpoint.Step) {
		for _, wait := range waits {
			steps = append(steps, wait())
		}
		return steps
	}
}

func TestAwaitedCallsGoBeforeShadowOnes(t *testing.T) {
	for concurrency, took := range map[int]time.Duration{1: 2 * time.Second, 4: time.Second} {
		withRig(t, sim.Script{DelayMs: 1000}, func(r *rig) {
			r.profile.Limits.Concurrency = concurrency
			shadows := r.crowd(6, true)
			r.wantTook(r.want(r.ask(r.call(10)), ""), took, took)
			for _, step := range shadows() {
				r.want(step, "")
			}
		})
	}
}

func TestShadowCallsLeavePartOfTheRate(t *testing.T) {
	withRig(t, sim.Script{}, func(r *rig) {
		r.profile.Limits.RequestsPerMinute = 600
		defer r.crowd(50, true)()
		for range 3 {
			r.wantTook(r.want(r.ask(r.call(10)), ""), 0, 0)
		}
	})
}

func TestOneRoomCannotStarveAnother(t *testing.T) {
	for _, background := range []bool{false, true} {
		withRig(t, sim.Script{DelayMs: 1000}, func(r *rig) {
			r.profile.Limits.Concurrency = 2
			defer r.crowd(40, background)()
			call := r.call(10)
			call.Room, call.Background = "quiet", background
			r.wantTook(r.want(r.ask(call), ""), 2*time.Second, 2*time.Second)
		})
	}
}

func TestCallsBeyondTheRateAreRefusedAsBusyWithoutPausingTheEndpoint(t *testing.T) {
	withRig(t, sim.Script{}, func(r *rig) {
		r.profile.Limits.RequestsPerMinute = 40
		steps := r.crowd(20, false)()
		r.wantTook(r.want(steps[2], ""), 3*time.Second, 3*time.Second)
		r.wantTook(r.want(steps[19], systemone.Busy), 0, 0)
		r.wantRequests(7)
		r.wantState(endpoint.StateHealthy)
	})
}
