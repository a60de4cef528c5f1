package endpoint_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"usher/engine/sim"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

func TestManyQuestionsAreSplitAndAnsweredInOrder(t *testing.T) {
	withRig(t, sim.Script{DelayMs: 100}, func(r *rig) {
		call := r.call(10)
		call.Request.Questions = nouls(150)
		step := r.want(r.ask(call), "")
		r.wantRequests(3)
		r.wantTook(step, 100*time.Millisecond, 100*time.Millisecond)
		for i, question := range call.Request.Questions {
			if step.Answers[i].Question != question.Name {
				r.Fatalf("answer %d is to %s", i, step.Answers[i].Question)
			}
		}
		r.SetScript(sim.Script{Fault: sim.Omit})
		call.Room = "other"
		r.want(r.ask(call), systemone.MissingAnswer)
	})
}

func TestSplittingBoundsTheCopiesOfALargeState(t *testing.T) {
	withRig(t, sim.Script{DelayMs: 100}, func(r *rig) {
		call := r.call(5 << 20)
		call.Request.Questions = nouls(1000)
		r.want(r.ask(call), systemone.InputTooLarge)
		r.wantRequests(0)
		call.Request.Questions = nouls(65)
		r.wantTook(r.want(r.ask(call), ""), 200*time.Millisecond, 200*time.Millisecond)
	})
}

func TestInputThatAServerWouldCutIsNotSent(t *testing.T) {
	withRig(t, sim.Script{}, func(r *rig) {
		r.profile.Model = "clm-latest"
		r.want(r.ask(r.call(12_000)), systemone.InputTooLarge)
		r.wantRequests(0)
		r.want(r.ask(r.call(r.profile.Effective().Limits.Room(nouls(3)))), "")
		r.profile.Limits.ContextTokens = 8192
		r.want(r.ask(r.call(12_000)), "")
	})
}

func TestOptionalQuestionsNeverFailAStep(t *testing.T) {
	withRig(t, sim.Script{}, func(r *rig) {
		ask := func() {
			r.Helper()
			call := r.call(10)
			call.Optional = []string{"q2"}
			if step := r.want(r.ask(call), ""); len(step.Answers) != 2 {
				r.Errorf("%d answers, want the two that are required", len(step.Answers))
			}
		}
		r.intercept(func(w http.ResponseWriter, _ *http.Request) bool {
			_, _ = io.WriteString(w, `{"answers": {"q0": {"type": "noul", "noul": 0.1}, "q1": {"type": "noul", "noul": 0.1}, "q2": {"type": "noul", "noul": 7}}}`)
			return true
		})
		ask()
		r.intercept(func(w http.ResponseWriter, _ *http.Request) bool {
			r.before.Store(nil)
			w.WriteHeader(http.StatusRequestEntityTooLarge)
			return true
		})
		ask()
		r.profile.Limits.Questions = 2
		ask()
		r.wantRequests(2)
	})
}

func TestAnswersAreCachedBrieflyAndWithinTheirScope(t *testing.T) {
	withRig(t, sim.Script{DelayMs: 100}, func(r *rig) {
		call := r.call(10)
		r.want(r.ask(call), "")
		for range 10 {
			if step := r.want(r.ask(call), ""); !step.Cached {
				r.Fatal("a repeated call was not cached")
			}
		}
		if last := r.seen[len(r.seen)-1]; r.pool.Health(r.profile).Budget != nil || !last.Cached || last.Usage.InputTokens > 0 {
			r.Error("cached answers were counted as cost")
		}
		for name, change := range map[string]func(*endpoint.Call){
			"room": func(c *endpoint.Call) { c.Room = "other" },
			"pack": func(c *endpoint.Call) { c.Pack = "gate@2" },
			"questions": func(c *endpoint.Call) {
				c.Request.Questions = nouls(3)
				c.Request.Questions[2].Instructions = systemone.Text("No?")
			},
			"image": func(c *endpoint.Call) {
				c.Request.Images = []systemone.Media{{ContentType: "image/png", Data: []byte{1}}}
			},
		} {
			changed := call
			if change(&changed); r.want(r.ask(changed), "").Cached {
				r.Errorf("a call with another %s got the cached answers", name)
			}
		}
		if time.Sleep(16 * time.Second); r.ask(call).Cached {
			r.Error("the cached answers did not expire")
		}
		if r.profile.Model = "another"; r.ask(call).Cached {
			r.Error("another model got the cached answers")
		}
	})
}

func TestIdenticalCallsShareARequestThatOutlivesTheFirstCaller(t *testing.T) {
	withRig(t, sim.Script{DelayMs: 1000}, func(r *rig) {
		call := r.call(10)
		impatient, cancel := context.WithTimeout(r.Context(), 100*time.Millisecond)
		defer cancel()
		r.want(r.pool.Ask(impatient, r.profile, call), systemone.TimedOut)
		second, third := r.later(call), r.later(call)
		if !r.want(second(), "").Cached || !r.want(third(), "").Cached {
			r.Error("a shared answer is not marked")
		}
		r.wantRequests(1)
	})
}

func TestUnmeteredCallsCountNoTokens(t *testing.T) {
	withRig(t, sim.Script{}, func(r *rig) {
		unmetered := r.call(10)
		unmetered.Unmetered = true
		r.ask(r.call(10))
		if step := r.ask(unmetered); step.Usage.InputTokens == 0 || r.seen[0].Usage.InputTokens == 0 || r.seen[1].Usage.InputTokens != 0 {
			r.Errorf("usage is %+v, and observed %+v", step.Usage, r.seen)
		}
	})
}

func TestTheCascadeMovesOnFromFailuresAndUnclearAnswers(t *testing.T) {
	withRig(t, sim.Script{}, func(r *rig) {
		r.intercept(func(w http.ResponseWriter, request *http.Request) bool {
			r.SetScript(map[string]sim.Script{"broken": {Fault: sim.NaN}, "unsure": {Rules: []sim.Rule{{P: 0.5}}}}[request.Host])
			return false
		})
		var profiles []endpoint.Profile
		for _, name := range strings.Fields("broken unsure sure spare") {
			profiles = append(profiles, endpoint.Profile{Name: name, BaseURL: "http://" + name, Model: name})
		}
		steps := r.pool.Cascade(r.Context(), profiles, r.call(10), func(answers systemone.Answers) bool { return answers[0].Margin() >= 0.15 })
		if len(steps) != 3 || steps[0].Failure == nil || steps[1].Answers[0].Noul != 0.5 || steps[2].Model != "sure" {
			r.Errorf("the steps are %+v", steps)
		}
	})
}

func TestAnUnclearAnswerIsNotTheLastWordWhenTimeRunsOut(t *testing.T) {
	withRig(t, sim.Script{}, func(r *rig) {
		ctx, timeUp := context.WithCancel(r.Context())
		defer timeUp()
		r.afterStep = timeUp
		next := endpoint.Profile{Name: "next", BaseURL: "http://next", Model: "next"}
		steps := r.pool.Cascade(ctx, endpoint.Cascade{r.profile, next}, r.call(10), func(systemone.Answers) bool { return false })
		r.want(steps[len(steps)-1], systemone.Canceled)
	})
}
