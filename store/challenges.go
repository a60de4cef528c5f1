package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/lib/pq"

	"usher/engine/decision"
)

// Challenges returns what the challenger made of those of a room's decisions that it was asked about.
func (s *Store) Challenges(ctx context.Context, roomKey int64, ids []uuid.UUID) (map[uuid.UUID]*decision.Score, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	var rows []struct {
		ID   uuid.UUID
		Body document[*decision.Score]
	}
	err := s.db.SelectContext(ctx, &rows, `SELECT id, body FROM decisions WHERE room_key = $1 AND id = ANY($2) AND id BETWEEN $3 AND $4 AND seq = $5`,
		roomKey, pq.Array(ids), slices.MinFunc(ids, compareIDs), slices.MaxFunc(ids, compareIDs), seqChallenge)
	if err != nil {
		return nil, fmt.Errorf("read the challenger's answers: %w", err)
	}
	scores := make(map[uuid.UUID]*decision.Score, len(rows))
	for _, row := range rows {
		scores[row.ID] = row.Body.V
	}
	return scores, nil
}
