// Package modelstats puts the figures of a profile's calls on its page.
package modelstats

import (
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"usher/engine/systemone/callstats"
	"usher/engine/systemone/endpoint"
	"usher/views/decisions"
	"usher/views/llms"
	view "usher/views/modelstats"
)

// Handler fills the slot.
type Handler struct {
	Calls *callstats.Recorder
	Pool  *endpoint.Pool
}

// Panel shows the window that the URL names, or the last day.
func (h Handler) Panel(c echo.Context, profile endpoint.Profile) (templ.Component, error) {
	figures := view.Figures{Health: h.Pool.Health(profile), Window: decisions.Day(), Href: llms.Href(profile.Name)}
	for _, window := range decisions.Windows() {
		if window.Name == c.QueryParam("window") {
			figures.Window = window
		}
	}
	figures.Since = figures.Window.Start(time.Now())
	var err error
	figures.Report, err = h.Calls.Report(c.Request().Context(), profile.Name, figures.Since, figures.Window.Step, figures.Window.Slots)
	return view.Panel(figures), err
}
