// Package tools is the console's editor of a room's tool policy, and of the options of the kinds that judge tools.
package tools

import (
	"fmt"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"usher/engine/access"
	"usher/engine/decision"
	"usher/engine/gate"
	"usher/engine/gate/resultcheck"
	"usher/engine/gate/toolpolicy"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/engine/room/directory"
	"usher/handlers/console"
	view "usher/views/tools"
)

// Handler serves the Tool policy page.
type Handler struct{}

// Page shows the room's tool policy.
func (Handler) Page(c echo.Context) error {
	page := view.PolicyPage{Heading: console.RoomHeading(c), Room: console.Of(c).Room, Unclassified: c.QueryParam("classify")}
	return console.Render(c, "Tool policy", view.Policy(page))
}

// save edits the room and goes on to href.
func (h Handler) save(c echo.Context, href, done string, edit directory.Edit) error {
	if err := console.EditRoom(c, edit); err != nil {
		return console.Reject(c, err, h.Page)
	}
	return console.Redirect(c, href, done)
}

func here(c echo.Context) string { return view.Href(console.Of(c).Room) }

func lines(c echo.Context, name string) []string { return strings.Split(console.Text(c, name), "\n") }

// SetClasses saves which tools are read-only, internal and external.
func (h Handler) SetClasses(c echo.Context) error {
	return h.save(c, here(c), "Saved the classes of tools.", func(s *room.Settings) error {
		for _, class := range toolpolicy.Classes() {
			*s.ToolPolicy.List(class) = strings.Split(strings.Join(lines(c, view.ClassField(class)), ","), ",")
		}
		return nil
	})
}

// Classify declares one tool.
func (h Handler) Classify(c echo.Context) error {
	tool, class := c.FormValue("tool"), toolpolicy.Class(c.FormValue("class"))
	return h.save(c, here(c), fmt.Sprintf("%s is now %s.", tool, strings.ToLower(view.ClassLabel(class))), func(s *room.Settings) error {
		return s.ToolPolicy.Classify(tool, class)
	})
}

// SetData saves whether the room has private data, and its canaries.
func (h Handler) SetData(c echo.Context) error {
	return h.save(c, here(c), "Saved private data and canaries.", func(s *room.Settings) error {
		if private := console.Switched(c, "privateData"); private != s.HasPrivateData() {
			s.PrivateData = &private
		}
		s.Canaries = lines(c, "canaries")
		return nil
	})
}

// KindOptions adds the options of the kinds that judge tools to their forms.
func KindOptions() console.KindOptions {
	return console.KindOptions{Read: readOptions, Fields: func(_ echo.Context, setup *kind.Setup) templ.Component { return view.OptionFields(setup) }}
}

// readOptions leaves an option that is unchanged to go on following the server's defaults.
func readOptions(c echo.Context, setup *kind.Setup, settings *room.KindSettings, reset bool) error {
	switch {
	case reset:
		settings.ToolOptions = room.ToolOptions{}
	case setup.Kind.Name == gate.ApproveToolName:
		override(&settings.TwoKey, gate.TwoKey(setup), console.Switched(c, "twoKey"))
		override(&settings.AutoHandoff, gate.AutoHandoff(setup), console.Switched(c, "autoHandoff"))
	case setup.Kind.Name == resultcheck.Name:
		override(&settings.OnUnscored, resultcheck.OnUnscored(setup), room.Unscored(c.FormValue("onUnscored")))
	}
	return nil
}

func override[T comparable](own **T, inForce room.Sourced[T], chosen T) {
	if chosen != inForce.Value {
		*own = &chosen
	}
}

// KindPanel fills the cards of the kinds that judge tools.
func KindPanel(_ echo.Context, setup *kind.Setup) (templ.Component, error) {
	return view.KindPanel(setup), nil
}

// OfferClasses lets an admin classify the tool that a two-key ask names, on the decision's page.
func OfferClasses(c echo.Context, record *decision.Record) (templ.Component, error) {
	visit := console.Of(c)
	for _, reason := range record.Reasons {
		if reason.Code == gate.UnclassifiedReason && visit.Can(access.Configure) {
			return view.Classify(visit.Room, record.ToolName), nil
		}
	}
	return templ.NopComponent, nil
}
