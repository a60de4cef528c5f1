package chat

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"usher/engine/support/notice"
	"usher/engine/support/timely"
)

// MarkTopic is the topic of notices whose ID is a changed Mark, as JSON.
const MarkTopic = "chat_marks"

// MarkID names something that a room's conversation remembers for a while.
type MarkID struct {
	RoomKey int64  `json:"roomKey" db:"room_key"`
	Name    string `json:"name" db:"name"`
}

// Mark is a MarkID with the time at which it runs out. A released mark has the zero time.
type Mark struct {
	MarkID
	Until time.Time `json:"until" db:"until"`
}

// MarkStore keeps marks for all replicas, and sends a notice of each change.
type MarkStore interface {
	notice.Source
	// ClaimMark sets a mark to last for span, unless it has been claimed limit times since it last
	// ran out. It then returns nil.
	ClaimMark(ctx context.Context, id MarkID, limit int, span time.Duration) (*Mark, error)
	ReleaseMark(ctx context.Context, id MarkID) error
	// Marks returns those that have not run out.
	Marks(ctx context.Context) ([]Mark, error)
}

// marks mirrors the store, so that only a message that changes a mark reaches the database.
// The mirror can lag, which is why a claim is always settled by the store.
type marks struct {
	store MarkStore
	mu    sync.RWMutex
	until map[MarkID]time.Time
}

func openMarks(ctx context.Context, store MarkStore) (*marks, error) {
	m := &marks{store: store}
	store.Subscribe(MarkTopic, m.hear)
	return m, m.reload(ctx)
}

func (m *marks) hear(ctx context.Context, n notice.Notice) error {
	if n.ID == notice.Everything {
		return m.reload(ctx)
	}
	var mark Mark
	if err := json.Unmarshal([]byte(n.ID), &mark); err != nil {
		return err
	}
	m.set(mark)
	return nil
}

func (m *marks) reload(ctx context.Context) error {
	live, err := m.store.Marks(ctx)
	if err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.until = make(map[MarkID]time.Time, len(live))
	for _, mark := range live {
		m.until[mark.MarkID] = mark.Until
	}
	return nil
}

func (m *marks) set(mark Mark) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.until[mark.MarkID] = mark.Until
}

func (m *marks) live(id MarkID) bool {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return time.Now().Before(m.until[id])
}

func (m *marks) claim(ctx context.Context, id MarkID, limit int, span time.Duration) (bool, error) {
	mark, err := timely.Get(ctx, storeTimeout, func(ctx context.Context) (*Mark, error) { return m.store.ClaimMark(ctx, id, limit, span) })
	if err != nil {
		slog.ErrorContext(ctx, "conversation mark not stored", "mark", id.Name, "error", err)
		return false, err
	}
	if mark != nil {
		m.set(*mark)
	}
	return mark != nil, nil
}

// release ends a mark early. If that fails the mark stays, which errs towards caution.
func (m *marks) release(ctx context.Context, id MarkID) {
	if !m.live(id) {
		return
	}
	if err := timely.Do(ctx, storeTimeout, func(ctx context.Context) error { return m.store.ReleaseMark(ctx, id) }); err != nil {
		slog.ErrorContext(ctx, "conversation mark not released", "mark", id.Name, "error", err)
		return
	}
	m.set(Mark{MarkID: id})
}

// keep sets a mark that nobody competes for. If it cannot be stored, this replica still remembers it.
func (m *marks) keep(ctx context.Context, id MarkID, span time.Duration) {
	if won, _ := m.claim(ctx, id, 1, span); !won {
		m.set(Mark{id, time.Now().Add(span)})
	}
}
