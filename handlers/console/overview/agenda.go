package overview

import (
	"cmp"
	"fmt"

	"github.com/labstack/echo/v4"

	"usher/engine/access"
	"usher/engine/decision"
	"usher/engine/room"
	"usher/engine/rules"
	"usher/handlers/console"
	"usher/handlers/console/decisions"
	"usher/store"
	decisionsview "usher/views/decisions"
	"usher/views/events"
	"usher/views/llms"
	view "usher/views/overview"
	"usher/views/ui"
)

// describeAgenda says what is wrong, what waits and what to do next. Each item is one that the viewer can act on.
func (h Handler) describeAgenda(c echo.Context, page *view.Page) error {
	viewer := console.Of(c).Principal()
	rooms := make([]*room.Room, len(page.Rooms))
	for i, r := range page.Rooms {
		rooms[i] = r.Room
	}
	signs, err := h.Store.Signs(c.Request().Context(), decisions.RoomKeys(rooms))
	if err != nil {
		return err
	}
	var theirs []*room.Room
	for _, r := range rooms {
		if n := signs[r.Key].FlaggedSessions; n > 0 && viewer.Can(access.Approve, r) {
			page.Waiting = append(page.Waiting, view.Item{
				Tone: ui.Warn, Text: ui.Plural(n, "flagged session") + " in " + r.Name + ".", Link: "Review", Href: ui.Path("rooms", r.ID, "sessions") + "?tainted=true",
			})
		}
		if viewer.Can(access.Configure, r) {
			theirs, page.Troubles = append(theirs, r), append(page.Troubles, h.troubles(console.Of(c), r, signs[r.Key])...)
		}
	}
	if len(theirs) == 0 {
		return nil
	}
	page.Next, err = h.suggestions(c, theirs, signs)
	return err
}

func (h Handler) troubles(visit *console.Visit, r *room.Room, signs store.RoomSigns) (items []view.Item) {
	gate := decisionsview.Kinds(h.Engine.Catalog.Setups(r)).Find("gate")
	if len(h.Engine.Directory.Cascade(r)) == 0 && gate.Stance() == decision.Enforce {
		item := view.Item{Tone: ui.Warn, Text: r.Name + " has no model, so its tool gate asks about every call.", Link: "Choose one", Href: ui.Path("rooms", r.ID, "settings")}
		if visit.Can(access.Administer) && len(h.Engine.Directory.Profiles()) == 0 {
			item.Link, item.Href = "Connect one", llms.NewHref
		}
		items = append(items, item)
	}
	if signs.RuleFailures > 0 {
		items = append(items, view.Item{
			Tone: ui.Warn, Text: fmt.Sprintf("Rules in %s failed %s in the last day.", r.Name, ui.Plural(signs.RuleFailures, "time")),
			Link: "See why", Href: ui.WithQuery(events.ActivityHref(r), "outcome", string(rules.Failed)),
		})
	}
	if signs.Undelivered > 0 {
		items = append(items, view.Item{
			Tone: ui.Warn, Text: ui.Plural(signs.Undelivered, "webhook") + " from " + r.Name + " not delivered yet.",
			Link: "See why", Href: cmp.Or(visit.Href("/console/connections/webhooks"), events.ActivityHref(r)),
		})
	}
	return items
}
