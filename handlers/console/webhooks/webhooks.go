// Package webhooks serves Connections → Webhooks.
package webhooks

import (
	"strings"
	"unicode"

	"github.com/labstack/echo/v4"

	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/room/directory"
	"usher/engine/rules/webhook"
	"usher/handlers/console"
	"usher/store"
	view "usher/views/webhooks"
)

// Handler serves the pages.
type Handler struct {
	Webhooks  *webhook.Service
	Directory *directory.Directory
	Store     *store.Store
}

// ListPage lists the connections.
func (h Handler) ListPage(c echo.Context) error {
	connections, err := h.Webhooks.List(c.Request().Context())
	if err != nil {
		return err
	}
	return console.Render(c, "Webhooks", view.List(console.SectionHeading(c), connections))
}

// Page shows one connection.
func (h Handler) Page(c echo.Context) error { return h.show(c, console.Param(c, "name"), view.Page{}) }

func (h Handler) show(c echo.Context, name string, page view.Page) (err error) {
	ctx := c.Request().Context()
	if page.Connection, err = h.Webhooks.Get(ctx, name); err != nil {
		return err
	}
	if page.Deliveries, err = h.Store.Deliveries(ctx, name, decision.DefaultLimit); err != nil {
		return err
	}
	if console.Wants(c, view.DeliveriesID) {
		return console.Fragment(c, view.Deliveries(page.Deliveries))
	}
	return console.Render(c, name, view.Connection(page))
}

// Create adds a connection, and shows its secret once.
func (h Handler) Create(c echo.Context) error {
	name := console.Text(c, "name")
	if _, err := h.Webhooks.Get(c.Request().Context(), name); err == nil {
		return console.Reject(c, fault.Field("name", "There is already a webhook with this name. Choose another."), h.ListPage)
	}
	return h.put(c, name, h.ListPage, h.readForm)
}

// Save changes a connection.
func (h Handler) Save(c echo.Context) error {
	return h.put(c, console.Param(c, "name"), h.Page, h.readForm)
}

// ReplaceSecret makes a new signing secret, and shows it once.
func (h Handler) ReplaceSecret(c echo.Context) error {
	return h.put(c, console.Param(c, "name"), h.Page, func(_ echo.Context, draft *webhook.Draft) error {
		draft.Secret = ""
		return nil
	})
}

func (h Handler) put(c echo.Context, name string, form echo.HandlerFunc, edit func(echo.Context, *webhook.Draft) error) error {
	saved, err := h.Webhooks.Put(c.Request().Context(), name, func(draft *webhook.Draft) error { return edit(c, draft) })
	if err != nil {
		return console.Reject(c, err, form)
	}
	if saved.Secret != "" {
		return h.show(c, name, view.Page{Saved: saved})
	}
	return console.Redirect(c, view.Href(name), "Saved "+name+".")
}

func (h Handler) readForm(c echo.Context, draft *webhook.Draft) error {
	if address := console.Text(c, "url"); address != "" {
		draft.URL = address
	}
	draft.Format, draft.Approvals = webhook.Format(c.FormValue("format")), new(console.Switched(c, "approvals"))
	draft.Rooms = strings.FieldsFunc(c.FormValue("rooms"), func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
	for _, id := range draft.Rooms {
		if h.Directory.Room(id) == nil {
			return fault.Field("rooms", "There is no room with the ID %q. Mend it, or take it out.", id)
		}
	}
	return nil
}

// Test sends one message, and shows how it went.
func (h Handler) Test(c echo.Context) error {
	name := console.Param(c, "name")
	result, err := h.Webhooks.Test(c.Request().Context(), name)
	if err != nil {
		return err
	}
	return h.show(c, name, view.Page{Test: &result})
}

// Retry makes the next attempt at a delivery now.
func (h Handler) Retry(c echo.Context) error {
	name := console.Param(c, "name")
	if err := h.Store.RetryDelivery(c.Request().Context(), name, console.Param(c, "delivery")); err != nil {
		return console.Reject(c, err, h.Page)
	}
	return console.Redirect(c, view.Href(name), "Trying again.")
}

// Delete removes a connection.
func (h Handler) Delete(c echo.Context) error {
	name := console.Param(c, "name")
	if err := h.Webhooks.Delete(c.Request().Context(), name); err != nil {
		return err
	}
	return console.Redirect(c, view.Href(), "Deleted "+name+".")
}
