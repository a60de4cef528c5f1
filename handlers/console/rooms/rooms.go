// Package rooms serves the list of rooms, and a room's overview, members, agent tokens, history and settings.
package rooms

import (
	"time"

	"github.com/labstack/echo/v4"

	"usher/engine"
	"usher/engine/access"
	"usher/engine/decision"
	"usher/engine/room"
	"usher/handlers/console"
	"usher/handlers/console/decisions"
	"usher/store"
	decisionsview "usher/views/decisions"
	"usher/views/llms"
	view "usher/views/rooms"
)

const (
	pageSize        = 50
	recentDecisions = 8
)

// Handler serves the pages.
type Handler struct {
	Engine *engine.Engine
	Store  *store.Store
	// StartPage holds the form that Start takes.
	StartPage echo.HandlerFunc
}

// ListPage lists the viewer's rooms.
func (h Handler) ListPage(c echo.Context) error {
	visit := console.Of(c)
	page := view.ListPage{CanCreate: visit.Can(access.Administer), Asking: c.QueryParam("new") != ""}
	rooms, paging := console.Search(c, visit.Rooms(access.Read), func(r *room.Room) string { return r.ID }, func(r *room.Room) string { return r.ID + " " + r.Name })
	totals, err := h.Store.DecisionTotals(c.Request().Context(), decisions.RoomKeys(rooms), decisionsview.Day().Start(time.Now()))
	if err != nil {
		return err
	}
	for _, r := range rooms {
		role, _ := r.RoleOf(visit.Account.Username)
		page.Rooms = append(page.Rooms, view.Listed{Room: r, Role: role, Models: h.Engine.Directory.Cascade(r), Decisions: totals[r.Key]})
	}
	if page.Paging = paging; page.CanCreate {
		page.Profiles = h.Engine.Directory.Profiles()
	}
	return console.Render(c, "Rooms", view.List(page))
}

// OverviewPage shows how a room is doing.
func (h Handler) OverviewPage(c echo.Context) (err error) {
	ctx, visit := c.Request().Context(), console.Of(c)
	page := view.OverviewPage{Heading: console.RoomHeading(c), Room: visit.Room, CanConfigure: visit.Can(access.Configure)}
	for _, profile := range h.Engine.Directory.Cascade(visit.Room) {
		page.Models = append(page.Models, llms.Connection{Profile: profile, Health: h.Engine.Pool.Health(profile)})
	}
	page.Kinds = h.Engine.Catalog.Setups(visit.Room)
	if page.Activity, err = decisions.Activity(ctx, h.Store, decisionsview.Day(), visit.Room); err != nil {
		return err
	}
	if page.Recent, _, err = h.Store.Decisions(ctx, visit.Room.Key, decision.Filter{Limit: recentDecisions}); err != nil {
		return err
	}
	return console.Render(c, "Overview", view.Overview(page))
}
