package engine

import (
	"context"
	"slices"
	"sync"
	"time"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/support/quota"
	"usher/engine/systemone/endpoint"
)

const (
	// shadowBytes bounds the memory that waiting shadow calls hold.
	shadowBytes = 24 << 20
	// shadowOverhead stands for a call's goroutine, facts and request beside its input.
	shadowOverhead = 24 << 10
	// shadowTimeout covers the wait for the endpoint as well as the call.
	shadowTimeout = 2 * time.Minute
)

// shadowQueue admits shadow calls while there is memory for them, and sheds the rest.
type shadowQueue struct {
	ctx     context.Context
	abandon context.CancelFunc
	running sync.WaitGroup
	memory  *quota.Quota

	mu     sync.Mutex
	closed bool
}

func newShadowQueue() *shadowQueue {
	q := &shadowQueue{memory: quota.New(shadowBytes)}
	q.ctx, q.abandon = context.WithCancel(context.Background())
	return q
}

func weigh(in *kind.Input) int { return 2*len(in.Body) + shadowOverhead }

func (q *shadowQueue) admit(in *kind.Input) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed || !q.memory.Take(in.Room.ID, weigh(in)) {
		return false
	}
	q.running.Add(1)
	return true
}

func (q *shadowQueue) release(in *kind.Input) {
	q.memory.Return(in.Room.ID, weigh(in))
	q.running.Done()
}

func (q *shadowQueue) close(ctx context.Context) {
	q.mu.Lock()
	q.closed = true
	q.mu.Unlock()
	defer context.AfterFunc(ctx, q.abandon)()
	q.running.Wait()
	q.abandon()
}

func (e *Engine) admitShadow(in *kind.Input) bool {
	return (e.Strained == nil || !e.Strained()) && e.shadows.admit(in)
}

// admitShadows reserves a place before the record is written, so that the record can say if there was none.
func (e *Engine) admitShadows(in *kind.Input, p *plan) {
	if len(p.late) == 0 {
		return
	}
	state := decision.ShadowQueued
	if !e.admitShadow(in) {
		state = decision.ShadowShed
	}
	for _, j := range p.late {
		j.Record.Shadow = state
	}
	if state == decision.ShadowShed {
		p.late = nil
	}
}

// scoreLater asks the late jobs' questions off the caller's time, and appends their scores to the log.
func (e *Engine) scoreLater(in *kind.Input, p plan, recorded bool) {
	if len(p.late) == 0 {
		return
	}
	if !recorded {
		e.shadows.release(in)
		return
	}
	e.scoreApart(in, p.late, nil, e.Log.AppendScores)
}

// challenge has the room's challenger answer, off the caller's time, what the room's own models were asked.
func (e *Engine) challenge(in *kind.Input, p plan) {
	if in.Room.Decisions.Challenger == "" {
		return
	}
	challenger, ok := e.Directory.Profile(in.Room.Decisions.Challenger)
	if !ok || challenger.NoTrain || e.Directory.NoTrain(in.Room) {
		return
	}
	// A case that consults in several requests builds its reply from them, so it cannot be asked twice.
	asked := slices.DeleteFunc(slices.Concat(p.awaited, p.riders, p.late), func(j *job) bool {
		return j.Case.Consult != nil || len(j.Case.Setup.Pack.Questions) == 0
	})
	if len(asked) > 0 && e.admitShadow(in) {
		e.scoreApart(in, asked, []endpoint.Profile{challenger}, e.Log.AppendChallenges)
	}
}

// scoreApart scores jobs that were admitted to the queue, and writes their scores. It works on copies, since the reply is being built from the originals.
func (e *Engine) scoreApart(in *kind.Input, jobs []*job, profiles []endpoint.Profile, write func(context.Context, ...*decision.Record) error) {
	late := make([]*job, len(jobs))
	for i, j := range jobs {
		late[i] = &job{Draft: j.Draft, stance: decision.Shadow, profiles: profiles}
		late[i].Record = new(*j.Record)
	}
	go func() {
		defer e.shadows.release(in)
		asking, cancel := context.WithTimeout(e.shadows.ctx, shadowTimeout)
		defer cancel()
		e.consult(asking, in, late, nil)
		for _, j := range late {
			j.score()
		}
		e.record(e.shadows.ctx, in, late, write)
	}()
}
