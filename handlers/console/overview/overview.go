// Package overview serves the console's first page.
package overview

import (
	"cmp"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"usher/engine"
	"usher/engine/access"
	"usher/engine/calibrate/review"
	"usher/engine/room"
	"usher/handlers/console"
	"usher/handlers/console/decisions"
	"usher/store"
	decisionsview "usher/views/decisions"
	"usher/views/llms"
	view "usher/views/overview"
)

const busiestRooms = 6

// Handler serves the page.
type Handler struct {
	Engine *engine.Engine
	Store  *store.Store
	Review *review.Service
}

// Page shows how the viewer's rooms are doing, and what is left to set up.
func (h Handler) Page(c echo.Context) (err error) {
	ctx, visit := c.Request().Context(), console.Of(c)
	rooms := visit.Rooms(access.Read)
	page := view.Page{Admin: visit.Can(access.Administer)}
	if page.Activity, err = decisions.Activity(ctx, h.Store, decisionsview.Day(), rooms...); err != nil {
		return err
	}
	totals, err := h.Store.DecisionTotals(ctx, decisions.RoomKeys(rooms), page.Activity.Since)
	if err != nil {
		return err
	}
	for _, r := range rooms {
		page.Rooms = append(page.Rooms, view.Room{Room: r, Decisions: totals[r.Key]})
	}
	slices.SortStableFunc(page.Rooms, func(a, b view.Room) int { return cmp.Compare(b.Decisions, a.Decisions) })
	if err := h.describeAgenda(c, &page); err != nil {
		return err
	}
	page.Rooms = page.Rooms[:min(len(page.Rooms), busiestRooms)]
	if page.Admin {
		if err := h.describeSetup(c, rooms, &page); err != nil {
			return err
		}
	}
	if page.Panels, err = console.SlotsOf(c).Overview.Fill(c, rooms); err != nil {
		return err
	}
	if console.Wants(c, view.FiguresID) {
		return console.Fragment(c, view.Figures(page))
	}
	return console.Render(c, "Overview", view.Overview(page))
}

func (h Handler) describeSetup(c echo.Context, rooms []*room.Room, page *view.Page) error {
	directory := h.Engine.Directory
	for _, profile := range directory.Profiles() {
		page.Models = append(page.Models, llms.Connection{Profile: profile, Health: h.Engine.Pool.Health(profile), Rooms: directory.RoomsUsing(profile.Name)})
	}
	if page.Decided = page.Activity.Total() > 0; !page.Decided {
		ever, err := h.Store.DecisionTotals(c.Request().Context(), decisions.RoomKeys(rooms), time.Unix(0, 0))
		if err != nil {
			return err
		}
		page.Decided = len(ever) > 0
	}
	return nil
}
