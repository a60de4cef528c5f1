package endpoint

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cenkalti/backoff/v5"
	"golang.org/x/sync/errgroup"

	"usher/engine/support/crash"
	"usher/engine/systemone"
	"usher/engine/systemone/provider"
)

// link is the live state of one version of a profile.
type link struct {
	pool *Pool
	id   string
	// given is the profile as callers pass it, and profile its normal form.
	given, profile Profile
	preset         provider.Preset
	limits         provider.Limits
	queue          *queue
	cost           costModel
	circuit        *circuit
	// retire ends the link's background work. Calls under way finish.
	retire context.CancelFunc
}

func newLink(pool *Pool, profile Profile) *link {
	life, retire := context.WithCancel(pool.life)
	preset := profile.Effective()
	l := &link{
		pool: pool, id: rand.Text(), given: profile, profile: profile.Normalized(),
		preset: preset, limits: preset.Limits, queue: newQueue(preset.Limits), retire: retire,
	}
	l.circuit = newCircuit(life, func(timeout time.Duration) bool {
		key, _ := pool.keyFor(l.profile)
		return !isOutage(pool.probe(life, targetOf(l.profile, preset, key), timeout).Failure) && life.Err() == nil
	})
	return l
}

func (l *link) serves(profile Profile) bool {
	return l != nil && (l.given == profile || l.profile == profile.Normalized())
}

// call takes a call through the profile's limits, budget and breaker to the endpoint.
func (l *link) call(call Call) provider.Result {
	key, failure := l.pool.keyFor(l.profile)
	if failure != nil {
		return provider.Result{Failure: failure}
	}
	target, deadline := targetOf(l.profile, l.preset, key), time.Now().Add(call.Cap)
	result := l.attempt(target, call, deadline)
	if result.Failure == nil || !slices.Contains([]string{systemone.ExceedsBudget, systemone.InputTooLarge, systemone.Rejected}, result.Failure.Code) {
		return result
	}
	// The optional questions may be what was too much.
	required := slices.DeleteFunc(slices.Clone(call.Request.Questions), func(q systemone.Question) bool { return slices.Contains(call.Optional, q.Name) })
	if len(required) == 0 || len(required) == len(call.Request.Questions) {
		return result
	}
	call.Request.Questions = required
	return l.attempt(target, call, deadline)
}

// part is one request of a call, with the time that it may take once it is sent.
type part struct {
	request systemone.Request
	budget  time.Duration
}

// Each part of a split call carries its own copy of the state and media. These bound the copies
// that one call sends, and those that it holds at a time.
const (
	maxRepeatedBytes = 64 << 20
	maxBytesAtOnce   = 8 << 20
)

func repeatedBytes(request systemone.Request) int {
	bytes := len(request.State)
	for _, media := range request.Media() {
		bytes += len(media.Data)
	}
	return bytes
}

func (l *link) plan(call Call) ([]part, *systemone.Failure) {
	batches, failure := l.limits.Split(call.Request, call.Optional)
	if len(batches) > 1 && len(batches)*repeatedBytes(call.Request) > maxRepeatedBytes {
		return nil, systemone.Fail(systemone.InputTooLarge, fmt.Sprintf(
			"The questions need %d requests, and each repeats the state: over %d MiB in all. Send fewer questions or a smaller state.", len(batches), maxRepeatedBytes>>20))
	}
	parts := make([]part, len(batches))
	for i, questions := range batches {
		request := call.Request
		request.Questions = questions
		budget, expected := l.cost.budget(workOf(request), call.Cap, time.Now())
		if budget == 0 {
			return nil, systemone.Fail(systemone.ExceedsBudget, fmt.Sprintf(
				"At this model's measured speed the input would take about %.0f s, over the %s allowed, so it was not sent. Send less, or add a faster model to the room's cascade.",
				expected.Seconds(), call.Cap))
		}
		if len(batches) > 1 {
			budget = call.Cap // The server may take the parts one at a time.
		}
		parts[i] = part{request, budget}
	}
	return parts, failure
}

func (l *link) attempt(target provider.Target, call Call, deadline time.Time) provider.Result {
	parts, failure := l.plan(call)
	if failure != nil {
		return provider.Result{Failure: failure}
	}
	ticket, failure := l.circuit.admit()
	if failure != nil {
		return provider.Result{Failure: failure}
	}
	ctx, cancel := context.WithDeadline(l.pool.life, deadline)
	defer cancel()

	cold := target.Dialect.KeepAlive != "" && l.cost.idle(time.Now())
	result := l.sendOn(ctx, ticket, target, call, parts)
	if cold && result.Failure != nil && result.Failure.Code == systemone.TimedOut {
		result.Failure = l.circuit.warm()
	}
	return result
}

