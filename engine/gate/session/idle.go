package session

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	touchEvery = 2 * time.Second
	// maxUsed bounds the memory held between two writes. A session left out is noted on its next call.
	maxUsed = 50_000
)

// usedSet gathers the sessions in use, so that a decision never waits for that to be written.
type usedSet struct {
	mu   sync.Mutex
	keys map[Key]struct{}
}

// Touch notes that a session is in use.
func (l *Ledger) Touch(key Key) {
	l.used.mu.Lock()
	defer l.used.mu.Unlock()
	if l.used.keys == nil {
		l.used.keys = map[Key]struct{}{}
	}
	if len(l.used.keys) < maxUsed {
		l.used.keys[key] = struct{}{}
	}
}

// Run writes down which sessions are in use, and the marks that failed before, until ctx ends.
func (l *Ledger) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(touchEvery):
			if err := l.writeUsed(ctx); err != nil && ctx.Err() == nil {
				slog.WarnContext(ctx, "sessions in use not noted; trying again", "error", err)
			}
			l.writeUnsaved(ctx)
		}
	}
}

func (l *Ledger) writeUnsaved(ctx context.Context) {
	for key, source := range l.unsaved.All() {
		if l.add(ctx, key, Entry{Untrusted: source}) == nil {
			l.unsaved.Invalidate(key)
		}
	}
}

func (l *Ledger) writeUsed(ctx context.Context) error {
	l.used.mu.Lock()
	used := l.used.keys
	l.used.keys = nil
	l.used.mu.Unlock()
	if len(used) == 0 {
		return nil
	}
	err := l.store.TouchSessions(ctx, slices.Collect(maps.Keys(used)))
	if err != nil {
		for key := range used {
			l.Touch(key)
		}
	}
	return err
}

// ForgetIdle drops the sessions that nobody has used for idleLimit, with their taint.
func (l *Ledger) ForgetIdle(ctx context.Context) error {
	if err := l.writeUsed(ctx); err != nil {
		return err
	}
	defer l.states.InvalidateAll()
	return l.store.ForgetSessions(ctx, idleLimit)
}
