// Package exports serves Settings → Import and export, and the log's Export button.
package exports

import (
	"io"
	"maps"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"usher/engine/access"
	"usher/engine/decision"
	"usher/engine/decision/export"
	"usher/engine/fault"
	"usher/engine/room/config"
	"usher/handlers/console"
	"usher/handlers/download"
	view "usher/views/exports"
	"usher/views/ui"
)

// Handler serves the page and the downloads.
type Handler struct {
	Exports *export.Service
	Config  *config.Service
}

// LogButton offers the log under the page's filters, from its newest decision on.
func (h Handler) LogButton(c echo.Context, _ decision.Filter) (templ.Component, error) {
	visit, filters := console.Of(c), maps.Clone(c.QueryParams())
	for name := range filters {
		if name == "cursor" || name == "limit" || name == "window" || filters.Get(name) == "" {
			delete(filters, name)
		}
	}
	return view.LogButton(visit.Room.ID, filters, visit.Can(access.Approve)), nil
}

// Decisions downloads a room's log.
func (h Handler) Decisions(c echo.Context) error {
	file, err := h.Exports.Decisions(console.Of(c).Room, c.QueryParams())
	return download.Send(c, file, err)
}

// RoomLabels downloads a room's labels.
func (h Handler) RoomLabels(c echo.Context) error {
	file, err := h.Exports.RoomLabels(console.Of(c).Room, c.QueryParams())
	return download.Send(c, file, err)
}

// Labels downloads every room's labels.
func (h Handler) Labels(c echo.Context) error {
	file, err := h.Exports.Labels(console.Of(c).Rooms(access.Approve), c.QueryParams())
	return download.Send(c, file, err)
}

// Settings downloads the file of all settings.
func (h Handler) Settings(c echo.Context) error { return download.Settings(c, h.Config) }

// Page offers the exports and the import.
func (h Handler) Page(c echo.Context) error {
	return console.Render(c, "Import and export", view.Page(console.SectionHeading(c)))
}

// Preview shows what an uploaded file would change.
func (h Handler) Preview(c echo.Context) error {
	upload, _, err := c.Request().FormFile("file")
	if err != nil {
		return console.Reject(c, fault.Field("file", "Choose a file of settings."), h.Page)
	}
	defer upload.Close()
	file, err := io.ReadAll(upload)
	if err != nil {
		return err
	}
	return h.preview(c, file)
}

func (h Handler) preview(c echo.Context, file []byte) error {
	page := view.PreviewPage{Heading: console.SectionHeading(c), Kinds: h.Config.Catalog.BuiltIn(), Prune: console.Switched(c, "prune")}
	doc, err := config.Read(file)
	if err == nil {
		page.Diff, err = h.Config.Import(c.Request().Context(), "", doc, config.Options{DryRun: true, Prune: page.Prune})
	}
	if err != nil {
		return console.Reject(c, err, h.Page)
	}
	if err := doc.Compact(); err != nil {
		return err
	}
	page.File = string(doc)
	return console.Render(c, "Review the import", view.Preview(page))
}

// Import makes the changes that were previewed or, if they are no longer the same, previews them again.
func (h Handler) Import(c echo.Context) error {
	file := []byte(c.FormValue("settings"))
	options := config.Options{Prune: console.Switched(c, "prune"), Expect: c.FormValue("expect")}
	diff, err := h.Config.Import(c.Request().Context(), console.Of(c).Account.Username, file, options)
	if err != nil {
		return console.Reject(c, err, func(c echo.Context) error { return h.preview(c, file) })
	}
	if len(diff.Notes) > 0 {
		return console.Render(c, "Imported", view.Imported(console.SectionHeading(c), diff))
	}
	return console.Redirect(c, view.Href(), "Made "+ui.Plural(len(diff.Changes), "change")+".")
}
