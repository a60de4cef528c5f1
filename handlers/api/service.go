package api

import (
	"cmp"
	"context"
	"time"

	"usher/engine"
	"usher/engine/access"
	"usher/engine/client"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/store"
)

const readyTimeout = time.Second

// Service tells how the server and a room are doing.
type Service struct {
	Version string
	Engine  *engine.Engine
	Store   *store.Store
}

type liveness struct {
	Status  string `json:"status"`
	Version string `json:"version"`
}

// Health answers while the process runs.
func (h Service) Health(c Call) error { return c.OK(liveness{"ok", h.Version}, nil) }

// Ready answers 200 while decisions can be recorded.
func (h Service) Ready(c Call) error {
	ctx, cancel := context.WithTimeout(c.Request().Context(), readyTimeout)
	defer cancel()
	if err := h.Store.Ping(ctx); err != nil {
		return fault.New(fault.ClassUnavailable, "database_unavailable", "The database does not answer, so nothing can be recorded or allowed.")
	}
	return h.Health(c)
}

// RoomStatus tells the caller who they are in a room, and how it decides.
func (h Service) RoomStatus(c Call) error {
	status := client.RoomStatus{Subject: c.Caller.Subject, Modes: map[string]decision.Mode{}}
	for _, permission := range []access.Permission{access.Read, access.Decide, access.Approve, access.Configure} {
		if c.Caller.Can(permission, c.Room) {
			status.Permissions = append(status.Permissions, permission)
		}
	}
	for _, setup := range h.Engine.Catalog.Setups(c.Room) {
		status.Modes[setup.Kind.Name] = setup.Mode().Value
	}
	for _, profile := range h.Engine.Directory.Cascade(c.Room) {
		found := h.Engine.Pool.Health(profile)
		health := client.ProfileHealth{Profile: profile.Name, State: found.State}
		if found.Failure != nil {
			health.Trouble = found.Failure.Message
		}
		status.Profiles, status.Health = append(status.Profiles, profile.Name), append(status.Health, health)
		status.Concurrency = cmp.Or(status.Concurrency, profile.Effective().Limits.Concurrency)
	}
	return c.OK(status, nil)
}
