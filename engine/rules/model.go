package rules

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"sync"

	"github.com/go-json-experiment/json"

	"usher/engine/kind"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

// decisionData is the data of the event that follows an answer.
type decisionData struct {
	ProfileID string            `json:"profileId"`
	Model     string            `json:"model"`
	Answers   systemone.Answers `json:"answers"`
	Usage     systemone.Usage   `json:"usage"`
	Input     Name              `json:"input"`
	Rule      string            `json:"rule"`
	Matched   bool              `json:"matched"`
}

// consult tests a System One condition.
func (r *run) consult(ctx context.Context, e *evaluation, c Condition) Finding {
	f := Finding{Type: c.Type}
	profile, err := r.models(r.room).profile(c.Profile)
	if err != nil {
		f.Failure = systemone.Fail("no_model", messageOf(err))
		return f
	}
	f.Profile, f.noTrain = profile.Name, profile.NoTrain || r.directory.NoTrain(r.room)
	request, err := (&filler{event: e.cause.Event}).request(c)
	if err != nil {
		f.Failure = systemone.Fail("template_failed", messageOf(err))
		return f
	}
	step := r.ask(ctx, profile, request)
	f.State, f.Model, f.LatencyMs = request.State, cmp.Or(step.ModelVersion, step.Model), step.LatencyMs
	if f.Failure = step.Failure; f.Failure != nil {
		return f
	}
	f.Answers, f.Simulated, f.Passed = step.Answers, step.Simulated(), true
	for _, m := range c.Matches {
		for _, check := range m.Checks(step.Answers) {
			f.Checks, f.Passed = append(f.Checks, Check{On: m.Question, Check: check}), f.Passed && check.Passed
		}
	}
	e.answered = append(e.answered, occurrence{depth: e.Depth + 1, rehearsal: e.DryRun, Event: Event{
		Name: Name{DecisionSource, DecisionFeature, cmp.Or(c.DecisionEvent, e.rule.Name)},
		Data: kind.Result(decisionData{profile.Name, f.Model, step.Answers, step.Usage, e.cause.Name, e.rule.Name, f.Passed}),
	}})
	return f
}

// ask makes one call for all of a run's identical requests, within the room's cap.
func (r *run) ask(ctx context.Context, profile endpoint.Profile, request systemone.Request) endpoint.Step {
	doc, err := json.Marshal(request)
	if err != nil {
		return endpoint.Step{Failure: systemone.Fail("template_failed", "The filled request cannot be written as JSON.")}
	}
	call, _ := r.calls.LoadOrStore(sha256.Sum256(append(doc, profile.Name...)), sync.OnceValue(func() endpoint.Step {
		limit := r.room.Events.CallLimit()
		if allowed, err := r.store.ClaimEventCall(ctx, r.room.Key, limit); err != nil {
			return endpoint.Step{Failure: r.storeFailure(err)}
		} else if !allowed {
			return endpoint.Step{Failure: systemone.Fail("call_cap", fmt.Sprintf(
				"The room's rules have made their %d model calls for this minute. Give the rule a cooldown or a field condition, or raise the cap.", limit))}
		}
		// The run's ID scopes the cache, so each event gets an answer of its own.
		return r.pool.Ask(ctx, profile, endpoint.Call{Room: r.room.ID, Pack: r.id, Request: request, Unmetered: true})
	}))
	return call.(func() endpoint.Step)()
}
