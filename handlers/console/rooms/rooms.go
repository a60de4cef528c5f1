// Package rooms serves the list of rooms, and a room's overview, members, agent tokens, history and settings.
package rooms

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/labstack/echo/v4"

	"usher/engine"
	"usher/engine/access"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/room/directory"
	"usher/handlers/console"
	"usher/handlers/console/decisions"
	"usher/store"
	decisionsview "usher/views/decisions"
	"usher/views/llms"
	view "usher/views/rooms"
	"usher/views/ui"
)

const (
	pageSize        = 50
	recentDecisions = 8
)

// Handler serves the pages.
type Handler struct {
	Engine *engine.Engine
	Store  *store.Store
}

// edit changes the visit's room in the viewer's name.
func (h Handler) edit(c echo.Context, edit directory.Edit) error {
	visit := console.Of(c)
	_, err := h.Engine.Directory.EditRoom(c.Request().Context(), visit.Account.Username, visit.Room.ID, edit)
	return err
}

// ListPage lists the viewer's rooms.
func (h Handler) ListPage(c echo.Context) error {
	visit := console.Of(c)
	page := view.ListPage{CanCreate: visit.Can(access.Administer)}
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

// Create makes a room, with an ID made from its name unless one is given.
func (h Handler) Create(c echo.Context) error {
	name := console.Text(c, "name")
	id := cmp.Or(console.Text(c, "id"), slug(name))
	_, err := h.Engine.Directory.CreateRoom(c.Request().Context(), console.Of(c).Account.Username, id, func(s *room.Settings) error {
		s.Name, s.Profiles = name, chosenProfiles(c)
		return nil
	})
	if err != nil {
		return console.Reject(c, err, h.ListPage)
	}
	return console.Redirect(c, ui.Path("rooms", id), "Room created.")
}

func slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return strings.Join(words, "-")
}

func chosenProfiles(c echo.Context) []string {
	return slices.DeleteFunc(slices.Clone(console.Values(c, "profiles")), func(name string) bool { return name == "" })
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
	if page.Panels, err = console.SlotsOf(c).Room.Fill(c, visit.Room); err != nil {
		return err
	}
	return console.Render(c, "Overview", view.Overview(page))
}

// HistoryPage shows who changed which setting.
func (h Handler) HistoryPage(c echo.Context) error {
	before, err := strconv.ParseInt(cmp.Or(c.QueryParam("cursor"), "0"), 10, 64)
	if err != nil {
		return fault.Field("cursor", "Use the number of a version.")
	}
	revisions, err := h.Store.RoomRevisions(c.Request().Context(), console.Of(c).Room.ID, before, pageSize+1)
	if err != nil {
		return err
	}
	var next string
	if len(revisions) > pageSize {
		revisions, next = revisions[:pageSize], strconv.FormatInt(revisions[pageSize-1].Version, 10)
	}
	return console.Render(c, "History", view.History(console.RoomHeading(c), revisions, console.Here(c), next))
}
