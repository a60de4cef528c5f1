// Package trial runs requests through the real pipeline as dry runs, which record and change
// nothing: a pack's cases against several profiles, and whatever is typed in the playground.
package trial

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"

	"usher/engine"
	"usher/engine/calibrate"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

// Request is one request to try.
type Request struct {
	Room      *room.Room
	Setup     *kind.Setup
	Requester string
	Body      []byte
	// Profile, if given, is asked in place of the room's cascade.
	Profile string
}

// Result is a decision that was not recorded, with what the model was asked.
type Result struct {
	engine.Decided
	// asked has each request by its part.
	asked map[string]systemone.Request
}

// Run decides a request as enforce would. An error means that the request was at fault.
func Run(ctx context.Context, e *engine.Engine, request Request) (*Result, error) {
	if request.Profile != "" {
		if err := checkProfiles(e, "profile", request.Profile); err != nil {
			return nil, err
		}
	}
	in, c, err := request.prepare(ctx)
	if err != nil {
		return nil, err
	}
	w := watch(c)
	return &Result{Decided: e.Run(ctx, in, c)[0], asked: w.asked}, nil
}

func checkProfiles(e *engine.Engine, field string, names ...string) error {
	for _, name := range names {
		if _, ok := e.Directory.Profile(name); !ok {
			return fault.Field(field, "There is no profile %q. Add it under Connections, or with PUT /profiles/:name.", name)
		}
	}
	return nil
}

func (r Request) prepare(ctx context.Context) (*kind.Input, *kind.Case, error) {
	place := *r.Room
	if r.Profile != "" {
		place.Profiles = []string{r.Profile}
	}
	in, err := kind.NewInput(&place, r.Requester, r.Body)
	if err != nil {
		return nil, nil, err
	}
	in.DryRun = true
	c, err := r.Setup.Kind.Prepare(ctx, in, calibrate.Enforced(r.Setup))
	return in, c, err
}

// Steps lists what each profile made of each request.
func (r *Result) Steps() (steps []endpoint.Step) {
	if r.Record.Score != nil {
		for _, trail := range r.Record.Score.Trails {
			steps = append(steps, trail.Steps...)
		}
	}
	return steps
}

// Simulated reports whether an answer came from the scripted endpoint.
func (r *Result) Simulated() bool { return slices.ContainsFunc(r.Steps(), endpoint.Step.Simulated) }

// watcher notes the requests of one case on their way to the model.
type watcher struct {
	kind.Asker
	mu    sync.Mutex
	asked map[string]systemone.Request
}

func watch(c *kind.Case) *watcher {
	w := &watcher{asked: map[string]systemone.Request{}}
	if build := c.Request; build != nil {
		c.Request = func() (systemone.Request, error) {
			request, err := build()
			w.note("", request)
			return request, err
		}
	}
	if consult := c.Consult; consult != nil {
		c.Consult = func(ctx context.Context, asker kind.Asker) {
			w.Asker = asker
			consult(ctx, w)
		}
	}
	return w
}

func (w *watcher) Ask(ctx context.Context, part string, request systemone.Request, settled func(systemone.Answers) bool) (systemone.Answers, *systemone.Failure) {
	w.note(part, request)
	return w.Asker.Ask(ctx, part, request, settled)
}

func (w *watcher) note(part string, request systemone.Request) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.asked[part] = request
}

// scratchRoom has no sessions or settings. No real room can have its ID, and since answers
// are cached by room, none that it gets comes from the cache.
func scratchRoom() *room.Room { return &room.Room{ID: "trial " + rand.Text()} }