// sendOn reports even after a panic, since a circuit that is on trial waits for its one ticket.
func (l *link) sendOn(ctx context.Context, pass ticket, target provider.Target, call Call, parts []part) (result provider.Result) {
	result.Failure = systemone.Fail(systemone.Canceled, "The call was not finished.")
	defer func() { pass.report(result.Failure, workOf(call.Request).heavy()) }()
	if result = l.sendAll(ctx, target, call, parts, pass.tries); result.Failure == nil && allZero(result.Answers) {
		return l.confirmZeros(ctx, target, result)
	}
	return result
}

// sendAll sends the parts side by side and joins their answers in the order asked.
func (l *link) sendAll(ctx context.Context, target provider.Target, call Call, parts []part, tries int) provider.Result {
	if len(parts) == 1 {
		return l.send(ctx, target, call, parts[0], tries)
	}
	results := make([]provider.Result, len(parts))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, maxBytesAtOnce/max(1, repeatedBytes(call.Request))))
	for i, part := range parts {
		group.Go(crash.Caught(func() error {
			if results[i] = l.send(ctx, target, call, part, tries); results[i].Failure != nil {
				return results[i].Failure
			}
			return nil
		}))
	}
	err := group.Wait()
	crash.Resume(err)
	var joined provider.Result
	joined.Failure, _ = errors.AsType[*systemone.Failure](err)
	for _, result := range results {
		joined.Model, joined.Usage = cmp.Or(joined.Model, result.Model), joined.Usage.Plus(result.Usage)
		if joined.Failure == nil {
			joined.Answers = append(joined.Answers, result.Answers...)
		}
	}
	return joined
}

// send waits for a turn, and then sends one request.
func (l *link) send(ctx context.Context, target provider.Target, call Call, part part, tries int) provider.Result {
	queued, result := time.Now(), provider.Result{Failure: busy()}
	l.queue.inTurn(ctx, laneKey{call.Room, call.Background}, func() {
		squeezed := time.Since(queued) > call.Cap/2
		result = l.sendWithRetries(ctx, target, call, part, tries)
		switch timedOut := result.Failure != nil && result.Failure.Code == systemone.TimedOut; {
		case timedOut && squeezed:
			result.Failure = busy() // The queue used up the time, not the endpoint.
		case timedOut && part.budget < call.Cap:
			l.cost.forget() // The endpoint is slower than fitted: let the next call have the cap.
		}
	})
	return result
}

// sendWithRetries repeats a request after a transient failure, if its budget leaves the time.
func (l *link) sendWithRetries(ctx context.Context, target provider.Target, call Call, part part, tries int) provider.Result {
	ctx, cancel := context.WithTimeout(ctx, part.budget)
	defer cancel()
	deadline, _ := ctx.Deadline()

	pauses := backoff.ExponentialBackOff{InitialInterval: 100 * time.Millisecond, RandomizationFactor: 0.25, Multiplier: 2, MaxInterval: time.Second}
	for {
		start := time.Now()
		result := target.Send(ctx, l.pool.client, part.request, call.Optional)
		if result.Failure == nil {
			l.cost.record(workOf(part.request), time.Since(start), time.Now())
		}
		if tries--; !result.Transient || tries == 0 {
			return result
		}
		pause := cmp.Or(result.RetryAfter, pauses.NextBackOff())
		if pause >= time.Until(deadline) || !sleep(ctx, pause) || !l.queue.pace(ctx, call.Background) {
			return result
		}
	}
}

// allZero reports whether several yes/no questions all got exactly zero. Models that round do say
// that of harmless input, but so does a broken server, whose zeros would read as "no risk".
func allZero(answers systemone.Answers) bool {
	const suspicious = 3
	return len(answers) >= suspicious && !slices.ContainsFunc(answers, func(a systemone.Answer) bool { return a.Type != systemone.Noul || a.Noul != 0 })
}

// confirmZeros keeps a result of all zeros only if the model can also say yes.
func (l *link) confirmZeros(ctx context.Context, target provider.Target, result provider.Result) provider.Result {
	control := l.pool.probe(ctx, target, leastBudget)
	result.Usage = result.Usage.Plus(control.Usage)
	if control.Failure == nil && control.Answers[0].Noul == 0 {
		control.Failure = systemone.Fail(systemone.BadAnswer, "The model answers zero to everything, even to a question whose answer is yes. Load the model again, or update its server.")
	}
	if control.Failure != nil {
		result.Answers, result.Failure = nil, control.Failure
	}
	return result
}

func busy() *systemone.Failure {
	return systemone.Fail(systemone.Busy, "The profile's concurrency or rate limit left no turn in time. Raise them if the endpoint can take more, or add another profile to the room's cascade.")
}

// sleep waits for d and reports whether ctx lasted that long.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
