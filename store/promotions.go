package store

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/lib/pq"

	"usher/engine/calibrate/review"
	"usher/engine/decision"
)

// SavePromotion implements review.Store.
func (s *Store) SavePromotion(ctx context.Context, roomKey int64, p *review.Promotion) error {
	_, err := s.db.ExecContext(ctx, `
		INSERT INTO promotions (id, room_key, kind, rolled_back, body, answers) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (id) DO UPDATE SET rolled_back = $4, body = $5`,
		p.ID, roomKey, p.Kind, p.RolledBackBy != "", asDocument(p), pq.Float64Array(p.Answers))
	return failed("save promotion", err)
}

// DeletePromotion removes one that never took effect.
func (s *Store) DeletePromotion(ctx context.Context, id uuid.UUID) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM promotions WHERE id = $1`, id)
	return failed("delete promotion", err)
}

// Promotions implements review.Store.
func (s *Store) Promotions(ctx context.Context, roomKeys ...int64) ([]*review.Promotion, error) {
	var rows []struct {
		Body    document[*review.Promotion]
		Lapse   decision.Text
		Answers pq.Float64Array
	}
	err := s.db.SelectContext(ctx, &rows, `
		SELECT DISTINCT ON (room_key, kind) body, lapse, answers FROM promotions
		WHERE NOT rolled_back AND ($1::bigint[] IS NULL OR room_key = ANY($1)) ORDER BY room_key, kind, id DESC`, pq.Int64Array(roomKeys))
	if err != nil {
		return nil, fmt.Errorf("read promotions: %w", err)
	}
	promotions := make([]*review.Promotion, len(rows))
	for i, row := range rows {
		promotions[i] = row.Body.V
		promotions[i].Lapse, promotions[i].Answers = row.Lapse, row.Answers
	}
	return promotions, nil
}

// LapsePromotion implements review.Store.
func (s *Store) LapsePromotion(ctx context.Context, id uuid.UUID, why string) (bool, error) {
	var changed []uuid.UUID
	if err := s.db.SelectContext(ctx, &changed, `UPDATE promotions SET lapse = $2 WHERE id = $1 AND lapse = '' RETURNING id`, id, why); err != nil {
		return false, fmt.Errorf("end a calibration: %w", err)
	}
	return len(changed) > 0, nil
}
