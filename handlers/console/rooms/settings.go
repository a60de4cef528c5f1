package rooms

import (
	"github.com/labstack/echo/v4"

	"usher/engine/access"
	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/room/directory"
	"usher/handlers/console"
	view "usher/views/rooms"
	"usher/views/ui"
)

// SettingsPage shows a room's name and models.
func (h Handler) SettingsPage(c echo.Context) error {
	visit := console.Of(c)
	return console.Render(c, "Settings", view.Settings(view.SettingsPage{
		Heading: console.RoomHeading(c), Room: visit.Room, Profiles: h.Engine.Directory.Profiles(),
		DefaultCascade: h.Engine.Catalog.Defaults().Cascade, CanConnect: visit.Can(access.Administer),
	}))
}

// Rename changes a room's name.
func (h Handler) Rename(c echo.Context) error {
	return h.changeSettings(c, "Name saved.", func(s *room.Settings) error {
		s.Name = console.Text(c, "name")
		return nil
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
	if err := h.edit(c, edit); err != nil {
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
