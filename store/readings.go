package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"

	"usher/engine/calibrate"
	"usher/engine/calibrate/label"
	"usher/engine/calibrate/review"
	"usher/engine/decision"
)

const (
	labelsPerRead   = 1000
	labelledColumns = `decision_id AS id, verdict, record, coalesce(late_score, 'null') AS late, coalesce(challenge, 'null') AS challenge`
	// inScope takes the room's key and then the fields of a review.Scope.
	inScope = `r.room_key = $1 AND r.kind = $2 AND r.model = $3 AND r.pack = $4 AND $5 IN ('', r.class) AND r.random`
)

func scopeArgs(roomKey int64, s review.Scope) []any {
	return []any{roomKey, s.Kind, s.Model, s.Pack, s.Class}
}

type labelledRow struct {
	ID              uuid.UUID
	Verdict         decision.Verdict
	Record          document[*decision.Record]
	Late, Challenge document[*decision.Score]
}

func (row *labelledRow) labelled() review.Labelled {
	record := row.Record.V
	if record.ID = row.ID; row.Late.V != nil {
		record.Score = row.Late.V
	}
	return review.Labelled{Record: record, Challenge: row.Challenge.V, Right: row.Verdict}
}

// RefreshReadings implements review.Store.
func (s *Store) RefreshReadings(ctx context.Context, roomKey int64, read func(review.Labelled) []calibrate.Reading) error {
	for {
		var rows []labelledRow
		err := s.inTx(ctx, func(tx *sqlx.Tx) error {
			// The lock keeps a new label from being marked as read along with the old.
			err := tx.SelectContext(ctx, &rows, `
				UPDATE labels SET unread = false
				WHERE decision_id = ANY(ARRAY(SELECT decision_id FROM labels WHERE room_key = $1 AND unread LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED))
				RETURNING `+labelledColumns, roomKey, labelsPerRead)
			if err != nil || len(rows) == 0 {
				return err
			}
			return saveReadings(ctx, tx, rows, read)
		})
		if err != nil {
			return fmt.Errorf("read labels: %w", err)
		}
		if len(rows) < labelsPerRead {
			return nil
		}
	}
}

func saveReadings(ctx context.Context, tx *sqlx.Tx, rows []labelledRow, read func(review.Labelled) []calibrate.Reading) error {
	type reading struct {
		ID uuid.UUID
		calibrate.Reading
		Rivals map[string]bool
	}
	var ids []uuid.UUID
	var readings []reading
	for _, row := range rows {
		ids = append(ids, row.ID)
		all := read(row.labelled())
		for _, r := range all {
			rivals := map[string]bool{}
			for _, rival := range all {
				rivals[rival.Model] = rival.Label == rival.Prediction
			}
			delete(rivals, r.Model)
			readings = append(readings, reading{row.ID, r, rivals})
		}
	}
	if _, err := tx.ExecContext(ctx, `DELETE FROM label_readings WHERE decision_id = ANY($1)`, pq.Array(ids)); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `
		INSERT INTO label_readings (decision_id, room_key, kind, random, model, pack, class, label, prediction, probability, rivals)
		SELECT decision_id, room_key, kind, source = $2, "Model", "Pack", "Class", "Label", "Prediction", "Probability", "Rivals"
		FROM json_to_recordset($1) AS r ("ID" uuid, "Model" text, "Pack" text, "Class" text, "Label" text, "Prediction" text, "Probability" float8, "Rivals" text)
		JOIN labels ON decision_id = "ID" AND decision_id = ANY($3)`, asDocument(readings), label.FromRandomReview, pq.Array(ids))
	return err
}

// RoomsWithUnreadLabels lists rooms by ID.
func (s *Store) RoomsWithUnreadLabels(ctx context.Context) (ids []string, err error) {
	err = s.db.SelectContext(ctx, &ids, `SELECT id FROM rooms WHERE key IN (SELECT room_key FROM labels WHERE unread)`)
	return ids, failed("find unread labels", err)
}

// ReadingGroups counts a kind's readings by model, pack and class.
func (s *Store) ReadingGroups(ctx context.Context, roomKey int64, kind string) (groups []review.Group, err error) {
	err = s.db.SelectContext(ctx, &groups, `
		SELECT kind, model, pack, class, count(*) FILTER (WHERE random) AS random, count(*) FILTER (WHERE NOT random) AS biased
		FROM label_readings WHERE room_key = $1 AND kind = $2 GROUP BY 1, 2, 3, 4 ORDER BY 2, 3, 4`, roomKey, kind)
	return groups, failed("count readings", err)
}

// RandomPoints implements review.Store.
func (s *Store) RandomPoints(ctx context.Context, roomKey int64, scope review.Scope) (points []calibrate.Point, err error) {
	var rows []struct {
		Label, Prediction string
		Probabilities     pq.Float64Array
	}
	err = s.db.SelectContext(ctx, &rows, `
		SELECT label, prediction, array_agg(probability) AS probabilities FROM label_readings r WHERE `+inScope+` GROUP BY 1, 2`, scopeArgs(roomKey, scope)...)
	if err != nil {
		return nil, fmt.Errorf("read the random sample: %w", err)
	}
	for _, row := range rows {
		points = slices.Grow(points, len(row.Probabilities))
		for _, p := range row.Probabilities {
			points = append(points, calibrate.Point{Label: row.Label, Prediction: row.Prediction, Probability: p})
		}
	}
	return points, nil
}

// PairedReadings holds the scope's model, as the first, against each other that answered the same decisions.
func (s *Store) PairedReadings(ctx context.Context, roomKey int64, scope review.Scope) (map[string]calibrate.Paired, error) {
	var rows []struct {
		Rival string
		calibrate.Paired
	}
	err := s.db.SelectContext(ctx, &rows, `
		SELECT rival, sum(n * (first AND second)::int) AS bothright, sum(n * (first AND NOT second)::int) AS onlyfirst,
		       sum(n * (second AND NOT first)::int) AS onlysecond, sum(n * (NOT first AND NOT second)::int) AS bothwrong
		FROM (SELECT rivals, label = prediction AS first, count(*) AS n FROM label_readings r WHERE `+inScope+` GROUP BY 1, 2) alike,
		     LATERAL (SELECT key AS rival, value::boolean AS second FROM json_each_text(rivals::json)) others
		GROUP BY 1`, scopeArgs(roomKey, scope)...)
	if err != nil {
		return nil, fmt.Errorf("compare models: %w", err)
	}
	pairs := make(map[string]calibrate.Paired, len(rows))
	for _, row := range rows {
		pairs[row.Rival] = row.Paired
	}
	return pairs, nil
}

// RandomSample implements review.Store.
func (s *Store) RandomSample(ctx context.Context, roomKey int64, scope review.Scope, limit int, take func(review.Labelled)) error {
	rows, err := s.db.QueryxContext(ctx, `
		SELECT `+labelledColumns+` FROM labels
		WHERE decision_id = ANY(ARRAY(SELECT decision_id FROM label_readings r WHERE `+inScope+` ORDER BY decision_id DESC LIMIT $6))`,
		append(scopeArgs(roomKey, scope), limit)...)
	if err != nil {
		return fmt.Errorf("read the random sample: %w", err)
	}
	defer rows.Close()
	for rows.Next() {
		var row labelledRow
		if err := rows.StructScan(&row); err != nil {
			return fmt.Errorf("read a label: %w", err)
		}
		take(row.labelled())
	}
	return rows.Err()
}
