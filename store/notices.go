package store

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"

	"usher/engine/support/notice"
)

const (
	noticeChannel = "usher"
	// A connection that died without a word is found by the next ping.
	listenerPing  = 5 * time.Second
	listenerRetry = 200 * time.Millisecond
)

type subscribers struct {
	mu      sync.Mutex
	byTopic map[string][]notice.Handler
}

// Subscribe implements notice.Source. Notices flow while Listen runs.
func (s *Store) Subscribe(topic string, handle notice.Handler) {
	s.subscribers.mu.Lock()
	defer s.subscribers.mu.Unlock()
	if s.subscribers.byTopic == nil {
		s.subscribers.byTopic = map[string][]notice.Handler{}
	}
	s.subscribers.byTopic[topic] = append(s.subscribers.byTopic[topic], handle)
}

// notify announces a change to every replica, if and when q's transaction commits.
func (s *Store) notify(ctx context.Context, q sqlx.ExecerContext, topic, id string) error {
	return notifyFrom(ctx, q, s.replica, topic, id)
}

// notifyFrom is notify in the name of a replica. With none, every replica takes the change for another's.
func notifyFrom(ctx context.Context, q sqlx.ExecerContext, replica, topic, id string) error {
	_, err := q.ExecContext(ctx, `SELECT pg_notify($1, $2)`, noticeChannel, replica+" "+topic+" "+id)
	return failed("announce a change to "+topic, err)
}

// execAndNotify runs one statement and announces it.
func (s *Store) execAndNotify(ctx context.Context, topic, id, query string, args ...any) error {
	return s.inTx(ctx, func(tx *sqlx.Tx) error {
		if _, err := tx.ExecContext(ctx, query, args...); err != nil {
			return fmt.Errorf("change %s: %w", topic, err)
		}
		return s.notify(ctx, tx, topic, id)
	})
}

// Listen delivers notices to subscribers until ctx ends, and reconnects by itself.
func (s *Store) Listen(ctx context.Context) {
	listener := pq.NewListener(s.url, listenerRetry, 2*listenerRetry, nil)
	// Closing the listener is also what ends a Listen or a Ping that waits for the database.
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	if err := listener.Listen(noticeChannel); err != nil {
		if ctx.Err() == nil {
			slog.ErrorContext(ctx, "not listening for other replicas' changes", "error", err)
		}
		return
	}
	go keepAlive(ctx, listener)
	catchUp := time.After(0)
	for {
		var err error
		select {
		case <-ctx.Done():
			return
		case <-catchUp:
			err = s.subscribers.everything(ctx)
		case n := <-listener.Notify:
			if n == nil {
				catchUp = time.After(0)
				continue
			}
			replica, rest, _ := strings.Cut(n.Extra, " ")
			topic, id, _ := strings.Cut(rest, " ")
			err = s.subscribers.deliver(ctx, topic, notice.Notice{ID: id, Local: replica == s.replica})
		}
		if err != nil && ctx.Err() == nil {
			slog.WarnContext(ctx, "change not applied; trying again", "error", err)
			catchUp = time.After(listenerRetry)
		}
	}
}

func keepAlive(ctx context.Context, listener *pq.Listener) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(listenerPing):
			// A failed ping makes the listener reconnect, which is all that could be done about it.
			_ = listener.Ping()
		}
	}
}

func (s *subscribers) deliver(ctx context.Context, topic string, n notice.Notice) error {
	s.mu.Lock()
	handlers := s.byTopic[topic]
	s.mu.Unlock()
	for _, handle := range handlers {
		if err := handle(ctx, n); err != nil {
			return err
		}
	}
	return nil
}

func (s *subscribers) everything(ctx context.Context) error {
	s.mu.Lock()
	topics := slices.Sorted(maps.Keys(s.byTopic))
	s.mu.Unlock()
	for _, topic := range topics {
		if err := s.deliver(ctx, topic, notice.Notice{ID: notice.Everything}); err != nil {
			return err
		}
	}
	return nil
}
