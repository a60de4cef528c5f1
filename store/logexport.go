package store

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"

	"usher/engine/decision"
	"usher/engine/decision/export"
)

// ReadLog implements export.Store. limit is at least 2, the rows of one decision.
func (s *Store) ReadLog(ctx context.Context, roomKey int64, f decision.Filter, limit int, batch *export.Batch) (next uuid.UUID, err error) {
	if f == (decision.Filter{Since: f.Since, Until: f.Until, Cursor: f.Cursor, After: f.After, Limit: f.Limit}) {
		next, err = s.readLogRange(ctx, roomKey, f, limit, batch)
	} else {
		next, err = s.readLogMatches(ctx, roomKey, f, limit, batch)
	}
	if err == nil && len(batch.Decisions) > 0 {
		err = s.addOutcomes(ctx, roomKey, batch.Decisions)
	}
	return next, failed("export the log", err)
}

func (s *Store) readLogRange(ctx context.Context, roomKey int64, f decision.Filter, limit int, batch *export.Batch) (next uuid.UUID, err error) {
	after, before := idRange(f)
	err = s.inTx(ctx, func(tx *sqlx.Tx) error {
		// Where its statistics lag, the planner would sort all the rest of the log for each batch.
		if _, err := tx.ExecContext(ctx, `SET LOCAL enable_sort = off`); err != nil {
			return err
		}
		last, rows, err := fillBatch(ctx, tx, batch, `
			SELECT id, seq, body FROM decisions WHERE room_key = $1 AND id > $2 AND id < $3 AND seq <= 1
			ORDER BY id DESC, seq DESC LIMIT $4`, roomKey, after, before, limit)
		if rows == limit || batch.Full() {
			next = last
		}
		return err
	})
	return next, err
}

func (s *Store) readLogMatches(ctx context.Context, roomKey int64, f decision.Filter, limit int, batch *export.Batch) (uuid.UUID, error) {
	ids, err := s.DecisionIDs(ctx, roomKey, f, limit)
	if err != nil || len(ids) == 0 {
		return uuid.Nil, err
	}
	oldest := ids[len(ids)-1]
	last, _, err := fillBatch(ctx, s.db, batch, `
		SELECT id, seq, body FROM decisions WHERE room_key = $1 AND id = ANY($2) AND id BETWEEN $3 AND $4 AND seq <= 1
		ORDER BY id DESC, seq DESC`, roomKey, pq.Array(ids), oldest, ids[0])
	switch {
	case batch.Full():
		return last, err
	case len(ids) == limit:
		return oldest, err
	}
	return uuid.Nil, err
}

// fillBatch reads rows in which a late score comes just before its decision. It returns the
// last ID of which it has read everything, and the number of rows.
func fillBatch(ctx context.Context, q sqlx.QueryerContext, batch *export.Batch, query string, args ...any) (last uuid.UUID, count int, err error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return last, 0, err
	}
	defer rows.Close()
	var (
		stored       export.Stored
		idText, body sql.RawBytes
		seq          sql.NullInt64
		columns      = []any{&idText, &seq, &body}
	)
	for ; rows.Next(); count++ {
		if err := rows.Scan(columns...); err != nil {
			return last, count, err
		}
		id, err := uuid.ParseBytes(idText)
		if err != nil {
			return last, count, err
		}
		if id != stored.ID {
			last, stored = stored.ID, export.Stored{ID: id}
		}
		if seq.Int64 == seqScore {
			stored.LateScore = batch.Keep(body)
			continue
		}
		stored.Record, last = batch.Keep(body), id
		if batch.Decisions = append(batch.Decisions, stored); batch.Full() {
			break
		}
	}
	return last, count, rows.Err()
}

// addOutcomes reads one range of the outcomes, which costs far less than a join's look-up for every decision.
func (s *Store) addOutcomes(ctx context.Context, roomKey int64, newestFirst []export.Stored) error {
	rows, err := s.db.QueryContext(ctx, `
		SELECT decision_id, outcome, decided_by, decided_at FROM decision_outcomes WHERE room_key = $1 AND decision_id BETWEEN $2 AND $3`,
		roomKey, newestFirst[len(newestFirst)-1].ID, newestFirst[0].ID)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var id uuid.UUID
		var outcome, by string
		var at time.Time
		if err := rows.Scan(&id, &outcome, &by, &at); err != nil {
			return err
		}
		if i, ok := slices.BinarySearchFunc(newestFirst, id, func(d export.Stored, id uuid.UUID) int { return compareIDs(id, d.ID) }); ok {
			newestFirst[i].Human = &decision.Human{Outcome: outcome, By: by, At: at.UTC()}
		}
	}
	return rows.Err()
}
