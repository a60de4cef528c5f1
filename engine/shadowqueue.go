package engine

import (
	"context"
	"sync"

	"usher/engine/kind"
	"usher/engine/support/quota"
)

const (
	// shadowBytes bounds the memory that waiting shadow calls hold.
	shadowBytes = 24 << 20
	// shadowOverhead stands for a call's goroutine, facts and request beside its input.
	shadowOverhead = 24 << 10
)

// shadowQueue admits shadow calls while there is memory for them, and sheds the rest.
type shadowQueue struct {
	ctx      context.Context
	abandon  context.CancelFunc
	running  sync.WaitGroup
	strained func() bool
	memory   *quota.Quota

	mu     sync.Mutex
	closed bool
}

func newShadowQueue(strained func() bool) *shadowQueue {
	q := &shadowQueue{memory: quota.New(shadowBytes), strained: strained}
	q.ctx, q.abandon = context.WithCancel(context.Background())
	return q
}

func weigh(in *kind.Input) int { return 2*len(in.Body) + shadowOverhead }

func (q *shadowQueue) admit(in *kind.Input) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed || q.strained() || !q.memory.Take(in.Room.ID, weigh(in)) {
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
