package api

import (
	"net/http"

	"usher/engine/access"
	"usher/engine/room/directory"
)

// Tokens issues and revokes a room's agent tokens.
type Tokens struct{ Directory *directory.Directory }

type tokenList struct {
	Tokens []access.AgentToken `json:"tokens"`
}

// List describes the room's tokens.
func (h Tokens) List(c Call) error {
	return c.OK(tokenList{h.Directory.AgentTokens(c.Room.ID)}, nil)
}

// Issue makes a token, and returns it this once.
func (h Tokens) Issue(c Call) error {
	var request struct {
		Agent string `json:"agent"`
		Days  int    `json:"days"`
	}
	if err := c.Read(&request); err != nil {
		return err
	}
	token, err := h.Directory.IssueAgentToken(c.Request().Context(), c.Caller.Subject, c.Room.ID, request.Agent, request.Days)
	if err != nil {
		return err
	}
	return c.Reply(http.StatusCreated, token)
}

// Revoke ends a token.
func (h Tokens) Revoke(c Call) error {
	return c.Done(h.Directory.RevokeAgentToken(c.Request().Context(), c.Room.ID, c.Param("token")))
}
