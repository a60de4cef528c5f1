package endpoint

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"usher/engine/systemone/provider"
)

// queue keeps a profile within its concurrency and rate. Awaited calls wait in line. Background
// calls never join the line: they take what it leaves, and at most half of the slots. A room holds
// no more places than there are slots, so another room's call waits one round at most.
type queue struct {
	slots, backgroundSlots    *semaphore.Weighted
	capacity, backgroundShare int64
	rate                      *rate.Limiter

	mu    sync.Mutex
	lanes map[laneKey]*lane
}

// lane is one room's way into the queue. It exists while calls are in it.
type lane struct {
	places *semaphore.Weighted
	calls  int
}

type laneKey struct {
	room       string
	background bool
}

// lookAgain is how long a background call waits between looks at a full queue.
const lookAgain = 10 * time.Millisecond

func newQueue(limits provider.Limits) *queue {
	q := &queue{capacity: int64(limits.Concurrency), backgroundShare: int64(max(1, limits.Concurrency/2)), lanes: map[laneKey]*lane{}}
	q.slots, q.backgroundSlots = semaphore.NewWeighted(q.capacity), semaphore.NewWeighted(q.backgroundShare)
	if limits.RequestsPerMinute > 0 {
		q.rate = rate.NewLimiter(rate.Limit(limits.RequestsPerMinute)/60, max(1, limits.RequestsPerMinute/60))
	}
	return q
}

// inTurn runs work when its turn comes, unless ctx ends first.
func (q *queue) inTurn(ctx context.Context, key laneKey, work func()) {
	places := q.join(key)
	defer q.leave(key)
	holding(ctx, places, func() {
		if !key.background {
			if q.pace(ctx, false) {
				holding(ctx, q.slots, work)
			}
			return
		}
		holding(ctx, q.backgroundSlots, func() {
			// TryAcquire fails while anybody waits, which is what puts awaited calls first.
			if q.pace(ctx, true) && poll(ctx, func() bool { return q.slots.TryAcquire(1) }) {
				defer q.slots.Release(1)
				work()
			}
		})
	})
}

func holding(ctx context.Context, slots *semaphore.Weighted, work func()) {
	if slots.Acquire(ctx, 1) == nil {
		defer slots.Release(1)
		work()
	}
}

func (q *queue) join(key laneKey) *semaphore.Weighted {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.lanes[key] == nil {
		places := q.capacity
		if key.background {
			places = q.backgroundShare
		}
		q.lanes[key] = &lane{places: semaphore.NewWeighted(places)}
	}
	q.lanes[key].calls++
	return q.lanes[key].places
}

func (q *queue) leave(key laneKey) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.lanes[key].calls--; q.lanes[key].calls == 0 {
		delete(q.lanes, key)
	}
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
