package directory

import (
	"context"
	"maps"
	"slices"
	"time"

	"usher/engine/access"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/room"
)

// How many days an agent token lasts.
const (
	DefaultTokenDays = 365
	maxTokenDays     = 3650
)

// IssuedToken is a new agent token, as it is shown this once.
type IssuedToken struct {
	access.AgentToken
	Token string `json:"token"`
}

// IssueAgentToken makes a revocable token for one room, and makes its agent a member if need be.
// With days 0 it lasts DefaultTokenDays.
func (d *Directory) IssueAgentToken(ctx context.Context, author, roomID, agent string, days int) (IssuedToken, error) {
	if days == 0 {
		days = DefaultTokenDays
	}
	if days < 1 || days > maxTokenDays {
		return IssuedToken{}, fault.Field("days", "Use a whole number from 1 to %d.", maxTokenDays)
	}
	if err := room.CheckUser("agent", agent); err != nil {
		return IssuedToken{}, err
	}
	_, err := d.EditRoom(ctx, author, roomID, func(s *room.Settings) error {
		if role, ok := s.RoleOf(agent); ok && role != room.RoleAgent {
			return fault.Field("agent", "%q is in this room as %s. Give the agent a name of its own.", agent, role)
		}
		s.SetMember(room.Member{User: agent, Role: room.RoleAgent})
		return nil
	})
	if err != nil {
		return IssuedToken{}, err
	}
	now := time.Now().UTC().Truncate(time.Second)
	token := access.AgentToken{ID: decision.NewID(), Room: roomID, Agent: agent, CreatedBy: author, CreatedAt: now, ExpiresAt: now.AddDate(0, 0, days)}
	signed, err := access.Sign(d.secret, access.Grant{Subject: agent, Room: roomID, AgentToken: token.ID.String(), Expires: token.ExpiresAt})
	if err != nil {
		return IssuedToken{}, err
	}
	d.changing.Lock()
	defer d.changing.Unlock()
	if err := d.store.SaveAgentToken(context.WithoutCancel(ctx), token); err != nil {
		return IssuedToken{}, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.tokens[token.ID.String()] = token
	return IssuedToken{token, signed}, nil
}

// RevokeAgentToken ends one of a room's tokens at once.
func (d *Directory) RevokeAgentToken(ctx context.Context, roomID, id string) error {
	d.changing.Lock()
	defer d.changing.Unlock()
	token, ok := d.agentToken(id)
	if !ok || token.Room != roomID {
		return fault.NotFound("agent token", id)
	}
	if err := d.store.DeleteAgentToken(context.WithoutCancel(ctx), token.ID); err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.tokens, id)
	return nil
}

// AgentTokens lists a room's tokens, newest first.
func (d *Directory) AgentTokens(roomID string) []access.AgentToken {
	d.mu.RLock()
	tokens := slices.Collect(maps.Values(d.tokens))
	d.mu.RUnlock()
	tokens = slices.DeleteFunc(tokens, func(t access.AgentToken) bool { return t.Room != roomID })
	slices.SortFunc(tokens, func(a, b access.AgentToken) int { return slices.Compare(b.ID[:], a.ID[:]) })
	return tokens
}

// TokenActive reports whether an agent token has not been revoked.
func (d *Directory) TokenActive(id string) bool {
	_, ok := d.agentToken(id)
	return ok
}

func (d *Directory) agentToken(id string) (access.AgentToken, bool) {
	d.mu.RLock()
	defer d.mu.RUnlock()
	token, ok := d.tokens[id]
	return token, ok
}

func (d *Directory) reloadTokens(ctx context.Context, _ string) error {
	stored, err := d.store.AgentTokens(ctx)
	if err != nil {
		return err
	}
	tokens := make(map[string]access.AgentToken, len(stored))
	for _, token := range stored {
		tokens[token.ID.String()] = token
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.tokens = tokens
	return nil
}
