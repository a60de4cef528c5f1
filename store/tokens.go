package store

import (
	"context"

	"github.com/google/uuid"

	"usher/engine/access"
	"usher/engine/room/directory"
)

// AgentTokens returns every token that has not been revoked.
func (s *Store) AgentTokens(ctx context.Context) ([]access.AgentToken, error) {
	var tokens []access.AgentToken
	err := s.db.SelectContext(ctx, &tokens, `SELECT id, room_id, agent, created_by, created_at, expires_at FROM agent_tokens`)
	return tokens, failed("read agent tokens", err)
}

// SaveAgentToken makes a token valid.
func (s *Store) SaveAgentToken(ctx context.Context, t access.AgentToken) error {
	return s.execAndNotify(ctx, directory.TokenTopic, t.ID.String(), `
		INSERT INTO agent_tokens (id, room_id, agent, created_by, created_at, expires_at) VALUES ($1, $2, $3, $4, $5, $6)`,
		t.ID, t.Room, t.Agent, t.CreatedBy, t.CreatedAt, t.ExpiresAt)
}

// DeleteAgentToken revokes a token.
func (s *Store) DeleteAgentToken(ctx context.Context, id uuid.UUID) error {
	return s.execAndNotify(ctx, directory.TokenTopic, id.String(), `DELETE FROM agent_tokens WHERE id = $1`, id)
}
