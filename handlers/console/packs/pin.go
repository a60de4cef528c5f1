package packs

import (
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"usher/engine/access"
	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/handlers/console"
	"usher/views/decisions"
	view "usher/views/packs"
)

// KindPanel says on a kind's card which version the room uses, unless that is the built-in one.
func (h Handler) KindPanel(c echo.Context, setup *kind.Setup) (templ.Component, error) {
	if setup.Pin() == "" && slices.Contains(h.Engine.Catalog.BuiltIn(), setup.Kind) {
		return nil, nil
	}
	return view.KindPanel(setup, console.Of(c).Can(access.Administer)), nil
}

// KindOptions adds the choice of a version to a kind's form, where there is one.
func (h Handler) KindOptions() console.KindOptions {
	return console.KindOptions{
		Fields: func(_ echo.Context, setup *kind.Setup) templ.Component {
			return view.PinField(setup, h.Engine.Catalog.Pinnable(setup.Kind.Name))
		},
		Read: func(c echo.Context, setup *kind.Setup, settings *room.KindSettings, reset bool) error {
			if chosen := console.Values(c, decisions.FieldName(setup.Kind.Name, "pack")); reset {
				settings.Pack = ""
			} else if len(chosen) > 0 {
				settings.Pack = chosen[0]
			}
			return nil
		},
	}
}

// DecisionPanel leads from a decision to the saved version that made it.
func (h Handler) DecisionPanel(c echo.Context, r *decision.Record) (templ.Component, error) {
	if v, _ := h.Keeper.Shelf().Find(r.PackVersion); v != nil && !v.BuiltIn && console.Of(c).Can(access.Administer) {
		return view.MadeBy(v), nil
	}
	return nil, nil
}

// Pin makes a room use the version whose page this is.
func (h Handler) Pin(c echo.Context) error {
	v, err := h.find(c)
	if err != nil {
		return err
	}
	_, err = h.Engine.Directory.EditRoom(c.Request().Context(), console.Of(c).Account.Username, c.FormValue("room"), func(s *room.Settings) error {
		s.Decisions.Edit(v.Kind, func(settings *room.KindSettings) {
			if settings.Pack = v.Ref(); v.BuiltIn {
				settings.Pack = ""
			}
		})
		return nil
	})
	if err != nil {
		return console.Reject(c, err, h.PackPage)
	}
	return console.Redirect(c, view.Href(v.Ref()), "The room now uses "+v.Ref()+".")
}
