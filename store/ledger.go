package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/jmoiron/sqlx"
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
	if err != nil {
		return nil, fmt.Errorf("read the ledger's key: %w", err)
	}
	return key, nil
}

// SessionState returns a clean state for a session that is not in the ledger.
func (s *Store) SessionState(ctx context.Context, key session.Key) (state session.State, err error) {
	err = s.db.GetContext(ctx, &state, `SELECT untrusted, flagged, pending FROM sessions WHERE room_key = $1 AND id = $2`, key.Room, key.ID)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return state, fmt.Errorf("read a session: %w", err)
	}
	return state, nil
}

// SessionHasShingle reports whether a flagged result of the session has any of the shingles.
func (s *Store) SessionHasShingle(ctx context.Context, key session.Key, shingles []int64) (found bool, err error) {
	// INTERSECT hashes or sorts, where && would compare every pair.
	err = s.db.GetContext(ctx, &found, `
		SELECT EXISTS (
			SELECT unnest($3::bigint[])
			INTERSECT SELECT unnest(shingles) FROM flagged_results WHERE room_key = $1 AND session_id = $2)`,
		key.Room, key.ID, pq.Int64Array(shingles))
	if err != nil {
		return false, fmt.Errorf("look for carried-over text: %w", err)
	}
	return found, nil
}

// sessionEdit is a session whose row is locked, with the events to add to it.
type sessionEdit struct {
	session.State
	tx     *sqlx.Tx
	key    session.Key
	events []session.Event
}

// editSession commits an edit with its events and announces it. The session is created if need be.
func (s *Store) editSession(ctx context.Context, key session.Key, edit func(*sessionEdit) error) error {
	err := s.inTx(ctx, func(tx *sqlx.Tx) error {
		e := &sessionEdit{tx: tx, key: key}
		err := tx.GetContext(ctx, &e.State, `
			INSERT INTO sessions (room_key, id) VALUES ($1, $2)
			ON CONFLICT (room_key, id) DO UPDATE SET last_seen_at = now() RETURNING untrusted, flagged, pending`, key.Room, key.ID)
		if err != nil {
			return err
		}
		if err := edit(e); err != nil || len(e.events) == 0 {
			return err
		}
		if err := e.save(ctx); err != nil {
			return err
		}
		return s.notify(ctx, tx, session.Topic, key.String())
	})
	if err != nil {
		return fmt.Errorf("change a session: %w", err)
	}
	return nil
}

// exec runs a statement whose first two parameters name the session, and counts the rows that it changed.
func (e *sessionEdit) exec(ctx context.Context, query string, args ...any) (int64, error) {
	result, err := e.tx.ExecContext(ctx, query, append([]any{e.key.Room, e.key.ID}, args...)...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (e *sessionEdit) save(ctx context.Context) error {
	for _, event := range e.events {
		_, err := e.exec(ctx, `
			INSERT INTO session_events (room_key, session_id, change, source, decision_id, author, reason) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
			event.Change, event.Source, event.DecisionID, event.By, event.Reason)
		if err != nil {
			return err
		}
	}
	_, err := e.exec(ctx, `UPDATE sessions SET untrusted = $3, flagged = $4, pending = $5 WHERE room_key = $1 AND id = $2`,
		e.Untrusted, e.Flagged, e.Pending)
	return err
}

// AddToSession implements session.Store. An entry that is repeated adds nothing.
func (s *Store) AddToSession(ctx context.Context, key session.Key, entry session.Entry) error {
	return s.editSession(ctx, key, func(e *sessionEdit) error {
		if entry.Untrusted != "" && !e.Untrusted {
			e.Untrusted = true
			e.events = append(e.events, session.Event{Change: session.BecameUntrusted, Source: entry.Untrusted, DecisionID: entry.DecisionID})
		}
		if entry.Flag {
			if err := e.flag(ctx, entry); err != nil {
				return err
			}
		}
		switch {
		case entry.Pend:
			return e.movePending(ctx, entry, session.BecamePending, 1, `INSERT INTO pending_results VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`)
		case entry.Settle:
			return e.movePending(ctx, entry, session.Rechecked, -1, `DELETE FROM pending_results WHERE room_key = $1 AND session_id = $2 AND digest = $3`)
		}
		return nil
	})
}

func (e *sessionEdit) flag(ctx context.Context, entry session.Entry) error {
	added, err := e.exec(ctx, `INSERT INTO flagged_results VALUES ($1, $2, $3, coalesce($4::bigint[], '{}')) ON CONFLICT DO NOTHING`,
		entry.Digest, pq.Int64Array(entry.Shingles))
	if added > 0 {
		e.Flagged = true
		e.events = append(e.events, session.Event{Change: session.BecameFlagged, DecisionID: entry.DecisionID})
	}
	return err
}

func (e *sessionEdit) movePending(ctx context.Context, entry session.Entry, change session.Change, step int, query string) error {
	changed, err := e.exec(ctx, query, entry.Digest)
	if changed > 0 {
		e.Pending += step
		e.events = append(e.events, session.Event{Change: change, DecisionID: entry.DecisionID})
	}
	return err
}

// ClearSession implements session.Store.
func (s *Store) ClearSession(ctx context.Context, key session.Key, by string, clearance session.Clearance) error {
	return s.editSession(ctx, key, func(e *sessionEdit) error {
		e.State = session.State{Untrusted: e.Untrusted && !clearance.Untrusted}
		e.events = []session.Event{{Change: session.Cleared, By: by, Reason: clearance.Reason}}
		_, err := e.exec(ctx, `
			WITH unflagged AS (DELETE FROM flagged_results WHERE room_key = $1 AND session_id = $2)
			DELETE FROM pending_results WHERE room_key = $1 AND session_id = $2`)
		return err
	})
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
	if err != nil {
		return fmt.Errorf("note sessions in use: %w", err)
	}
	return nil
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
	if err != nil {
		return nil, fmt.Errorf("list sessions: %w", err)
	}
	return sessions, nil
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
	if err != nil {
		return history, fmt.Errorf("read a session's events: %w", err)
	}
	return history, nil
}
