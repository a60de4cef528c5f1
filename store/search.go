package store

import (
	"context"
	"fmt"

	"github.com/google/uuid"
)

// RoomsOfDecision returns the key of the room whose log holds a decision, or none.
func (s *Store) RoomsOfDecision(ctx context.Context, id uuid.UUID) (keys []int64, err error) {
	if err := s.db.SelectContext(ctx, &keys, `SELECT room_key FROM decisions WHERE id = $1 LIMIT 1`, id); err != nil {
		return nil, fmt.Errorf("find a decision's room: %w", err)
	}
	return keys, nil
}
