// Package audit serves the settings page of the decision log.
package audit

import (
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"usher/engine/decision/audit"
	"usher/engine/fault"
	"usher/handlers/console"
	view "usher/views/audit"
)

// Handler serves the page.
type Handler struct{ Chain *audit.Chain }

// Page shows retention and how far the log is sealed.
func (h Handler) Page(c echo.Context) error { return h.render(c, nil) }

func (h Handler) render(c echo.Context, confirm *view.Deletion) error {
	retention, err := h.Chain.Retention(c.Request().Context())
	if err != nil {
		return err
	}
	last, err := h.Chain.Last(c.Request().Context())
	if err != nil {
		return err
	}
	return console.Render(c, "Decision log", view.Settings(view.Page{Heading: console.SectionHeading(c), Retention: retention, Last: last, Confirm: confirm}))
}

// SaveRetention asks first if the new setting would delete decisions at once.
func (h Handler) SaveRetention(c echo.Context) error {
	ctx := c.Request().Context()
	var days *int
	if text := console.Text(c, "days"); text != "" {
		number, err := strconv.Atoi(text)
		if err != nil {
			return console.Reject(c, fault.Field("days", "Use a whole number of days, or leave it empty."), h.Page)
		}
		days = &number
		cutoff, deletes, err := h.Chain.WouldDelete(ctx, time.Now(), number)
		if err != nil {
			return console.Reject(c, err, h.Page)
		}
		if deletes && c.FormValue("confirmed") != text {
			return console.Again(c, func(c echo.Context) error { return h.render(c, &view.Deletion{Days: text, Before: cutoff}) })
		}
	}
	if err := h.Chain.SetRetention(ctx, console.Of(c).Account.Username, days); err != nil {
		return console.Reject(c, err, h.Page)
	}
	return console.Redirect(c, view.Href(), "Saved.")
}
