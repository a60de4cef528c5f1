package engine

import (
	"context"
	"sync"
	"time"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/quota"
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

// admitShadows reserves a place before the record is written, so that the record can say if there was none.
func (e *Engine) admitShadows(in *kind.Input, p *plan) {
	if len(p.late) == 0 {
		return
	}
	state := decision.ShadowQueued
	if e.Strained != nil && e.Strained() || !e.shadows.admit(in) {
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
	// The reply is built from the originals meanwhile.
	late := make([]*job, len(p.late))
	for i, j := range p.late {
		late[i] = new(*j)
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
		e.record(e.shadows.ctx, in, late, e.Log.AppendScores)
	}()
}
