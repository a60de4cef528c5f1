package endpoint_test

import (
	"math"
	"net/http"
	"strings"
	"testing"
	"time"

	"usher/engine/sim"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

func TestABrokenEndpointFailsWithinTheBudget(t *testing.T) {
	for _, fault := range sim.Faults() {
		for fitted, budget := range map[bool]time.Duration{false: endpoint.DefaultCap, true: 2 * time.Second} {
			withRig(t, sim.Script{DelayMs: 50}, func(r *rig) {
				if fitted {
					r.fit(100)
				}
				r.SetScript(sim.Script{Fault: fault})
				step := r.ask(r.call(100))
				if step.Failure == nil || len(step.Answers) > 0 {
					r.Errorf("%s gave %+v", fault, step)
				}
				r.wantTook(step, 0, budget)
				// Other rooms read a profile's health.
				if shown := r.pool.Health(r.profile).Failure; shown == nil || strings.Contains(shown.Message, "q0") {
					r.Errorf("after %s, the profile's health shows %+v", fault, shown)
				}
			})
		}
	}
}

func TestTheBudgetIsTwiceTheFittedCost(t *testing.T) {
	withRig(t, sim.Script{DelayMs: 1000, DelayPerKBMs: 100}, func(r *rig) {
		r.fit(1000, 5000, 20_000)
		if fit := r.pool.Health(r.profile).Budget; math.Abs(fit.PerThousandCharactersMs-100) > 1 || math.Abs(fit.BaseMs+3*fit.PerQuestionMs-1000) > 30 {
			r.Errorf("the fit is %+v", fit)
		}
		r.SetScript(sim.Script{Fault: sim.Hang})
		r.wantTook(r.want(r.ask(r.call(10_000)), systemone.TimedOut), 4*time.Second, 4100*time.Millisecond)
	})
}

func TestALargeInputCompletesThoughOnlySmallOnesWereMeasured(t *testing.T) {
	withRig(t, sim.Script{DelayMs: 300, DelayPerKBMs: 40}, func(r *rig) {
		r.fit(200)
		r.wantTook(r.want(r.ask(r.call(200_000)), ""), 8*time.Second, 9*time.Second)
	})
}

func TestJitterAmongSmallInputsDoesNotRefuseALargeOne(t *testing.T) {
	withRig(t, sim.Script{}, func(r *rig) {
		for i, delay := range []int{100, 160, 90, 240, 130, 210} {
			r.SetScript(sim.Script{DelayMs: delay})
			r.want(r.ask(r.call(100+20*i)), "")
		}
		r.want(r.ask(r.call(200_000)), "")
	})
}

func TestAnInputExpectedToExceedTheCapIsNotSent(t *testing.T) {
	withRig(t, sim.Script{DelayMs: 100, DelayPerKBMs: 100}, func(r *rig) {
		r.fit(1000, 5000, 20_000)
		large := r.call(200_000)
		r.wantTook(r.want(r.ask(large), systemone.ExceedsBudget), 0, 0)
		r.wantRequests(6)
		large.Cap = 30 * time.Second
		r.want(r.ask(large), "")
	})
}

func TestAFitSpoiledByASlowSpellHeals(t *testing.T) {
	for name, heal := range map[string]func(*rig){
		"by one quick call": func(r *rig) { r.want(r.ask(r.call(5000)), "") },
		"by time alone":     func(*rig) { time.Sleep(31 * time.Second) },
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, sim.Script{DelayPerKBMs: 400}, func(r *rig) {
				r.fit(1000, 5000, 20_000)
				r.SetScript(sim.Script{DelayPerKBMs: 1})
				r.want(r.ask(r.call(100_000)), systemone.ExceedsBudget)
				heal(r)
				r.want(r.ask(r.call(100_000)), "")
				r.want(r.ask(r.call(100_000)), "")
			})
		})
	}
}

func TestAnEndpointThatSlowsDownCostsOneTimeout(t *testing.T) {
	withRig(t, sim.Script{DelayMs: 20}, func(r *rig) {
		r.fit(100)
		r.SetScript(sim.Script{DelayMs: 4000})
		r.want(r.ask(r.call(100)), systemone.TimedOut)
		r.fit(100)
		r.want(r.ask(r.call(100)), "")
	})
}

func TestRetryAfterIsHonouredInsideTheBudget(t *testing.T) {
	for _, c := range []struct {
		header, value, code string
		took                time.Duration
	}{
		{"Retry-After", "3", "", 3 * time.Second},
		{"Retry-After-Ms", "250", "", 250 * time.Millisecond},
		{"Retry-After", "Sat, 01 Jan 2000 00:00:04 GMT", "", 4 * time.Second}, // The simulated clock starts at midnight.
		{"Retry-After", "60", systemone.RateLimited, 0},
	} {
		withRig(t, sim.Script{}, func(r *rig) {
			r.intercept(func(w http.ResponseWriter, _ *http.Request) bool {
				r.before.Store(nil)
				w.Header().Set(c.header, c.value)
				w.WriteHeader(http.StatusTooManyRequests)
				return true
			})
			r.wantTook(r.want(r.ask(r.call(10)), c.code), c.took, c.took)
		})
	}
}

func TestOnlyTransientFailuresAreRetried(t *testing.T) {
	for fault, requests := range map[sim.Fault]int{sim.ServerError: 3, sim.Reset: 3, sim.Omit: 1, sim.Echo: 1, sim.Redirect: 1} {
		withRig(t, sim.Script{Fault: fault}, func(r *rig) {
			r.ask(r.call(10))
			r.wantRequests(requests)
		})
	}
}
