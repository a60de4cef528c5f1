package endpoint

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"usher/engine/provider"
)

// queue keeps a profile within its concurrency and rate. Awaited calls wait in line. Background
// calls never join the line: they take what it leaves, and at most half of the slots.
type queue struct {
	slots, backgroundSlots *semaphore.Weighted
	rate                   *rate.Limiter
}

// lookAgain is how long a background call waits between looks at a full queue.
const lookAgain = 10 * time.Millisecond

func newQueue(limits provider.Limits) *queue {
	q := &queue{
		slots:           semaphore.NewWeighted(int64(limits.Concurrency)),
		backgroundSlots: semaphore.NewWeighted(int64(max(1, limits.Concurrency/2))),
	}
	if limits.RequestsPerMinute > 0 {
		q.rate = rate.NewLimiter(rate.Limit(limits.RequestsPerMinute)/60, max(1, limits.RequestsPerMinute/60))
	}
	return q
}

// enter waits for the turn of one request, and reports whether it came before ctx ended.
func (q *queue) enter(ctx context.Context, background bool) (leave func(), admitted bool) {
	if !background {
		return func() { q.slots.Release(1) }, q.pace(ctx, false) && q.slots.Acquire(ctx, 1) == nil
	}
	if q.backgroundSlots.Acquire(ctx, 1) != nil {
		return nil, false
	}
	// TryAcquire fails while anybody waits, which is what puts awaited calls first.
	if !q.pace(ctx, true) || !poll(ctx, func() bool { return q.slots.TryAcquire(1) }) {
		q.backgroundSlots.Release(1)
		return nil, false
	}
	return func() { q.slots.Release(1); q.backgroundSlots.Release(1) }, true
}

// pace waits until the rate allows a request. Background calls leave half of a burst unspent.
func (q *queue) pace(ctx context.Context, background bool) bool {
	switch {
	case q.rate == nil:
		return true
	case background:
		return poll(ctx, func() bool { return q.rate.Tokens() >= float64(q.rate.Burst())/2 && q.rate.Allow() })
	}
	return q.rate.Wait(ctx) == nil
}

func poll(ctx context.Context, try func() bool) bool {
	for !try() {
		if !sleep(ctx, lookAgain) {
			return false
		}
	}
	return true
}
