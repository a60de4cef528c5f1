package store

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"

	"usher/engine/calibrate/label"
	"usher/engine/decision"
)

// lateScoreWindow is well above the longest that a shadow call can take.
const lateScoreWindow = 24 * time.Hour

// SaveLabel implements label.Store.
func (s *Store) SaveLabel(ctx context.Context, record *decision.Record, l *label.Label) error {
	ids := []uuid.UUID{record.ID}
	return s.inTx(ctx, func(tx *sqlx.Tx) error {
		var answered []bool
		err := tx.SelectContext(ctx, &answered, `
			SELECT coalesce(body->>'decidedBy', body->>'escalatedBy') IS NOT NULL FROM approvals WHERE id = nullif($1, '')::uuid FOR SHARE`,
			record.ApprovalID)
		if err != nil {
			return fmt.Errorf("read the decision's approval: %w", err)
		}
		if len(answered) == 0 || !answered[0] {
			if err := saveOutcomes(ctx, tx, record.RoomKey, ids, &decision.Human{Outcome: l.Outcome, By: l.By, At: l.At}); err != nil {
				return err
			}
		}
		return saveLabel(ctx, tx, record.RoomKey, ids, l)
	})
}

func saveOutcomes(ctx context.Context, tx *sqlx.Tx, roomKey int64, ids []uuid.UUID, human *decision.Human) error {
	_, err := tx.ExecContext(ctx, `
		INSERT INTO decision_outcomes (decision_id, room_key, outcome, decided_by, decided_at) SELECT unnest($1::uuid[]), $2, $3, $4, $5
		ON CONFLICT (decision_id) DO UPDATE SET outcome = $3, decided_by = $4, decided_at = $5`,
		pq.Array(ids), roomKey, human.Outcome, human.By, human.At)
	return failed("save outcome", err)
}

// saveLabel labels the first of the decisions that is in the log.
func saveLabel(ctx context.Context, tx *sqlx.Tx, roomKey int64, ids []uuid.UUID, l *label.Label) error {
	_, err := tx.ExecContext(ctx, `
		WITH labelled AS (
			INSERT INTO labels (decision_id, room_key, kind, source, verdict, record, late_score, challenge)
			SELECT id, room_key, body->>'kind', $3, $4, body,
			       (SELECT body FROM decisions WHERE room_key = $1 AND id = d.id AND seq = $7),
			       (SELECT body FROM decisions WHERE room_key = $1 AND id = d.id AND seq = $8)
			FROM decisions d WHERE room_key = $1 AND id = ANY($2) AND seq = $6 ORDER BY id LIMIT 1
			ON CONFLICT (decision_id) DO UPDATE SET verdict = $4, late_score = excluded.late_score, challenge = excluded.challenge, unread = true,
				-- A correction leaves a decision in the random sample that it was drawn for.
				source = CASE WHEN labels.source = $9 THEN $9 ELSE $3 END
			RETURNING decision_id
		)
		INSERT INTO label_history (decision_id, label) SELECT decision_id, $5 FROM labelled`,
		roomKey, pq.Array(ids), l.Source, l.Verdict, asDocument(l), seqDecision, seqScore, seqChallenge, label.FromRandomReview)
	return failed("save label", err)
}

// LabelHistory implements label.Store.
func (s *Store) LabelHistory(ctx context.Context, roomKey int64, id uuid.UUID) ([]label.Label, error) {
	labels, err := selectDocuments[label.Label](ctx, s.db, `
		SELECT label FROM label_history JOIN labels USING (decision_id) WHERE room_key = $1 AND decision_id = $2 ORDER BY seq DESC`, roomKey, id)
	return labels, failed("read labels", err)
}

// CopyLateScores implements label.Store.
func (s *Store) CopyLateScores(ctx context.Context) error {
	for seq, column := range map[int]string{seqScore: "late_score", seqChallenge: "challenge"} {
		_, err := s.db.ExecContext(ctx, `
			UPDATE labels SET `+column+` = d.body, unread = true FROM decisions d
			WHERE decision_id > $1 AND `+column+` IS NULL AND d.room_key = labels.room_key AND d.id = decision_id AND d.id > $1 AND d.seq = $2`,
			decision.FirstIDAt(time.Now().Add(-lateScoreWindow)), seq)
		if err != nil {
			return fmt.Errorf("copy late scores to labels: %w", err)
		}
	}
	return nil
}
