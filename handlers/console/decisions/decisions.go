// Package decisions serves Room Decisions and the page of one decision.
package decisions

import (
	"context"
	"maps"
	"time"

	"github.com/a-h/templ"
	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"usher/engine"
	"usher/engine/access"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/room"
	"usher/handlers/console"
	"usher/store"
	view "usher/views/decisions"
	"usher/views/ui"
)

const maxAnnounced = 99

// Handler serves the pages.
type Handler struct {
	Engine *engine.Engine
	Store  *store.Store
}

// Activity counts the decisions of some rooms in a window that ends now.
func Activity(ctx context.Context, s *store.Store, w view.Window, rooms ...*room.Room) (view.Activity, error) {
	since := w.Start(time.Now())
	counts, err := s.DecisionCounts(ctx, RoomKeys(rooms), since, w.Step)
	return view.Activity{Window: w, Since: since, Counts: counts}, err
}

// RoomKeys names rooms as the log does.
func RoomKeys(rooms []*room.Room) []int64 {
	keys := make([]int64, len(rooms))
	for i, r := range rooms {
		keys[i] = r.Key
	}
	return keys
}

// LogPage shows Room Decisions, or tells htmx how many decisions are new.
func (h Handler) LogPage(c echo.Context) error {
	visit := console.Of(c)
	filter, err := decision.ParseFilter(c.QueryParams(), "window")
	if err != nil {
		return err
	}
	if console.Wants(c, view.NewRowsID) {
		return h.announce(c, filter)
	}
	if err := h.Engine.Catalog.CheckFilter(c.Request().Context(), h.Store, visit.Room.Key, filter); err != nil {
		return err
	}
	page := view.LogPage{
		Heading: console.RoomHeading(c), Room: visit.Room, Kinds: h.Engine.Catalog.Setups(visit.Room),
		Query: maps.Clone(c.QueryParams()), Filter: filter,
		CanConfigure: visit.Can(access.Configure), HasModel: len(h.Engine.Directory.Cascade(visit.Room)) > 0,
	}
	if err := h.readLog(c, &page); err != nil {
		return err
	}
	if err := fillSlots(c, &page); err != nil {
		return err
	}
	return console.Render(c, "Room Decisions", view.Log(page))
}

func (h Handler) readLog(c echo.Context, page *view.LogPage) (err error) {
	ctx := c.Request().Context()
	if page.Records, page.NextCursor, err = h.Store.Decisions(ctx, page.Room.Key, page.Filter); err != nil {
		return err
	}
	if page.Week, err = Activity(ctx, h.Store, view.Week(), page.Room); err != nil {
		return err
	}
	for _, w := range view.Windows() {
		if w.Name == c.QueryParam("window") {
			page.Chosen, err = Activity(ctx, h.Store, w, page.Room)
			return err
		}
	}
	return fault.Field("window", "Use 7d or 30d, or leave it out for 24 hours.")
}

func fillSlots(c echo.Context, page *view.LogPage) (err error) {
	page.KindPanels, page.KindFields = map[string]templ.Component{}, map[string][]templ.Component{}
	for _, setup := range page.Kinds {
		for _, options := range console.SlotsOf(c).KindOptions {
			page.KindFields[setup.Kind.Name] = append(page.KindFields[setup.Kind.Name], options.Fields(c, setup))
		}
		if page.KindPanels[setup.Kind.Name], err = console.SlotsOf(c).Kind.Fill(c, setup); err != nil {
			return err
		}
	}
	page.LogActions, err = console.SlotsOf(c).Log.Fill(c, page.Filter)
	return err
}

func (h Handler) announce(c echo.Context, filter decision.Filter) error {
	ids, err := h.Store.DecisionIDs(c.Request().Context(), console.Of(c).Room.Key, filter, maxAnnounced+1)
	if err != nil {
		return err
	}
	return console.Fragment(c, view.NewRows(ui.WithQuery(console.Here(c), "after", ""), min(len(ids), maxAnnounced), len(ids) > maxAnnounced))
}

// DecisionPage shows one decision.
func (h Handler) DecisionPage(c echo.Context) error {
	page := view.DecisionPage{Room: console.Of(c).Room}
	id, err := uuid.Parse(c.Param("decision"))
	if err != nil {
		return fault.NotFound("decision", console.Param(c, "decision"))
	}
	if page.Record, err = h.Store.Decision(c.Request().Context(), page.Room.Key, id); err != nil {
		return err
	}
	page.Kinds = h.Engine.Catalog.SetupsAt(page.Room, page.Record.Kind, page.Record.PackVersion)
	if page.Panels, err = console.SlotsOf(c).Decision.Fill(c, page.Record); err != nil {
		return err
	}
	return console.Render(c, "Decision", view.Decision(page))
}
