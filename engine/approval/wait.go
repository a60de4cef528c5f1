package approval

import (
	"context"
	"sync"
	"time"

	"github.com/google/uuid"

	"usher/engine/access"
	"usher/engine/support/notice"
)

// MaxWait is the longest poll. Proxies commonly end a silent request soon after.
const MaxWait = time.Minute

// Wait is Get, but holds an open approval for up to wait, until its status changes.
func (s *Service) Wait(ctx context.Context, p access.Principal, id string, wait time.Duration) (*Approval, error) {
	// Watching before the first read leaves no gap in which a change could be missed.
	parsed, _ := uuid.Parse(id)
	changed, leave := s.waiters.watch(parsed.String())
	defer leave()
	first, err := s.find(ctx, p, id)
	if err != nil {
		return nil, err
	}
	a, over := first, wait <= 0
	timeout := time.After(min(wait, MaxWait, time.Until(a.ExpiresAt)))
	for !over && a.Status.Open() && a.Status == first.Status {
		select {
		case <-changed:
		case <-timeout:
			over = true
		case <-ctx.Done():
			// A server that is shutting down ends its polls this way, and the caller polls again.
			return a, nil
		}
		if a, err = s.find(ctx, p, id); err != nil {
			return nil, err
		}
	}
	return s.withCall(ctx, p, a)
}

// waiters are the polls on this replica, by the ID of their approval.
type waiters struct {
	mu   sync.Mutex
	byID map[string]map[chan struct{}]bool
}

func (w *waiters) watch(id string) (changed chan struct{}, leave func()) {
	changed = make(chan struct{}, 1)
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byID[id] == nil {
		w.byID[id] = map[chan struct{}]bool{}
	}
	w.byID[id][changed] = true
	return changed, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		if delete(w.byID[id], changed); len(w.byID[id]) == 0 {
			delete(w.byID, id)
		}
	}
}

func (w *waiters) wake(_ context.Context, n notice.Notice) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	for id, polls := range w.byID {
		if n.ID != id && n.ID != notice.Everything {
			continue
		}
		for changed := range polls {
			select {
			case changed <- struct{}{}:
			default:
			}
		}
	}
	return nil
}
