// Package quota shares a bounded amount of memory between rooms.
package quota

import "sync"

// Quota lets a room hold no more than is left for the others. One room alone can take
// half, two a third each, and so on, so that a newcomer always finds a place.
type Quota struct {
	capacity int

	mu     sync.Mutex
	held   int
	byRoom map[string]int
}

// New returns a quota of so many bytes.
func New(capacity int) *Quota {
	return &Quota{capacity: capacity, byRoom: map[string]int{}}
}

// Take reserves bytes for a room, or reports false. A room's only piece of work may have all that is free.
func (q *Quota) Take(room string, bytes int) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	left := q.capacity - q.held - bytes
	if own := q.byRoom[room]; left < 0 || own > 0 && own+bytes > left {
		return false
	}
	q.held += bytes
	q.byRoom[room] += bytes
	return true
}

// Return gives back what Take reserved.
func (q *Quota) Return(room string, bytes int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.held -= bytes
	if q.byRoom[room] -= bytes; q.byRoom[room] == 0 {
		delete(q.byRoom, room)
	}
}

// Strained reports whether enough is held that a single busy room would soon be refused.
func (q *Quota) Strained() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.held > q.capacity/3
}
