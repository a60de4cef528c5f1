package endpoint

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/sony/gobreaker/v2"

	"usher/engine/systemone"
)

const (
	failuresToOpen = 5
	timeoutsToOpen = 3
	openFor        = time.Second
	triesPerCall   = 3
	// cheapFailure is a failure so quick that the breaker would save nothing by skipping the call.
	cheapFailure = 5 * time.Millisecond
	// watchFor is how long after the last refused call a hanging endpoint is still probed.
	watchFor    = time.Minute
	loadTimeout = 2 * time.Minute
)

// errNoEvidence marks a call that says nothing about whether the endpoint is up.
var errNoEvidence = errors.New("no evidence")

// circuit stops calls to an endpoint that is down or loading. One that fails quickly is tried again
// with a real call. One that hangs is probed in the background, so no decision waits for the trial.
type circuit struct {
	life context.Context
	// isUp probes the endpoint.
	isUp func(timeout time.Duration) bool

	mu      sync.Mutex
	breaker *gobreaker.TwoStepCircuitBreaker[struct{}]
	// last is how the latest call went, and outage the latest failure that counted.
	last, outage     *systemone.Failure
	lastAt, wantedAt time.Time
	probing, loading bool
}

func newCircuit(life context.Context, isUp func(time.Duration) bool) *circuit {
	c := &circuit{life: life, isUp: isUp}
	c.breaker = c.newBreaker()
	return c
}

func (c *circuit) newBreaker() *gobreaker.TwoStepCircuitBreaker[struct{}] {
	return gobreaker.NewTwoStepCircuitBreaker[struct{}](gobreaker.Settings{
		Timeout:    openFor,
		IsExcluded: func(err error) bool { return errors.Is(err, errNoEvidence) },
		ReadyToTrip: func(counts gobreaker.Counts) bool { // It runs inside report, which holds mu.
			return counts.ConsecutiveFailures >= failuresToOpen || (counts.ConsecutiveFailures >= timeoutsToOpen && c.outage.Code == systemone.TimedOut)
		},
	})
}

// isOutage reports whether a failure shows the endpoint to be down, whatever it was asked.
func isOutage(failure *systemone.Failure) bool {
	if failure == nil {
		return false
	}
	switch failure.Code {
	case systemone.Unreachable, systemone.UnknownHost, systemone.TLSFailed, systemone.ConnectionLost,
		systemone.TimedOut, systemone.Overloaded, systemone.ServerError:
		return true
	}
	return false
}

// ofTheEndpoint is what a failure says about the endpoint's health. Every room that uses it
// may read that, so it leaves out what belongs to one request, such as the name of a question.
func ofTheEndpoint(failure *systemone.Failure) *systemone.Failure {
	switch {
	case failure == nil, failure.Code == systemone.Refused, failure.Code == systemone.InputTooLarge:
		return nil
	case failure.NamesQuestion:
		return systemone.Fail(failure.Code, "The model's latest reply lacked a usable answer. Check that it is a decision model and its server is up to date.")
	}
	return failure
}

// ticket lets one call through. Its holder must report how the call went.
type ticket struct {
	circuit *circuit
	issued  time.Time
	done    func(error)
	// tries is how often each request may be sent.
	tries int
}

func (c *circuit) admit() (ticket, *systemone.Failure) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.wantedAt = time.Now()
	if c.loading {
		return ticket{}, loading()
	}
	if !c.probing {
		if done, err := c.breaker.Allow(); err == nil {
			pass := ticket{circuit: c, issued: c.wantedAt, done: done, tries: triesPerCall}
			if c.breaker.State() == gobreaker.StateHalfOpen {
				pass.tries = 1
			}
			return pass, nil
		}
	}
	return ticket{}, systemone.Fail(systemone.CircuitOpen, "Calls to this model are paused after repeated failures, and resume as soon as it answers. "+c.outage.Message)
}

// report takes the outcome of a call. A heavy input may fail on a healthy endpoint, so its failure
// is not held against it.
func (t ticket) report(failure *systemone.Failure, heavy bool) {
	c := t.circuit
	c.mu.Lock()
	defer c.mu.Unlock()
	if failure != nil && (failure.Code == systemone.Busy || failure.Code == systemone.Canceled) {
		t.done(errNoEvidence)
		return
	}
	c.last, c.lastAt = ofTheEndpoint(failure), time.Now()
	switch {
	case !isOutage(failure), failure.Code == systemone.Unreachable && time.Since(t.issued) < cheapFailure:
		t.done(nil)
	case heavy:
		t.done(errNoEvidence)
	default:
		c.outage = failure
		t.done(failure)
		slow := failure.Code == systemone.TimedOut || time.Since(t.issued) > openFor
		if slow && c.breaker.State() == gobreaker.StateOpen && !c.probing {
			c.probing = true
			go c.watch(c.breaker)
		}
	}
}

// watch probes until the endpoint is up, somebody else finds it up, or nobody wants it any more.
func (c *circuit) watch(opened *gobreaker.TwoStepCircuitBreaker[struct{}]) {
	for round := 1; sleep(c.life, openFor/2); round++ {
		c.mu.Lock()
		superseded, wanted := c.breaker != opened, time.Since(c.wantedAt) < watchFor
		if !superseded {
			c.probing = wanted
		}
		c.mu.Unlock()
		if superseded || !wanted {
			return
		}
		timeout := leastBudget // Short probes notice a restart early; a long one notices a slow server.
		if round%4 == 0 {
			timeout = DefaultCap
		}
		if c.isUp(timeout) {
			c.recovered()
			return
		}
	}
}

// warm keeps a request open for as long as a cold model needs, since a server abandons the load
// when its client leaves. It returns the failure of the call that found the model cold.
func (c *circuit) warm() *systemone.Failure {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.loading {
		c.loading = true
		go func() {
			if c.isUp(loadTimeout) {
				c.recovered()
			}
			c.mu.Lock()
			defer c.mu.Unlock()
			c.loading = false
		}()
	}
	return loading()
}

// recovered lets calls through again.
func (c *circuit) recovered() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.breaker, c.last, c.lastAt, c.probing, c.loading = c.newBreaker(), nil, time.Now(), false, false
}

func loading() *systemone.Failure {
	return systemone.Fail(systemone.Loading, "The model is loading, which can take a minute. Usher is warming it in the background: try again shortly.")
}
