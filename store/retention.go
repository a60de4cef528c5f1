package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/jmoiron/sqlx"

	"usher/engine/decision"
	"usher/engine/decision/audit"
)

// Retention implements audit.Store.
func (s *Store) Retention(ctx context.Context) (r audit.Retention, err error) {
	err = s.db.GetContext(ctx, &r, `SELECT days, changed_by, changed_at FROM retention`)
	if errors.Is(err, sql.ErrNoRows) {
		return audit.Retention{}, nil // Not r: sqlx has pointed its Days at a zero.
	} else if err != nil {
		return audit.Retention{}, fmt.Errorf("read retention: %w", err)
	}
	return r, nil
}

// SaveRetention implements audit.Store.
func (s *Store) SaveRetention(ctx context.Context, r audit.Retention) error {
	_, err := s.db.NamedExecContext(ctx, `
		INSERT INTO retention (days, changed_by, changed_at) VALUES (:days, :changed_by, :changed_at)
		ON CONFLICT (single) DO UPDATE SET days = excluded.days, changed_by = excluded.changed_by, changed_at = excluded.changed_at`, r)
	return failed("save retention", err)
}

// PartitionStart implements audit.Store.
func (*Store) PartitionStart(t time.Time) time.Time { return t.UTC().Truncate(partitionSpan) }

// DropLogBefore implements audit.Store.
func (s *Store) DropLogBefore(ctx context.Context, t time.Time) error {
	// A room that only runs event rules has a feed and no decisions, so this waits for no partition.
	if err := s.trimFeed(ctx, t); err != nil {
		return err
	}
	var partitions []string
	err := s.db.SelectContext(ctx, &partitions, `
		SELECT oid::regclass::text FROM pg_inherits JOIN pg_class ON oid = inhrelid
		WHERE inhparent = 'decisions'::regclass AND to_date(right(relname, 8), 'YYYYMMDD') < $1::date`, t.UTC().Format(time.DateOnly))
	if err != nil {
		return fmt.Errorf("list old partitions: %w", err)
	}
	if len(partitions) == 0 {
		return nil
	}
	// What hangs on the rows goes first, so that a round that fails is done again in full.
	err = s.inTx(ctx, func(tx *sqlx.Tx) error {
		// The first round can have years to remove.
		if _, err := tx.ExecContext(ctx, `SET LOCAL statement_timeout = 0`); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `
			WITH counts AS (DELETE FROM decision_counts WHERE hour < $1),
			     inputs AS (DELETE FROM kept_inputs WHERE decision_id < $2),
			     outcomes AS (DELETE FROM decision_outcomes WHERE decision_id < $2 AND NOT EXISTS (SELECT FROM labels WHERE decision_id = decision_outcomes.decision_id))
			DELETE FROM audit_seals WHERE number < (SELECT min(number) FROM audit_seals WHERE until > $1)`, t, decision.FirstIDAt(t))
		return err
	})
	if err != nil {
		return fmt.Errorf("remove what belongs to old decisions: %w", err)
	}
	for _, partition := range partitions {
		err := s.inTx(ctx, func(tx *sqlx.Tx) error {
			// New decisions queue behind this lock, so it gives way to a long export and waits for the next round.
			_, err := tx.ExecContext(ctx, `SET LOCAL lock_timeout = '200ms'; DROP TABLE IF EXISTS `+partition)
			return err
		})
		if err != nil {
			return fmt.Errorf("drop %s: %w", partition, err)
		}
	}
	return nil
}
