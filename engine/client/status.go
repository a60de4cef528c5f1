package client

import (
	"context"
	"net/http"
	"slices"
	"time"

	"usher/engine/access"
	"usher/engine/decision"
	"usher/engine/systemone/endpoint"
)

// statusTimeout is short, since the server asks neither a model nor its database.
const statusTimeout = 5 * time.Second

// RoomStatus is who a token is in its room, and how the room decides.
type RoomStatus struct {
	Subject     string                   `json:"subject"`
	Permissions []access.Permission      `json:"permissions"`
	Modes       map[string]decision.Mode `json:"modes"`
	Profiles    []string                 `json:"profiles"`
	Health      []ProfileHealth          `json:"health"`
	// Concurrency is how many calls the first profile takes at once.
	Concurrency int `json:"concurrency"`
}

// ProfileHealth is what the server's latest calls to a profile have found.
type ProfileHealth struct {
	Profile string         `json:"profile"`
	State   endpoint.State `json:"state"`
	Trouble string         `json:"trouble,omitzero"`
}

// Can reports whether the token holds a permission in the room.
func (s RoomStatus) Can(permission access.Permission) bool {
	return slices.Contains(s.Permissions, permission)
}

// Status asks about the client's room. Every member may, and it changes nothing.
func (c *Client) Status(ctx context.Context) (status RoomStatus, err error) {
	ctx, cancel := context.WithTimeout(ctx, statusTimeout)
	defer cancel()
	err = c.CallRoom(ctx, http.MethodGet, nil, &status, "status")
	return status, err
}
