package decisions

import (
	"github.com/labstack/echo/v4"

	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/handlers/console"
	view "usher/views/decisions"
)

// SetKind saves a kind's mode, thresholds and options, or resets them.
func (h Handler) SetKind(c echo.Context) error {
	visit := console.Of(c)
	setup, err := h.Engine.Catalog.Setup(visit.Room, console.Param(c, "kind"))
	if err != nil {
		return err
	}
	err = console.EditRoom(c, func(s *room.Settings) (err error) {
		s.Decisions.Edit(setup.Kind.Name, func(settings *room.KindSettings) { err = readKind(c, setup, settings) })
		return err
	})
	if err != nil {
		return console.Reject(c, err, h.LogPage)
	}
	return console.Redirect(c, view.KindHref(visit.Room, setup.Kind.Name), "Saved "+setup.Kind.Title+".")
}

// readKind keeps only what differs from the value in force, so that the rest goes on following the server's defaults.
func readKind(c echo.Context, setup *kind.Setup, settings *room.KindSettings) error {
	reset := c.FormValue("reset") != ""
	for _, options := range console.SlotsOf(c).KindOptions {
		if err := options.Read(c, setup, settings, reset); err != nil {
			return fault.Under("decisions."+setup.Kind.Name, err)
		}
	}
	if reset {
		settings.Mode, settings.Thresholds, settings.MarginMin, settings.Sample = "", nil, nil, nil
		return nil
	}
	if mode := decision.Mode(c.FormValue(view.FieldName(setup.Kind.Name, "mode"))); mode != "" && mode != setup.Mode().Value {
		settings.Mode = mode
	}
	for _, number := range view.Numbers(setup) {
		name := view.FieldName(setup.Kind.Name, number.Path)
		value, err := console.Number(c, name)
		switch {
		case err != nil:
			return err
		case value == nil:
			return fault.Field(name, "“%s” is empty. Give a number from 0 to 1.", number.Label)
		case *value != number.Value:
			number.Set(settings, value)
		}
	}
	return nil
}
