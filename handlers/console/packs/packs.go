// Package packs serves the pages of packs: their versions, their editor and their tests.
package packs

import (
	"mime"
	"net/http"

	"github.com/labstack/echo/v4"

	"usher/engine"
	"usher/engine/access"
	"usher/engine/pack/shelf"
	"usher/engine/pack/trial"
	"usher/handlers/console"
	view "usher/views/packs"
	"usher/views/ui"
)

// Handler serves the pages.
type Handler struct {
	Engine *engine.Engine
	Keeper *shelf.Keeper
}

// ListPage shows every pack.
func (h Handler) ListPage(c echo.Context) error {
	s := h.Keeper.Shelf()
	page := view.ListPage{Kinds: h.Engine.Catalog.BuiltIn()}
	for _, v := range s.Own() {
		page.Own = append(page.Own, view.Entry{Version: v, Uses: h.Keeper.Uses(v)})
	}
	return console.Render(c, "Packs", view.List(page))
}

func (h Handler) find(c echo.Context) (*shelf.Version, error) {
	return h.Keeper.Shelf().Find(console.Param(c, "pack"))
}

// PackPage shows one version of a pack.
func (h Handler) PackPage(c echo.Context) error { return h.render(c, nil) }

func (h Handler) render(c echo.Context, report *trial.Report) error {
	v, err := h.find(c)
	if err != nil {
		return err
	}
	s := h.Keeper.Shelf()
	page := view.PackPage{
		Entry: view.Entry{Version: v, Uses: h.Keeper.Uses(v)}, Versions: s.Versions(v.Name), Before: s.Before(v),
		Rooms: console.RoomOptions(c, access.Configure), Profiles: h.Engine.Directory.Profiles(), Report: report,
	}
	page.Loaded, page.Problem = v.Load()
	return console.Render(c, v.Name, view.Pack(page))
}

// Download answers with a version's YAML as a file.
func (h Handler) Download(c echo.Context) error {
	v, err := h.find(c)
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": v.Name + ".yaml"}))
	return c.Blob(http.StatusOK, "application/yaml", []byte(v.Source))
}

// Test runs a version's cases against the chosen profiles.
func (h Handler) Test(c echo.Context) error {
	v, err := h.find(c)
	if err != nil {
		return err
	}
	k, err := v.Load()
	if err != nil {
		return err
	}
	report, err := trial.Eval(c.Request().Context(), h.Engine, k, console.Values(c, "profiles"))
	if err != nil {
		return console.Reject(c, err, h.PackPage)
	}
	return console.Again(c, func(c echo.Context) error { return h.render(c, report) })
}

// Delete removes a pack.
func (h Handler) Delete(c echo.Context) error {
	v, err := h.find(c)
	if err != nil {
		return err
	}
	if err := h.Keeper.Delete(c.Request().Context(), v.Name); err != nil {
		return console.Reject(c, err, h.PackPage)
	}
	return console.Redirect(c, ui.Path("packs"), "Deleted "+v.Name+".")
}
