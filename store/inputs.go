package store

import (
	"context"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"
	"github.com/lib/pq"

	"usher/engine/calibrate/label"
	"usher/engine/decision"
)

// KeepInputs stores masked inputs, less those of a room that was deleted meanwhile.
func (s *Store) KeepInputs(ctx context.Context, inputs []label.Input) error {
	rooms, ids, requests := make([]int64, len(inputs)), make([]uuid.UUID, len(inputs)), make([]string, len(inputs))
	for i, input := range inputs {
		rooms[i], ids[i], requests[i] = input.RoomKey, input.DecisionID, string(input.Request)
	}
	_, err := s.db.ExecContext(ctx, `
		INSERT INTO kept_inputs (room_key, decision_id, request)
		SELECT * FROM unnest($1::bigint[], $2::uuid[], $3::json[]) AS given (room_key) WHERE room_key IN (SELECT key FROM rooms)`,
		pq.Array(rooms), pq.Array(ids), pq.Array(requests))
	return failed("keep inputs", err)
}

// KeptInput implements label.Store.
func (s *Store) KeptInput(ctx context.Context, roomKey int64, id uuid.UUID) (jsontext.Value, error) {
	var request []byte
	err := s.db.GetContext(ctx, &request, `SELECT request FROM kept_inputs WHERE room_key = $1 AND decision_id = $2`, roomKey, id)
	return request, failedOr("read a kept input", err, nil)
}

// RoomsWithInputs implements label.Store.
func (s *Store) RoomsWithInputs(ctx context.Context) (ids []string, err error) {
	// A lateral probe reads one row a room, where EXISTS may be planned as a scan of every input.
	err = s.db.SelectContext(ctx, &ids, `SELECT id FROM rooms, LATERAL (SELECT FROM kept_inputs WHERE room_key = key LIMIT 1) kept`)
	return ids, failed("find kept inputs", err)
}

// DeleteInputs deletes the inputs of a room's decisions that were made before a time.
func (s *Store) DeleteInputs(ctx context.Context, roomKey int64, before time.Time) error {
	return s.deleteInBatches(ctx, "kept_inputs",
		`SELECT ctid FROM kept_inputs WHERE room_key = $1 AND decision_id < $2`, roomKey, decision.FirstIDAt(before))
}
