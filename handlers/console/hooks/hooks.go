// Package hooks shows a room's coding agents in the console.
package hooks

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"usher/engine"
	"usher/engine/decision"
	"usher/engine/hook"
	"usher/engine/room"
	"usher/handlers/console"
	"usher/store"
	"usher/views/decisions"
	view "usher/views/hooks"
)

// Handler fills the Agents tab.
type Handler struct {
	Engine *engine.Engine
	Store  *store.Store
}

// Card shows when each client was last seen, and how to install its hook.
func (h Handler) Card(c echo.Context, r *room.Room) (templ.Component, error) {
	sightings, err := h.Store.Sightings(c.Request().Context(), r.ID)
	if err != nil {
		return nil, err
	}
	kinds := decisions.Kinds(h.Engine.Catalog.Setups(r))
	staticOnly := hook.InstallsStatic(len(h.Engine.Directory.Cascade(r)), func(kind string) decision.Mode { return kinds.Find(kind).Stance() })
	return view.Card(view.Clients{Origin: console.Origin(c), Room: r, Sightings: sightings, StaticOnly: staticOnly}), nil
}
