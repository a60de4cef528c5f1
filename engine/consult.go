package engine

import (
	"context"
	"slices"
	"strings"
	"sync"

	"usher/engine/decision"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
	"usher/engine/systemone/provider"
)

// consult gives each job its trails. The needed jobs move the request down the cascade; riders only listen.
func (r *run) consult(ctx context.Context, cascade endpoint.Cascade, needed, riders []*job) {
	var sharing []*job
	for _, j := range needed {
		if j.shares() {
			sharing = append(sharing, j)
			continue
		}
		j.Case.Consult(ctx, r.asker(cascade, j))
		slices.SortFunc(j.trails, func(a, b decision.Trail) int { return strings.Compare(a.Part, b.Part) })
	}
	if len(sharing) > 0 {
		r.asker(cascade, sharing[0]).share(ctx, sharing, riders)
	}
}

// asker sends requests down a room's cascade on behalf of one job.
type asker struct {
	pool    *endpoint.Pool
	cascade endpoint.Cascade
	call    endpoint.Call
	mu      sync.Mutex
	job     *job
}

func (r *run) asker(cascade endpoint.Cascade, j *job) *asker {
	setup := j.Case.Setup
	return &asker{pool: r.Pool, cascade: cascade, job: j, call: endpoint.Call{
		Room: r.in.Room.ID, Pack: setup.Pack.Ref(), Cap: setup.Kind.Cap, Background: j.stance != decision.Enforce,
	}}
}

func (a *asker) Limits() []provider.Limits {
	limits := make([]provider.Limits, len(a.cascade))
	for i, profile := range a.cascade {
		limits[i] = profile.Effective().Limits
	}
	return limits
}

func (a *asker) Ask(ctx context.Context, part string, request systemone.Request, settled func(systemone.Answers) bool) (systemone.Answers, *systemone.Failure) {
	call := a.call
	call.Request = request
	trail := decision.Trail{Part: part, Steps: a.pool.Cascade(ctx, a.cascade, call, settled)}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.job.trails = append(a.job.trails, trail)
	return trail.Last().Answers, trail.Last().Failure
}
