// Package llms serves Connections → LLMs: the profiles, and the form that tests and saves one.
package llms

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/labstack/echo/v4"
	"github.com/maypok86/otter/v2"

	"usher/engine/access"
	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/room/directory"
	"usher/engine/sim"
	"usher/engine/support/cache"
	"usher/engine/systemone/endpoint"
	"usher/engine/systemone/provider"
	"usher/handlers/console"
	view "usher/views/llms"
)

// Handler serves the pages.
type Handler struct {
	directory *directory.Directory
	pool      *endpoint.Pool
	drafts    cache.Of[string, draft]
}

// New returns a handler. Inlining it would compile the generic cache again in each caller.
//
//go:noinline
func New(d *directory.Directory, pool *endpoint.Pool) Handler {
	drafts := otter.Must(&otter.Options[string, draft]{MaximumSize: maxDrafts, ExpiryCalculator: otter.ExpiryWriting[string, draft](draftLifetime)})
	return Handler{directory: d, pool: pool, drafts: drafts}
}

// ListPage lists the profiles.
func (h Handler) ListPage(c echo.Context) error {
	var connections []view.Connection
	for _, profile := range h.directory.Profiles() {
		connections = append(connections, h.describe(profile))
	}
	modelless := slices.DeleteFunc(slices.Clone(console.Of(c).Rooms(access.Configure)), func(r *room.Room) bool { return len(h.directory.Cascade(r)) > 0 })
	return console.Render(c, "LLMs", view.List(console.SectionHeading(c), connections, modelless, c.QueryParam("saved")))
}

func (h Handler) describe(p endpoint.Profile) view.Connection {
	return view.Connection{Profile: p, Health: h.pool.Health(p), Rooms: h.directory.RoomsUsing(p.Name)}
}

// FormPage shows a profile's form. For a new profile it first asks for the kind of endpoint.
func (h Handler) FormPage(c echo.Context) error {
	if c.Param("name") == "" && c.QueryParam("from") == "" {
		return console.Render(c, "Connect a model", view.Presets(provider.Presets()))
	}
	return h.form(c, view.Progress{})
}

func (h Handler) form(c echo.Context, progress view.Progress) error {
	page := view.FormPage{Action: console.Here(c), Progress: progress}
	if c.Param("name") == "" {
		preset, _ := provider.FindPreset(c.QueryParam("from"))
		page.Profile = endpoint.Profile{Name: preset.ID, Preset: preset.ID, Provider: preset.Provider, BaseURL: preset.BaseURL, Model: preset.Model}
		if page.Simulator = c.QueryParam("from") == view.Simulator; page.Simulator {
			page.Profile = endpoint.Profile{Name: view.Simulator, Provider: provider.SystemOne, BaseURL: "http://" + sim.DefaultAddress, Model: endpoint.SimulatedModel}
		}
		page.Profile.Name = console.FreeName(cmp.Or(page.Profile.Name, "model"), func(name string) bool {
			_, taken := h.directory.Profile(name)
			return taken
		})
		return console.Render(c, "Connect a model", view.New(page), "llm.js")
	}
	profile, err := h.saved(c)
	if err != nil {
		return err
	}
	page.Connection, page.Saved, page.Action = h.describe(profile), true, view.Href(profile.Name)
	if page.Panels, err = console.SlotsOf(c).Profile.Fill(c, profile); err != nil {
		return err
	}
	return console.Render(c, profile.Name, view.Edit(page), "llm.js")
}

func (h Handler) saved(c echo.Context) (endpoint.Profile, error) {
	profile, ok := h.directory.Profile(console.Param(c, "name"))
	if !ok {
		return profile, fault.NotFound("connection", console.Param(c, "name"))
	}
	return profile, nil
}

// Delete removes a profile that no room uses.
func (h Handler) Delete(c echo.Context) error {
	name := console.Param(c, "name")
	if err := h.directory.DeleteProfile(c.Request().Context(), name); err != nil {
		return console.Reject(c, err, h.FormPage)
	}
	return console.Redirect(c, view.ListHref, fmt.Sprintf("Deleted %s.", name))
}
