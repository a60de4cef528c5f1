package store

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/lib/pq"
)

// RoomsOfDecision returns the one of the rooms whose log holds a decision, or none.
func (s *Store) RoomsOfDecision(ctx context.Context, roomKeys []int64, id uuid.UUID) (keys []int64, err error) {
	if err := s.db.SelectContext(ctx, &keys, `SELECT room_key FROM decisions WHERE room_key = ANY($1) AND id = $2 LIMIT 1`, pq.Int64Array(roomKeys), id); err != nil {
		return nil, fmt.Errorf("find a decision's room: %w", err)
	}
	return keys, nil
}
