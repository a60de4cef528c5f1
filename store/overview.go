package store

import (
	"context"
	"fmt"
	"time"

	"github.com/lib/pq"

	"usher/engine/decision"
)

// RoomSigns is what the Overview needs to know of a room besides its decisions.
type RoomSigns struct {
	Key             int64
	FlaggedSessions int
	// RuleFailures are those of the last day. Undelivered webhooks have failed at least once, and are still being tried.
	RuleFailures, Undelivered int
	HasRules, HasHook         bool
}

// Signs returns the signs of each of the rooms, by its key.
func (s *Store) Signs(ctx context.Context, roomKeys []int64) (map[int64]RoomSigns, error) {
	var rows []RoomSigns
	err := s.db.SelectContext(ctx, &rows, `
		SELECT key,
		       (SELECT count(*) FROM sessions WHERE room_key = key AND flagged) AS flaggedsessions,
		       (SELECT count(*) FROM rule_activity a WHERE room_key = key AND a.id > $2 AND troubled) AS rulefailures,
		       (SELECT count(*) FROM webhook_deliveries WHERE room_id = r.id AND status = 'pending' AND attempts > 0) AS undelivered,
		       EXISTS (SELECT FROM rules WHERE room_key = key) AS hasrules,
		       EXISTS (SELECT FROM hook_clients WHERE room_id = r.id) AS hashook
		FROM rooms r WHERE key = ANY($1)`, pq.Int64Array(roomKeys), decision.FirstIDAt(time.Now().Add(-24*time.Hour)))
	if err != nil {
		return nil, fmt.Errorf("read the rooms' signs: %w", err)
	}
	signs := make(map[int64]RoomSigns, len(rows))
	for _, row := range rows {
		signs[row.Key] = row
	}
	return signs, nil
}
