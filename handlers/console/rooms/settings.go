package rooms

import (
	"cmp"
	"strconv"

	"github.com/labstack/echo/v4"

	"usher/engine/access"
	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/room/directory"
	"usher/handlers/console"
	view "usher/views/rooms"
	"usher/views/ui"
)

const latestChanges = 6

// SettingsPage shows a room's own settings, and who changed them last.
func (h Handler) SettingsPage(c echo.Context) (err error) {
	visit, defaults := console.Of(c), h.Engine.Catalog.Defaults()
	page := view.SettingsPage{
		Heading: console.RoomHeading(c), Room: visit.Room, Profiles: h.Engine.Directory.Profiles(), Kinds: h.Engine.Catalog.BuiltIn(),
		DefaultCascade: defaults.Cascade, CanConnect: visit.Can(access.Administer), ApprovalMinutes: h.approvalMinutes(c),
	}
	if page.Latest, err = h.Store.RoomRevisions(c.Request().Context(), visit.Room.ID, 0, latestChanges); err != nil {
		return err
	}
	return console.Render(c, "Settings", view.Settings(page))
}

func (h Handler) approvalMinutes(c echo.Context) int {
	return int(h.Engine.Catalog.Defaults().ApprovalLifetime(console.Of(c).Room).Minutes())
}

// SaveGeneral changes a room's name, and how long its approvals last.
func (h Handler) SaveGeneral(c echo.Context) error {
	return h.changeSettings(c, "Saved.", func(s *room.Settings) error {
		s.Name = console.Text(c, "name")
		return console.ReadChanged(c, "decisions.approvalMinutes", h.approvalMinutes(c), &s.Decisions.ApprovalMinutes)
	})
}

// SetModels changes which profiles a room asks, and in what order.
func (h Handler) SetModels(c echo.Context) error {
	return h.changeSettings(c, "Models saved.", func(s *room.Settings) error {
		s.Profiles = chosenProfiles(c)
		return nil
	})
}

func (h Handler) changeSettings(c echo.Context, done string, edit directory.Edit) error {
	if err := console.EditRoom(c, edit); err != nil {
		return console.Reject(c, err, h.SettingsPage)
	}
	return console.Redirect(c, ui.Path("rooms", console.Of(c).Room.ID, "settings"), done)
}

// Delete removes a room, once its ID has been typed.
func (h Handler) Delete(c echo.Context) error {
	r := console.Of(c).Room
	if console.Text(c, "confirm") != r.ID {
		return console.Reject(c, fault.Field("confirm", "Type %s to delete this room.", r.ID), h.SettingsPage)
	}
	if err := h.Engine.Directory.DeleteRoom(c.Request().Context(), r.ID); err != nil {
		return console.Reject(c, err, h.SettingsPage)
	}
	return console.Redirect(c, ui.Path("rooms"), "Deleted "+r.Name+".")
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
	return console.Render(c, "History", view.History(console.RoomHeading(c), h.Engine.Catalog.BuiltIn(), revisions, console.Here(c), next))
}
