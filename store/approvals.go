package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"

	"usher/engine/approval"
	"usher/engine/fault"
	"usher/engine/rules/webhook"
)

type approvalRow struct {
	Body          document[approval.Approval]
	Binding, Call []byte
	ExpiresAt     time.Time `db:"expires_at"`
}

func (row *approvalRow) approval() *approval.Approval {
	a := &row.Body.V
	a.Binding, a.Call, a.ExpiresAt = row.Binding, row.Call, row.ExpiresAt.UTC()
	return a
}

// approvalBody leaves out the call, which has a column of its own so that lists need not read it.
func approvalBody(a approval.Approval) document[approval.Approval] {
	a.Call = nil
	return asDocument(a)
}

func getApproval(ctx context.Context, q sqlx.QueryerContext, id uuid.UUID, withCall bool, lock string) (*approval.Approval, error) {
	var row approvalRow
	err := sqlx.GetContext(ctx, q, &row, `
		SELECT body, binding, expires_at, CASE WHEN $2 THEN call END AS call FROM approvals WHERE id = $1 `+lock, id, withCall)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fault.NotFound("approval", id.String())
	} else if err != nil {
		return nil, fmt.Errorf("read approval: %w", err)
	}
	return row.approval(), nil
}

// Approval returns one approval as it is stored.
func (s *Store) Approval(ctx context.Context, id uuid.UUID, withCall bool) (*approval.Approval, error) {
	return getApproval(ctx, s.db, id, withCall, "")
}

