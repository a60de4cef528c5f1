package store

import (
	"context"

	"usher/engine/hook"
)

// SaveSighting notes that an agent's host has just called its hook.
func (s *Store) SaveSighting(ctx context.Context, roomID, client, agent string) error {
	_, err := s.db.ExecContext(ctx, `
		INSERT INTO hook_clients (room_id, client, agent) VALUES ($1, $2, $3)
		ON CONFLICT (room_id, client, agent) DO UPDATE SET last_seen_at = now()`, roomID, client, agent)
	return failed("save a hook's sighting", err)
}

// Sightings returns when each host and agent of a room was last seen, latest first.
func (s *Store) Sightings(ctx context.Context, roomID string) ([]hook.Sighting, error) {
	var sightings []hook.Sighting
	err := s.db.SelectContext(ctx, &sightings, `
		SELECT client, agent, last_seen_at FROM hook_clients WHERE room_id = $1 ORDER BY last_seen_at DESC`, roomID)
	return sightings, failed("read hooks' sightings", err)
}
