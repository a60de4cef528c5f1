package api

import (
	"cmp"

	"usher/engine/fault"
	"usher/engine/gate/session"
)

// Sessions reads a room's session ledger, and clears a taint.
type Sessions struct{ Ledger *session.Ledger }

func (c Call) session() session.Key { return session.Key{Room: c.Room.Key, ID: c.pathText("session")} }

// List returns a page of the room's sessions.
func (h Sessions) List(c Call) error {
	tainted, err := fault.ParseBool("tainted", cmp.Or(c.QueryParam("tainted"), "false"))
	if err != nil {
		return err
	}
	return c.OK(h.Ledger.List(c.Request().Context(), c.Room.Key, tainted, c.QueryParam("cursor")))
}

// Get returns a session with its latest events.
func (h Sessions) Get(c Call) error {
	return c.OK(h.Ledger.History(c.Request().Context(), c.session()))
}

// Clear ends a session's taint.
func (h Sessions) Clear(c Call) error {
	var clearance session.Clearance
	if err := c.Read(&clearance); err != nil {
		return err
	}
	return c.OK(h.Ledger.Clear(c.Request().Context(), c.session(), c.Caller.Subject, clearance))
}