// OpenApproval implements approval.Store.
func (s *Store) OpenApproval(ctx context.Context, a *approval.Approval, announcement *webhook.Message) (id uuid.UUID, err error) {
	err = s.inTx(ctx, func(tx *sqlx.Tx) error {
		// Two requests for one call take turns, so that the second finds the approval of the first.
		if _, err := tx.ExecContext(ctx, `SELECT pg_advisory_xact_lock(hashtextextended(encode($1, 'hex'), 0))`, a.Binding); err != nil {
			return err
		}
		// The row lock keeps an answer from passing over a decision that is joining.
		err := tx.GetContext(ctx, &id, `SELECT id FROM approvals WHERE room_id = $1 AND binding = $2 AND open AND expires_at > $3 FOR SHARE`,
			a.RoomID, a.Binding, time.Now())
		if errors.Is(err, sql.ErrNoRows) {
			id, err = a.ID, s.insertApproval(ctx, tx, a, announcement)
		}
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO approval_askers (approval_id, decision_id) VALUES ($1, $2)`, id, a.DecisionID)
		return err
	})
	return id, failed("open approval", err)
}

func (s *Store) insertApproval(ctx context.Context, tx *sqlx.Tx, a *approval.Approval, announcement *webhook.Message) error {
	open, err := countOpenApprovals(ctx, tx, []string{a.RoomID})
	if err != nil {
		return err
	}
	if open >= approval.MaxOpen {
		return approval.ErrTooMany
	}
	_, err = tx.ExecContext(ctx, `
		INSERT INTO approvals (id, room_id, status, binding, expires_at, body, call) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		a.ID, a.RoomID, a.Status, a.Binding, a.ExpiresAt, approvalBody(*a), string(a.Call))
	if err != nil {
		return err
	}
	return s.announceApproval(ctx, tx, a, announcement)
}

func (s *Store) announceApproval(ctx context.Context, tx *sqlx.Tx, a *approval.Approval, announcement *webhook.Message) error {
	var connections []string
	err := tx.SelectContext(ctx, &connections, `
		SELECT name FROM webhooks
		WHERE (settings->>'approvals')::boolean AND (json_array_length(settings->'rooms') = 0 OR (settings->'rooms')::jsonb ? $1)
		FOR KEY SHARE`, a.RoomID)
	if err != nil {
		return fmt.Errorf("find the webhooks for approvals: %w", err)
	}
	for _, connection := range connections {
		if _, err := queueDelivery(ctx, tx, connection, a.RoomID, announcement); err != nil {
			return err
		}
	}
	return s.notify(ctx, tx, approval.Topic, a.ID.String())
}

// ChangeApproval implements approval.Store.
func (s *Store) ChangeApproval(ctx context.Context, id uuid.UUID, edit func(*approval.Approval) (*approval.Change, error)) (a *approval.Approval, err error) {
	err = s.inTx(ctx, func(tx *sqlx.Tx) error {
		// Lock the row so that two people cannot both answer, nor two calls both spend.
		if a, err = getApproval(ctx, tx, id, false, "FOR UPDATE"); err != nil {
			return err
		}
		change, err := edit(a)
		if err != nil || change == nil {
			return err
		}
		if err := s.saveApproval(ctx, tx, a, change); err != nil {
			return fmt.Errorf("save approval: %w", err)
		}
		return nil
	})
	return a, err
}

func (s *Store) saveApproval(ctx context.Context, tx *sqlx.Tx, a *approval.Approval, change *approval.Change) error {
	var roomKey int64
	err := tx.GetContext(ctx, &roomKey, `
		UPDATE approvals SET status = $2, spent = $3, expires_at = $4, body = $5, call = CASE WHEN $6 THEN call END WHERE id = $1
		RETURNING (SELECT key FROM rooms WHERE rooms.id = room_id)`,
		a.ID, a.Status, a.Spent, a.ExpiresAt, approvalBody(*a), a.Status.Open())
	if err != nil {
		return err
	}
	decisions := []uuid.UUID{change.Spender}
	if change.Spender == uuid.Nil {
		askers := `DELETE FROM approval_askers WHERE approval_id = $1 RETURNING decision_id`
		if a.Status.Open() {
			askers = `SELECT decision_id FROM approval_askers WHERE approval_id = $1`
		}
		if err := tx.SelectContext(ctx, &decisions, askers, a.ID); err != nil {
			return err
		}
	}
	if change.Human != nil {
		if err := saveOutcomes(ctx, tx, roomKey, decisions, change.Human); err != nil {
			return err
		}
	}
	if change.Label != nil {
		if err := saveLabel(ctx, tx, roomKey, decisions, change.Label); err != nil {
			return err
		}
	}
	if change.Announcement == nil {
		return nil
	}
	return s.announceApproval(ctx, tx, a, change.Announcement)
}

// Approvals lists those of the rooms' approvals that q selects, without their calls.
func (s *Store) Approvals(ctx context.Context, roomIDs []string, q approval.Query) ([]*approval.Approval, error) {
	selection := `open AND expires_at > $2 AND id > $3 ORDER BY id`
	if q.Resolved {
		selection = `NOT (open AND expires_at > $2) AND id < $3 ORDER BY id DESC`
		if q.Cursor == uuid.Nil {
			q.Cursor = uuid.Max
		}
	}
	var rows []approvalRow
	err := s.db.SelectContext(ctx, &rows, `SELECT body, expires_at FROM approvals WHERE room_id = ANY($1) AND `+selection+` LIMIT $4`,
		pq.StringArray(roomIDs), time.Now(), q.Cursor, q.Limit)
	if err != nil {
		return nil, fmt.Errorf("list approvals: %w", err)
	}
	approvals := make([]*approval.Approval, len(rows))
	for i := range rows {
		approvals[i] = rows[i].approval()
	}
	return approvals, nil
}

// CountOpenApprovals counts the approvals that can still be answered in the rooms.
func (s *Store) CountOpenApprovals(ctx context.Context, roomIDs []string) (int, error) {
	return countOpenApprovals(ctx, s.db, roomIDs)
}

func countOpenApprovals(ctx context.Context, q sqlx.QueryerContext, roomIDs []string) (count int, err error) {
	err = sqlx.GetContext(ctx, q, &count, `SELECT count(*) FROM approvals WHERE room_id = ANY($1) AND open AND expires_at > $2`,
		pq.StringArray(roomIDs), time.Now())
	return count, failed("count approvals", err)
}

// OverdueApprovals lists the open approvals and unspent grants whose time is up.
func (s *Store) OverdueApprovals(ctx context.Context) (ids []uuid.UUID, err error) {
	err = s.db.SelectContext(ctx, &ids, `SELECT id FROM approvals WHERE (open OR status = 'approved' AND NOT spent) AND expires_at <= $1`, time.Now())
	return ids, failed("find overdue approvals", err)
}
