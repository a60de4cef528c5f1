package endpoint_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"usher/engine/sim"
	"usher/engine/support/crash"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

func (r *rig) failUntilPaused(code string, calls int) {
	r.Helper()
	for range calls {
		r.want(r.ask(r.call(10)), code)
	}
	r.wantState(endpoint.StatePaused)
}

func TestAHangingEndpointCostsNothingUntilItIsBack(t *testing.T) {
	withRig(t, sim.Script{Fault: sim.Hang}, func(r *rig) {
		r.failUntilPaused(systemone.TimedOut, 3)
		for range 100 {
			r.wantTook(r.want(r.ask(r.call(10)), systemone.CircuitOpen), 0, 0)
			time.Sleep(time.Second)
		}
		r.SetScript(sim.Script{})
		time.Sleep(11 * time.Second)
		r.want(r.ask(r.call(10)), "")
		r.wantState(endpoint.StateHealthy)
	})
}

func TestProbingStopsWhenNobodyAsks(t *testing.T) {
	withRig(t, sim.Script{Fault: sim.Hang}, func(r *rig) {
		r.failUntilPaused(systemone.TimedOut, 3)
		time.Sleep(2 * time.Minute)
		probed := r.Requests()
		time.Sleep(time.Hour)
		r.wantRequests(probed)
		r.SetScript(sim.Script{})
		r.want(r.ask(r.call(10)), "")
	})
}

func TestAPauseEnds(t *testing.T) {
	for name, end := range map[string]func(*rig){
		"after a second":           func(*rig) { time.Sleep(1001 * time.Millisecond) },
		"when the profile changes": func(r *rig) { r.profile.Model = "another" },
		"when it is reset":         func(r *rig) { r.pool.Reset(r.profile.Name) },
		"when a test succeeds":     func(r *rig) { r.want(r.pool.Test(r.Context(), r.profile, ""), "") },
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, sim.Script{Fault: sim.ServerError}, func(r *rig) {
				r.failUntilPaused(systemone.ServerError, 5)
				r.SetScript(sim.Script{})
				if paused := r.want(r.ask(r.call(10)), systemone.CircuitOpen); !strings.Contains(paused.Failure.Message, "HTTP 500") {
					r.Errorf("the pause does not say its cause: %v", paused.Failure)
				}
				end(r)
				r.want(r.ask(r.call(10)), "")
			})
		})
	}
}

func TestARestartedEndpointIsUsedAtOnce(t *testing.T) {
	withRig(t, sim.Script{}, func(r *rig) {
		r.down.Store(true)
		for range 20 {
			r.wantTook(r.want(r.ask(r.call(10)), systemone.Unreachable), 0, 0)
		}
		r.wantState(endpoint.StateFailing)
		r.down.Store(false)
		r.want(r.ask(r.call(10)), "")
	})
}

func TestOneCallersInputCannotPauseAnEndpoint(t *testing.T) {
	withRig(t, sim.Script{Fault: sim.Echo}, func(r *rig) {
		for range 10 {
			r.want(r.ask(r.call(10)), systemone.Rejected)
		}
		r.SetScript(sim.Script{DelayPerKBMs: 200})
		for range 10 {
			r.want(r.ask(r.call(100_000)), systemone.TimedOut)
		}
		r.want(r.ask(r.call(10)), "")
	})
}

func TestAColdModelIsWarmedInTheBackground(t *testing.T) {
	withRig(t, sim.Script{}, func(r *rig) {
		r.profile.Preset = "ollama"
		r.SetScript(sim.Script{DelayMs: 40_000})
		r.wantTook(r.want(r.ask(r.call(10)), systemone.Loading), endpoint.DefaultCap, endpoint.DefaultCap)
		time.Sleep(39 * time.Second)
		r.wantState(endpoint.StateLoading)
		r.wantTook(r.want(r.ask(r.call(10)), systemone.Loading), 0, 0)

		r.SetScript(sim.Script{})
		time.Sleep(2 * time.Second)
		r.want(r.ask(r.call(10)), "")
		r.wantRequests(3)
		for _, body := range r.Bodies() {
			if !strings.Contains(body, `"keep_alive":"30m"`) {
				r.Errorf("no keep_alive in %s", body)
			}
		}
	})
}

func TestTestWaitsForAColdModel(t *testing.T) {
	withRig(t, sim.Script{DelayMs: 55_000}, func(r *rig) {
		if step := r.want(r.pool.Test(r.Context(), r.profile, ""), ""); !step.Simulated() {
			r.Errorf("the step is not marked as simulated: %+v", step)
		}
		r.SetScript(sim.Script{Fault: sim.Hang})
		r.wantTook(r.want(r.pool.Test(r.Context(), r.profile, ""), systemone.TimedOut), time.Minute, time.Minute)
	})
}

func TestAllZerosCountOnlyFromAModelThatCanSayYes(t *testing.T) {
	withRig(t, sim.Script{Rules: []sim.Rule{{P: 0}}}, func(r *rig) {
		r.want(r.ask(r.call(10)), systemone.BadAnswer)
		r.SetScript(sim.Script{Rules: []sim.Rule{{Question: "q*", P: 0}, {P: 0.99}}})
		r.want(r.ask(r.call(10)), "")
	})
}

func TestAKeyGoesOnlyToTheAddressItWasTypedFor(t *testing.T) {
	t.Setenv("USHER_KEY_LOCAL", "from-the-environment")
	t.Setenv("OTHER_SECRET", "not-for-models")
	withRig(t, sim.Script{}, func(r *rig) {
		sent := make(chan string, 1)
		r.intercept(func(_ http.ResponseWriter, request *http.Request) bool {
			sent <- request.Header.Get("Authorization")
			return false
		})
		wantSent := func(want string) {
			r.Helper()
			r.want(r.ask(r.call(10)), "")
			if got := <-sent; got != want {
				r.Errorf("sent %q, want %q", got, want)
			}
		}
		r.profile.HasKey = true
		r.want(r.ask(r.call(10)), systemone.KeyNeeded)
		r.wantState(endpoint.StateNeedsKey)
		r.pool.SetKey(r.profile, " typed\n")
		r.profile.BaseURL += "/v1/"
		wantSent("Bearer typed")

		r.profile.BaseURL = "http://elsewhere.test"
		r.want(r.pool.Test(r.Context(), r.profile, ""), systemone.KeyNeeded)
		r.profile.HasKey = false
		wantSent("")
		r.profile.KeyEnv = "OTHER_SECRET"
		wantSent("")
		r.profile.KeyEnv = "USHER_KEY_LOCAL"
		wantSent("Bearer from-the-environment")
		if r.profile.KeyEnv = "USHER_KEY_UNSET"; !r.pool.NeedsKey(r.profile) {
			r.Error("an unset variable is not reported")
		}
	})
}

type brokenTransport struct{}

func (brokenTransport) RoundTrip(*http.Request) (*http.Response, error) { panic("a bug") }

func TestAPanicInACallReachesItsCallerAndNotTheProcess(t *testing.T) {
	withRig(t, sim.Script{}, func(r *rig) {
		r.pool.UseTransport(brokenTransport{})
		if err := crash.Caught(func() error { r.ask(r.call(10)); return nil })(); err == nil {
			r.Error("the panic was lost")
		}
	})
}
