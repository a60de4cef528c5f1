package overview

import (
	"context"
	"fmt"
	"slices"

	"github.com/labstack/echo/v4"

	"usher/engine/access"
	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/handlers/console"
	"usher/handlers/console/decisions"
	"usher/store"
	"usher/views/calibration"
	decisionsview "usher/views/decisions"
	"usher/views/events"
	view "usher/views/overview"
	"usher/views/ui"
)

// suggestions are in order of their worth. rooms are those that the viewer configures, the busiest first.
func (h Handler) suggestions(c echo.Context, rooms []*room.Room, signs map[int64]store.RoomSigns) (items []view.Item, err error) {
	ctx := c.Request().Context()
	suggest := func(text, link, href string) {
		items = append(items, view.Item{Tone: ui.Accent, Text: text, Link: link, Href: href})
	}
	// A room that keeps labels is nearest to a promotion.
	nearest := rooms[max(0, slices.IndexFunc(rooms, func(r *room.Room) bool { return h.Review.Labels.Policy(r).Labels }))]
	setup, changed, err := h.mostChanged(ctx, nearest)
	if err != nil {
		return nil, err
	}
	if changed > 0 {
		suggest(fmt.Sprintf("In %s, enforcing “%s” would have changed %s this week.", nearest.Name, setup.Kind.Title, ui.Plural(changed, "decision")),
			"Weigh the evidence", calibration.Href(nearest.ID, setup.Kind.Name, "calibration", "thresholds"))
	}
	if !slices.ContainsFunc(rooms, func(r *room.Room) bool { return signs[r.Key].HasHook }) {
		if i := slices.IndexFunc(rooms, func(r *room.Room) bool { return len(r.Bots) == 0 }); i >= 0 {
			suggest("Put the gate before every tool call of a coding agent.", "Install a hook", ui.Path("rooms", rooms[i].ID, "agents"))
		}
	}
	if console.Of(c).Can(access.Administer) {
		webhooks, err := h.Store.Webhooks(ctx)
		if err != nil {
			return nil, err
		}
		if len(webhooks) == 0 {
			suggest("Hear in your chat when a call waits for approval.", "Add a webhook", ui.Path("connections", "webhooks"))
		}
	}
	if !slices.ContainsFunc(rooms, func(r *room.Room) bool { return signs[r.Key].HasRules }) {
		suggest("React to an application's events with a model's answers.", "Build a rule", events.RulesHref(rooms[0]))
	}
	return items, nil
}

// mostChanged is the kind in shadow, among those that can be calibrated, in which enforce would have changed most this week.
func (h Handler) mostChanged(ctx context.Context, r *room.Room) (most *kind.Setup, changed int64, err error) {
	week, err := decisions.Activity(ctx, h.Store, decisionsview.Week(), r)
	for _, setup := range h.Review.Kinds(r) {
		if n := week.Of(setup.Kind.Name).Differing(); n > changed && setup.Stance() == decision.Shadow {
			most, changed = setup, n
		}
	}
	return most, changed, err
}
