// Package sessions is the console's view of a room's session ledger.
package sessions

import (
	"github.com/labstack/echo/v4"

	"usher/engine"
	"usher/engine/access"
	"usher/engine/decision"
	"usher/engine/gate/session"
	"usher/handlers/console"
	"usher/store"
	view "usher/views/sessions"
)

// Handler serves the Sessions page.
type Handler struct {
	Engine *engine.Engine
	Ledger *session.Ledger
	Store  *store.Store
}

// chosen is in the query, because a host may give a session an ID that no path can hold.
func chosen(c echo.Context) session.Key {
	return session.Key{Room: console.Of(c).Room.Key, ID: c.QueryParam("id")}
}

// Page lists the room's sessions, or shows the chosen one.
func (h Handler) Page(c echo.Context) (err error) {
	if chosen(c).ID != "" {
		return h.timeline(c)
	}
	page := view.ListPage{Heading: console.RoomHeading(c), Room: console.Of(c).Room, TaintedOnly: c.QueryParam("tainted") != "", Here: console.Here(c)}
	if page.Page, err = h.Ledger.List(c.Request().Context(), page.Room.Key, page.TaintedOnly, c.QueryParam("cursor")); err != nil {
		return err
	}
	return console.Render(c, "Sessions", view.List(page))
}

func (h Handler) timeline(c echo.Context) (err error) {
	ctx, visit, key := c.Request().Context(), console.Of(c), chosen(c)
	page := view.SessionPage{Heading: console.RoomHeading(c), Room: visit.Room, CanClear: visit.Can(access.Approve), Kinds: h.Engine.Catalog.Setups(visit.Room)}
	if page.History, err = h.Ledger.History(ctx, key); err != nil {
		return err
	}
	if page.Records, _, err = h.Store.Decisions(ctx, key.Room, decision.Filter{Session: key.ID, Limit: decision.DefaultLimit}); err != nil {
		return err
	}
	return console.Render(c, "Session", view.Session(page))
}

// Clear ends the chosen session's taint.
func (h Handler) Clear(c echo.Context) error {
	visit, key := console.Of(c), chosen(c)
	clearance := session.Clearance{Reason: console.Text(c, "reason"), Untrusted: console.Switched(c, "untrusted")}
	if _, err := h.Ledger.Clear(c.Request().Context(), key, visit.Account.Username, clearance); err != nil {
		return console.Reject(c, err, h.Page)
	}
	return console.Redirect(c, view.Href(visit.Room, key.ID), "Session cleared.")
}
