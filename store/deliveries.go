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

	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/rules/webhook"
	"usher/store/jobs"
)

const selectDeliveries = `SELECT id, connection, room_id, type, status, attempts, failure, attempted_at, created_at FROM webhook_deliveries `

// queueDelivery has a message delivered, if and when tx commits.
func queueDelivery(ctx context.Context, tx *sqlx.Tx, connection, roomID string, m *webhook.Message) (uuid.UUID, error) {
	id := decision.NewID()
	job, err := jobs.Insert(ctx, tx.Tx, jobs.Delivery{ID: id})
	if err != nil {
		return id, err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO webhook_deliveries (id, connection, room_id, type, message, job_id) VALUES ($1, $2, $3, $4, $5, $6)`,
		id, connection, roomID, m.Type, asDocument(m), job)
	return id, failed("queue a delivery", err)
}

// HeldDelivery implements webhook.Store.
func (s *Store) HeldDelivery(ctx context.Context, id uuid.UUID) (connection string, m *webhook.Message, err error) {
	var message document[*webhook.Message]
	err = s.db.QueryRowContext(ctx, `SELECT connection, message FROM webhook_deliveries WHERE id = $1 AND status = 'pending'`, id).Scan(&connection, &message)
	return connection, message.V, failedOr("read a delivery", err, nil)
}

// RecordAttempt implements webhook.Store.
func (s *Store) RecordAttempt(ctx context.Context, id uuid.UUID, status webhook.Status, failure string) error {
	_, err := s.db.ExecContext(ctx, `
		UPDATE webhook_deliveries
		SET status = $2, failure = $3, attempts = attempts + 1, attempted_at = now(), message = CASE WHEN $2 = 'pending' THEN message END
		WHERE id = $1 AND status = 'pending'`, id, status, failure)
	return failed("record an attempt to deliver", err)
}

// Deliveries lists a connection's latest deliveries, newest first.
func (s *Store) Deliveries(ctx context.Context, connection string, limit int) (deliveries []webhook.Delivery, err error) {
	err = s.db.SelectContext(ctx, &deliveries, selectDeliveries+`WHERE connection = $1 ORDER BY id DESC LIMIT $2`, connection, limit)
	return deliveries, failed("list deliveries", err)
}

// RetryDelivery makes the next attempt at a pending delivery now.
func (s *Store) RetryDelivery(ctx context.Context, connection, id string) error {
	// An ID that is no UUID becomes the zero one, which names no delivery.
	parsed, _ := uuid.Parse(id)
	return s.inTx(ctx, func(tx *sqlx.Tx) error {
		var job int64
		var status webhook.Status
		err := tx.QueryRowContext(ctx, `SELECT job_id, status FROM webhook_deliveries WHERE id = $1 AND connection = $2`, parsed, connection).Scan(&job, &status)
		switch {
		case errors.Is(err, sql.ErrNoRows):
			return fault.NotFound("delivery", id)
		case err != nil:
			return fmt.Errorf("read a delivery: %w", err)
		case status != webhook.Pending:
			return fault.New(fault.ClassConflict, "not_pending", "This delivery has ended as %s and its message is erased, so it cannot be sent again.", status)
		}
		return jobs.Hasten(ctx, tx.Tx, job)
	})
}

// ExpireDeliveries gives up on the deliveries that have been retried long enough, and forgets old ones.
func (s *Store) ExpireDeliveries(ctx context.Context) error {
	_, err := s.db.ExecContext(ctx, `UPDATE webhook_deliveries SET status = 'failed', message = NULL WHERE status = 'pending' AND id < $1`,
		decision.FirstIDAt(time.Now().Add(-webhook.GiveUpAfter)))
	if err == nil {
		_, err = s.db.ExecContext(ctx, `DELETE FROM webhook_deliveries WHERE id < $1`, decision.FirstIDAt(time.Now().Add(-webhook.KeepFor)))
	}
	return failed("expire deliveries", err)
}

// RoomDeliveries returns those of the deliveries that a room has sent.
func (s *Store) RoomDeliveries(ctx context.Context, roomID string, ids ...uuid.UUID) (deliveries []webhook.Delivery, err error) {
	err = s.db.SelectContext(ctx, &deliveries, selectDeliveries+`WHERE room_id = $1 AND id = ANY($2)`, roomID, pq.Array(ids))
	return deliveries, failed("read deliveries", err)
}
