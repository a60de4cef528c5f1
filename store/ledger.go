package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/lib/pq"

	"usher/engine/fault"
	"usher/engine/gate/session"
	"usher/engine/support/notice"
)

const (
	ledgerColumns = `id, untrusted, flagged, pending, created_at, last_seen_at`
	ledgerEvents  = 200
)

// LedgerKey implements session.Store.
func (s *Store) LedgerKey(ctx context.Context, proposed []byte) (key []byte, err error) {
	err = s.db.GetContext(ctx, &key, `
		INSERT INTO ledger_key (key) VALUES ($1) ON CONFLICT (single) DO UPDATE SET key = ledger_key.key RETURNING key`, proposed)
	return key, failed("read the ledger's key", err)
}

// SessionState returns a clean state for a session that is not in the ledger.
func (s *Store) SessionState(ctx context.Context, key session.Key) (state session.State, err error) {
	err = s.db.GetContext(ctx, &state, `SELECT untrusted, flagged, pending FROM sessions WHERE room_key = $1 AND id = $2`, key.Room, key.ID)
	return state, failedOr("read a session", err, nil)
}

// SessionHasShingle reports whether a flagged result of the session has any of the shingles.
func (s *Store) SessionHasShingle(ctx context.Context, key session.Key, shingles []int64) (found bool, err error) {
	// INTERSECT hashes or sorts, where && would compare every pair.
	err = s.db.GetContext(ctx, &found, `
		SELECT EXISTS (
			SELECT unnest($3::bigint[])
			INTERSECT SELECT unnest(shingles) FROM flagged_results WHERE room_key = $1 AND session_id = $2)`,
		key.Room, key.ID, pq.Int64Array(shingles))
	return found, failed("look for carried-over text", err)
}

// TouchSessions notes that sessions are in use. Those of deleted rooms are passed over.
func (s *Store) TouchSessions(ctx context.Context, keys []session.Key) error {
	rooms, ids := make(pq.Int64Array, len(keys)), make(pq.StringArray, len(keys))
	for i, key := range keys {
		rooms[i], ids[i] = key.Room, key.ID
	}
	// The order keeps two replicas from deadlocking.
	_, err := s.db.ExecContext(ctx, `
		INSERT INTO sessions (room_key, id)
		SELECT used.room_key, used.id FROM unnest($1::bigint[], $2::text[]) AS used (room_key, id)
		JOIN rooms ON rooms.key = used.room_key ORDER BY 1, 2
		ON CONFLICT (room_key, id) DO UPDATE SET last_seen_at = now()`, rooms, ids)
	return failed("note sessions in use", err)
}

// ForgetSessions deletes the sessions that have been idle for so long.
func (s *Store) ForgetSessions(ctx context.Context, idle time.Duration) error {
	return s.execAndNotify(ctx, session.Topic, notice.Everything,
		`DELETE FROM sessions WHERE last_seen_at < now() - make_interval(secs => $1)`, idle.Seconds())
}

// Sessions lists a room's agent sessions, the most recently used first.
func (s *Store) Sessions(ctx context.Context, roomKey int64, query session.Query) ([]session.Session, error) {
	var seen sql.NullTime
	var id string
	if query.After != nil {
		seen, id = sql.NullTime{Time: query.After.LastSeenAt, Valid: true}, query.After.ID
	}
	var sessions []session.Session
	err := s.db.SelectContext(ctx, &sessions, `
		SELECT `+ledgerColumns+` FROM sessions
		WHERE room_key = $1 AND (NOT $2 OR flagged OR pending > 0) AND (last_seen_at, id) < (coalesce($3::timestamptz, 'infinity'), $4)
		ORDER BY last_seen_at DESC, id DESC LIMIT $5`, roomKey, query.TaintedOnly, seen, id, query.Limit)
	return sessions, failed("list sessions", err)
}

// SessionHistory implements session.Store.
func (s *Store) SessionHistory(ctx context.Context, key session.Key) (history session.History, err error) {
	err = s.db.GetContext(ctx, &history.Session, `SELECT `+ledgerColumns+` FROM sessions WHERE room_key = $1 AND id = $2`, key.Room, key.ID)
	if errors.Is(err, sql.ErrNoRows) {
		return history, fault.NotFound("session", key.ID)
	} else if err != nil {
		return history, fmt.Errorf("read a session: %w", err)
	}
	err = s.db.SelectContext(ctx, &history.Events, `
		SELECT change, at, source, decision_id, author, reason FROM session_events
		WHERE room_key = $1 AND session_id = $2 ORDER BY seq DESC LIMIT $3`, key.Room, key.ID, ledgerEvents)
	return history, failed("read a session's events", err)
}
