// Package search finds any page by its name, and a decision or an approval by its ID.
package search

import (
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"usher/engine"
	"usher/engine/access"
	"usher/engine/approval"
	"usher/engine/fault"
	"usher/engine/pack/shelf"
	"usher/engine/rules"
	"usher/handlers/console"
	"usher/handlers/console/decisions"
	"usher/store"
	"usher/views/approvals"
	"usher/views/events"
	"usher/views/llms"
	"usher/views/packs"
	view "usher/views/search"
	"usher/views/ui"
)

const maxHits = 12

// Handler serves the page, and the list in the dialog that every page has.
type Handler struct {
	Engine    *engine.Engine
	Store     *store.Store
	Packs     *shelf.Keeper
	Rules     *rules.Service
	Approvals *approval.Service
}

// Page lists what the viewer can open that fits the parameter q.
func (h Handler) Page(c echo.Context) (err error) {
	query := console.Text(c, "q")
	var hits []view.Hit
	if id, malformed := uuid.Parse(query); malformed == nil {
		if hits, err = h.byID(c, id); err != nil {
			return err
		}
	}
	// A room's ID can look like a decision's.
	if len(hits) == 0 {
		hits = h.byName(console.Of(c), strings.Fields(strings.ToLower(query)))
	}
	if console.Wants(c, ui.HitsID) {
		return console.Fragment(c, view.Hits(hits))
	}
	return console.Render(c, "Search", view.Page(query, hits))
}

// byName keeps the places whose name and setting hold every word between them. Rooms come first.
func (h Handler) byName(visit *console.Visit, words []string) (hits []view.Hit) {
	offer := func(icon ui.Icon, name, setting, href string, holds ...string) {
		text := strings.ToLower(strings.Join(append(holds, name, setting), " "))
		if len(hits) < maxHits && !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			hits = append(hits, view.Hit{Icon: icon, Name: name, Setting: setting, Href: href})
		}
	}
	rooms := visit.Rooms(access.Read)
	for _, r := range rooms {
		offer(ui.IconRoom, r.Name, "Room "+r.ID, ui.Path("rooms", r.ID))
	}
	for _, page := range visit.Destinations(nil) {
		offer(ui.IconArrowRight, page.Label, "", page.Href, page.Holds)
	}
	if visit.Can(access.Administer) {
		for _, profile := range h.Engine.Directory.Profiles() {
			offer(ui.IconModel, profile.Name, "Model "+profile.Model, llms.Href(profile.Name))
		}
		for _, version := range slices.Concat(h.Packs.Shelf().Own(), h.Packs.Shelf().BuiltIn()) {
			offer(ui.IconPackage, version.Name, "Pack", packs.Href(version.Name))
		}
	}
	for _, r := range rooms {
		if len(hits) == maxHits {
			break
		}
		for _, page := range visit.Destinations(r)[1:] { // Its overview stands above, as the room itself.
			offer(ui.IconArrowRight, page.Label, r.Name, page.Href, page.Holds)
		}
		if visit.Principal().Can(access.Configure, r) {
			for _, rule := range h.Rules.List(r) {
				offer(ui.IconZap, rule.Name, "Rule in "+r.Name, events.RuleHref(r, rule.Name))
			}
		}
	}
	return hits
}

// byID answers the same for what does not exist and for what the viewer may not see.
func (h Handler) byID(c echo.Context, id uuid.UUID) ([]view.Hit, error) {
	ctx, visit := c.Request().Context(), console.Of(c)
	rooms := visit.Rooms(access.Read)
	keys, err := h.Store.RoomsOfDecision(ctx, decisions.RoomKeys(rooms), id)
	if err != nil {
		return nil, err
	}
	for _, r := range rooms {
		if slices.Contains(keys, r.Key) {
			return []view.Hit{{Icon: ui.IconShield, Name: "Decision", Setting: r.Name, Href: ui.Path("rooms", r.ID, "decisions", id.String())}}, nil
		}
	}
	held, err := h.Approvals.Get(ctx, visit.Principal(), id.String())
	if _, refused := fault.As(err); refused {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if r := h.Engine.Directory.Room(held.RoomID); visit.Principal().Can(access.Approve, r) {
		return []view.Hit{{Icon: ui.IconInbox, Name: "Approval", Setting: r.Name, Href: approvals.Href(held)}}, nil
	}
	return nil, nil
}
