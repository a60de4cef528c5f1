package store

import (
	"context"

	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"

	"usher/engine/gate/session"
)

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
	return failed("change a session", err)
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
