// Package events serves Events → Rules, with the rule editor, and Events → Activity.
package events

import (
	"slices"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"usher/engine/access"
	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/room/directory"
	"usher/engine/rules"
	"usher/engine/rules/webhook"
	"usher/handlers/console"
	"usher/store"
	view "usher/views/events"
	"usher/views/ui"
)

// Handler serves the pages.
type Handler struct {
	Rules     *rules.Service
	Directory *directory.Directory
	Store     *store.Store
}

// frame chooses the room: the route's, the one that the address names, or else the first that has rules.
func (h Handler) frame(c echo.Context) (view.Frame, error) {
	visit := console.Of(c)
	rooms := visit.Rooms(access.Configure)
	f := view.Frame{Heading: console.SectionHeading(c), Room: visit.Room, Rooms: console.RoomOptions(c, access.Configure)}
	switch id := c.QueryParam("room"); {
	case f.Room != nil:
	case id != "":
		f.Room = h.Directory.Room(id)
		if err := visit.Principal().Require(access.Configure, f.Room); err != nil {
			return f, err
		}
	case len(rooms) == 0:
		return f, nil
	default:
		f.Room = rooms[max(slices.IndexFunc(rooms, func(r *room.Room) bool { return len(h.Rules.List(r)) > 0 }), 0)]
	}
	for i, tab := range f.Heading.Tabs {
		f.Heading.Tabs[i].Href = ui.WithQuery(tab.Href, "room", f.Room.ID)
	}
	return f, nil
}

// RulesPage lists a room's rules.
func (h Handler) RulesPage(c echo.Context) error {
	frame, err := h.frame(c)
	if err != nil {
		return err
	}
	if frame.Room == nil {
		return console.Render(c, "Rules", view.NoRoom(frame.Heading))
	}
	page := view.RulesPage{Frame: frame, Starters: rules.Starters(), Standings: map[string]rules.Standing{}}
	name := func(r *rules.Rule) string { return r.Name }
	page.Rules, page.Paging = console.Search(c, h.Rules.List(frame.Room), name, view.Searchable)
	standings, err := h.Store.RuleStandings(c.Request().Context(), frame.Room.Key)
	if err != nil {
		return err
	}
	for _, standing := range standings {
		page.Standings[standing.Rule] = standing
	}
	return console.Render(c, "Rules", view.Rules(page))
}

// Enable switches a rule on or off.
func (h Handler) Enable(c echo.Context) error {
	r, name, on := console.Of(c).Room, console.Param(c, "name"), console.Switched(c, "enabled")
	if err := h.Rules.Enable(c.Request().Context(), r, name, on); err != nil {
		return console.Reject(c, err, h.RulesPage)
	}
	done := name + " is off."
	if on {
		done = name + " is on."
	}
	return console.Redirect(c, ui.WithQuery(view.RulesHref(r), "q", c.QueryParam("q"), "cursor", c.QueryParam("cursor")), done)
}

// Delete removes a rule.
func (h Handler) Delete(c echo.Context) error {
	r, name := console.Of(c).Room, console.Param(c, "name")
	if err := h.Rules.Delete(c.Request().Context(), r, name); err != nil {
		return console.Reject(c, err, h.RulesPage)
	}
	return console.Redirect(c, view.RulesHref(r), "Deleted "+name+".")
}

// SaveLimits changes what the room sets for all of its rules.
func (h Handler) SaveLimits(c echo.Context) error {
	visit := console.Of(c)
	err := console.EditRoom(c, func(s *room.Settings) error {
		s.Events.DryRun = console.Switched(c, "events.dryRun")
		return console.ReadChanged(c, "events.modelCallsPerMinute", s.Events.CallLimit(), &s.Events.ModelCallsPerMinute)
	})
	if err != nil {
		return console.Reject(c, err, h.RulesPage)
	}
	return console.Redirect(c, view.RulesHref(visit.Room), "Saved.")
}

// ActivityPage shows what a room's rules have done, or gives htmx the list alone.
func (h Handler) ActivityPage(c echo.Context) error {
	frame, err := h.frame(c)
	if err != nil {
		return err
	}
	if frame.Room == nil {
		return console.Render(c, "Activity", view.NoRoom(frame.Heading))
	}
	page := view.ActivityPage{Frame: frame, Rules: h.Rules.List(frame.Room), Deliveries: map[uuid.UUID]webhook.Delivery{}}
	if page.Query, err = rules.ParseQuery(c.QueryParams(), "room"); err != nil {
		return err
	}
	if page.Page, err = h.Store.Activity(c.Request().Context(), frame.Room.Key, page.Query); err != nil {
		return err
	}
	var sent []uuid.UUID
	for _, a := range page.Page.Activity {
		for _, effect := range a.Actions {
			if effect.DeliveryID != uuid.Nil {
				sent = append(sent, effect.DeliveryID)
			}
		}
	}
	deliveries, err := h.Store.RoomDeliveries(c.Request().Context(), frame.Room.ID, sent...)
	if err != nil {
		return err
	}
	for _, delivery := range deliveries {
		page.Deliveries[delivery.ID] = delivery
	}
	if console.Wants(c, view.ActivityID) {
		return console.Fragment(c, view.ActivityList(page))
	}
	return console.Render(c, "Activity", view.Activity(page))
}

// Retry makes the next attempt at one of the room's deliveries now.
func (h Handler) Retry(c echo.Context) error {
	ctx, r := c.Request().Context(), console.Of(c).Room
	id, _ := uuid.Parse(c.Param("delivery")) // The zero ID names no delivery.
	deliveries, err := h.Store.RoomDeliveries(ctx, r.ID, id)
	if err != nil {
		return err
	}
	if len(deliveries) == 0 {
		return fault.NotFound("delivery", console.Param(c, "delivery"))
	}
	if err := h.Store.RetryDelivery(ctx, deliveries[0].Connection, id.String()); err != nil {
		return console.Reject(c, err, h.ActivityPage)
	}
	return console.Redirect(c, view.ActivityHref(r), "Sending it again now.")
}
