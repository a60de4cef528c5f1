package endpoint

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"usher/engine/systemone"
	"usher/engine/systemone/provider"
)

const (
	// DefaultCap is the longest that a call may take unless it says otherwise.
	DefaultCap = 10 * time.Second
	// testTimeout leaves a cold model the time to load.
	testTimeout = 60 * time.Second
	// SimulatedModel is the name under which the scripted endpoint answers.
	SimulatedModel = "simulated"
)

// Call is one request for answers.
type Call struct {
	// Room and Pack scope the cache: answers never cross either.
	Room, Pack string
	Request    systemone.Request
	// Cap is the most time that one profile may take; zero is DefaultCap.
	Cap time.Duration
	// Background calls, which nobody waits for, give way to the others.
	Background bool
	// Optional names questions that ride along if there is room. They may go unanswered, and never
	// fail the step or cause a request of their own.
	Optional []string
	// Unmetered calls are left out of the token counts.
	Unmetered bool
}

// Step is what one profile made of a call: answers or a failure, never both.
// Its answers may be shared with other steps and must not be changed.
type Step struct {
	Profile string `json:"profile"`
	// Model is as configured, and ModelVersion as the reply named it.
	Model        string             `json:"model"`
	ModelVersion string             `json:"modelVersion,omitempty"`
	Answers      systemone.Answers  `json:"answers,omitzero"`
	Failure      *systemone.Failure `json:"failure,omitzero"`
	LatencyMs    float64            `json:"latencyMs"`
	// Cached answers came from the cache, or from an identical call already under way.
	Cached bool            `json:"cached,omitzero"`
	Usage  systemone.Usage `json:"-"`
}

// Simulated reports whether the answers came from the scripted endpoint rather than a model.
func (s Step) Simulated() bool { return cmp.Or(s.ModelVersion, s.Model) == SimulatedModel }

func newStep(profile Profile, result provider.Result) Step {
	return Step{
		Profile: profile.Name, Model: profile.Model, ModelVersion: result.Model,
		Answers: result.Answers, Failure: result.Failure, Usage: result.Usage,
	}
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// Ask puts a call to one profile. It returns within the call's cap, or sooner if ctx ends.
func (p *Pool) Ask(ctx context.Context, profile Profile, call Call) Step {
	start := time.Now()
	call.Cap = cmp.Or(call.Cap, DefaultCap)
	step := p.askOnce(ctx, p.linkTo(profile), call)
	latency := time.Since(start)
	step.LatencyMs = milliseconds(latency)

	if p.options.Observe != nil {
		seen := Observation{Profile: profile.Name, ModelVersion: step.ModelVersion, At: start, Latency: latency, Cached: step.Cached}
		if step.Failure != nil {
			seen.Failure = step.Failure.Code
		}
		if !step.Cached && !call.Unmetered {
			seen.Usage = step.Usage
		}
		p.options.Observe(seen)
	}
	return step
}

// Test sends one small question to a profile, saved or not, past the cache and the breaker. An
// empty key means the one held for that name and base URL. Success ends a pause in calls to it.
func (p *Pool) Test(ctx context.Context, profile Profile, key string) Step {
	profile, key = profile.Normalized(), strings.TrimSpace(key)
	var failure *systemone.Failure
	if err := errors.Join(profile.Validate(), ValidateKey(key)); err != nil {
		failure = systemone.Fail(systemone.Unsupported, err.Error())
	} else if key == "" {
		key, failure = p.keyFor(profile)
	}
	if failure != nil {
		return newStep(profile, provider.Result{Failure: failure})
	}

	start := time.Now()
	step := newStep(profile, p.probe(ctx, targetOf(profile, profile.Effective(), key), testTimeout))
	step.LatencyMs = milliseconds(time.Since(start))

	p.mu.RLock()
	saved := p.links[profile.Name]
	p.mu.RUnlock()
	if step.Failure == nil && saved != nil && saved.profile.BaseURL == profile.BaseURL && saved.profile.Model == profile.Model {
		saved.circuit.recovered()
	}
	return step
}

// probe asks a question to which any working model says yes.
func (p *Pool) probe(ctx context.Context, target provider.Target, timeout time.Duration) provider.Result {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return target.Send(ctx, p.client, systemone.Request{
		State:     systemone.Text("Hello, this is a connection test."),
		Questions: systemone.Questions{{Name: "greeting", Type: systemone.Noul, Instructions: systemone.Text("Does the text contain a greeting?")}},
	}, nil)
}

func targetOf(profile Profile, preset provider.Preset, key string) provider.Target {
	return provider.Target{Provider: profile.Provider, BaseURL: profile.BaseURL, Model: profile.Model, Key: key, Dialect: preset.Dialect}
}

// Bodies returns what a profile's endpoint is sent for a request: several bodies if its limits
// divide the questions, and none if the request cannot be sent.
func (p *Pool) Bodies(profile Profile, request systemone.Request) (bodies [][]byte) {
	l := p.linkTo(profile)
	batches, _ := l.limits.Split(request, nil)
	for _, request.Questions = range batches {
		if body, err := targetOf(l.profile, l.preset, "").Body(request); err == nil {
			bodies = append(bodies, body)
		}
	}
	return bodies
}
