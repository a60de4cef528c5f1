package session

import (
	"context"
	"encoding/base64"
	"strconv"
	"strings"
	"time"

	"usher/engine/decision"
	"usher/engine/fault"
)

const (
	pageSize = 50
	// maxReasonLength is the longest reason for clearing a session.
	maxReasonLength = 500
	maxIDLength     = 512
)

// List returns the page of a room's sessions that follows cursor, which is empty for the first.
func (l *Ledger) List(ctx context.Context, roomKey int64, taintedOnly bool, cursor string) (Page, error) {
	after, err := parseCursor(cursor)
	if err != nil {
		return Page{}, err
	}
	if err := l.writeUsed(ctx); err != nil {
		return Page{}, err
	}
	sessions, err := l.store.Sessions(ctx, roomKey, Query{TaintedOnly: taintedOnly, After: after, Limit: pageSize + 1})
	if len(sessions) <= pageSize {
		return Page{Sessions: sessions}, err
	}
	last := sessions[pageSize-1]
	next := base64.RawURLEncoding.EncodeToString([]byte(strconv.FormatInt(last.LastSeenAt.UnixMicro(), 10) + " " + last.ID))
	return Page{Sessions: sessions[:pageSize], NextCursor: decision.Text(next)}, nil
}

func parseCursor(cursor string) (*Session, error) {
	if cursor == "" {
		return nil, nil //nolint:nilnil // The first page follows no session.
	}
	text, _ := base64.RawURLEncoding.DecodeString(cursor)
	at, id, _ := strings.Cut(string(text), " ")
	micros, err := strconv.ParseUint(at, 10, 56)
	if err != nil || checkID(id) != nil {
		return nil, fault.Field("cursor", "Pass the nextCursor of the page before, unchanged.")
	}
	return &Session{ID: id, LastSeenAt: time.UnixMicro(int64(micros))}, nil
}

func checkID(id string) error { return fault.CheckLine("session", id, maxIDLength) }

// History returns a session with its latest events.
func (l *Ledger) History(ctx context.Context, key Key) (History, error) {
	if err := checkID(key.ID); err != nil {
		return History{}, err
	}
	if err := l.writeUsed(ctx); err != nil {
		return History{}, err
	}
	return l.store.SessionHistory(ctx, key)
}

// Clear ends a session's flag and pending results on the word of the person named by.
func (l *Ledger) Clear(ctx context.Context, key Key, by string, clearance Clearance) (History, error) {
	if clearance.Reason = strings.TrimSpace(clearance.Reason); clearance.Reason == "" {
		return History{}, fault.Field("reason", "Say why this session is safe to go on. The reason is kept in its history.")
	}
	if err := fault.CheckLine("reason", clearance.Reason, maxReasonLength); err != nil {
		return History{}, err
	}
	if _, err := l.History(ctx, key); err != nil {
		return History{}, err
	}
	defer l.states.Invalidate(key)
	if err := l.store.ClearSession(ctx, key, by, clearance); err != nil {
		return History{}, err
	}
	return l.store.SessionHistory(ctx, key)
}
