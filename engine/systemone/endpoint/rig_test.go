package endpoint_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"usher/engine/sim"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

// rig is a pool and a scripted endpoint joined by in-memory connections. Its clock is synctest's,
// so every duration that a test reads is exact however busy the machine is.
type rig struct {
	*testing.T
	*sim.Server
	pool    *endpoint.Pool
	profile endpoint.Profile
	// down refuses connections, and before may answer a request in the endpoint's place.
	down   atomic.Bool
	before atomic.Pointer[func(http.ResponseWriter, *http.Request) bool]
	serial atomic.Int64

	mu   sync.Mutex
	seen []endpoint.Observation
	// afterStep, if set, runs as each step ends.
	afterStep func()
}

type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, open := <-l; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (l pipeListener) Close() error { close(l); return nil }
func (pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

func withRig(t *testing.T, script sim.Script, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{T: t, Server: sim.New(script), profile: endpoint.Profile{Name: "local", BaseURL: "http://model.test", Model: "any"}}
		listener := make(pipeListener, 1024)
		server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			if before := r.before.Load(); before == nil || !(*before)(w, request) {
				r.ServeHTTP(w, request)
			}
		})}
		go func() { _ = server.Serve(listener) }()
		r.pool = endpoint.NewPool(endpoint.Options{Observe: func(o endpoint.Observation) {
			r.mu.Lock()
			defer r.mu.Unlock()
			if r.seen = append(r.seen, o); r.afterStep != nil {
				r.afterStep()
			}
		}})
		r.pool.UseTransport(&http.Transport{DisableKeepAlives: true, DialContext: func(context.Context, string, string) (net.Conn, error) {
			if r.down.Load() {
				return nil, &net.OpError{Op: "dial", Err: net.ErrClosed}
			}
			client, accepted := net.Pipe()
			listener <- accepted
			return client, nil
		}})
		defer func() {
			r.pool.Close()
			synctest.Wait()
			_ = server.Close()
			time.Sleep(time.Second)
		}()
		test(r)
	})
}

func (r *rig) intercept(before func(http.ResponseWriter, *http.Request) bool) {
	r.before.Store(&before)
}

func nouls(n int) (questions systemone.Questions) {
	for i := range n {
		questions = append(questions, systemone.Question{Name: fmt.Sprint("q", i), Type: systemone.Noul, Instructions: systemone.Text("Is it so?")})
	}
	return questions
}

// call is a call that no earlier one equals, with about that many characters of state.
func (r *rig) call(characters int) endpoint.Call {
	state := fmt.Sprint(r.serial.Add(1), strings.Repeat("word ", characters/5))
	return endpoint.Call{Room: "team", Pack: "gate@1", Request: systemone.Request{State: systemone.Text(state), Questions: nouls(3)}}
}

func (r *rig) ask(call endpoint.Call) endpoint.Step { return r.pool.Ask(r.Context(), r.profile, call) }

// want checks a step's failure, where "" is success.
func (r *rig) want(step endpoint.Step, code string) endpoint.Step {
	r.Helper()
	got := ""
	if step.Failure != nil {
		got = step.Failure.Code
	}
	if got != code || (got == "") == (len(step.Answers) == 0) {
		r.Fatalf("the step has the failure %q (%v) and %d answers, want %q", got, step.Failure, len(step.Answers), code)
	}
	return step
}

func (r *rig) wantTook(step endpoint.Step, least, most time.Duration) {
	r.Helper()
	if took := time.Duration(step.LatencyMs * float64(time.Millisecond)); took < least || took > most {
		r.Errorf("the step took %v of simulated time, want %v to %v", took, least, most)
	}
}

func (r *rig) wantRequests(want int) {
	r.Helper()
	if got := r.Requests(); got != want {
		r.Errorf("the endpoint got %d requests, want %d", got, want)
	}
}

func (r *rig) wantState(want endpoint.State) {
	r.Helper()
	if got := r.pool.Health(r.profile).State; got != want {
		r.Errorf("the profile is %s, want %s", got, want)
	}
}

// fit makes enough calls, of the given sizes in turn, for a budget to be fitted.
func (r *rig) fit(sizes ...int) {
	r.Helper()
	for i := range 6 {
		r.want(r.ask(r.call(sizes[i%len(sizes)])), "")
	}
}

// later starts a call, lets it get as far as it can, and returns the way to wait for it.
func (r *rig) later(call endpoint.Call) func() endpoint.Step {
	done := make(chan endpoint.Step, 1)
	go func() { done <- r.ask(call) }()
	synctest.Wait()
	return func() endpoint.Step { return <-done }
}
