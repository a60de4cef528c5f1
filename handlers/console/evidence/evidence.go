// Package evidence serves the marking of decisions, and the settings for what a room keeps.
package evidence

import (
	"github.com/a-h/templ"
	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"usher/engine"
	"usher/engine/access"
	"usher/engine/calibrate/label"
	"usher/engine/calibrate/review"
	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/handlers/console"
	"usher/views/decisions"
	view "usher/views/evidence"
	"usher/views/ui"
)

// Handler serves the pages.
type Handler struct {
	Labels *label.Service
	Engine *engine.Engine
	// DecisionPage holds the form that Mark takes.
	DecisionPage echo.HandlerFunc
}

// Panel fills the slot on a decision's page, for approvers.
func (h Handler) Panel(c echo.Context, record *decision.Record) (templ.Component, error) {
	visit := console.Of(c)
	if !visit.Can(access.Approve) {
		return nil, nil
	}
	evidence, err := h.Labels.Evidence(c.Request().Context(), visit.Room, record.ID)
	return view.Panel(view.Review{
		Room: visit.Room, Record: record, Evidence: evidence, Policy: h.Labels.Policy(visit.Room),
		Verdicts: h.Labels.Verdicts(visit.Room, record), CanConfigure: visit.Can(access.Configure),
	}), err
}

// Mark labels a decision.
func (h Handler) Mark(c echo.Context) error {
	visit := console.Of(c)
	id, err := uuid.Parse(c.Param("decision"))
	if err != nil {
		return console.NotFound(c)
	}
	mark := label.Mark{Verdict: decision.Text(c.FormValue("verdict")), Comment: decision.Text(console.Text(c, "comment"))}
	record, err := h.Labels.Mark(c.Request().Context(), visit.Room, id, visit.Account.Username, label.FromMark, mark)
	if err != nil {
		return console.Reject(c, err, h.DecisionPage)
	}
	return console.Redirect(c, decisions.Href(visit.Room, record)+"#label", "Label saved.")
}

// ShadowNote fills the slot on the card of a kind in shadow.
func (h Handler) ShadowNote(c echo.Context, setup *kind.Setup) (templ.Component, error) {
	if setup.Stance() != decision.Shadow || !review.Calibratable(setup) {
		return nil, nil
	}
	visit := console.Of(c)
	return view.ShadowNote(visit.Room, setup.Kind.Name, h.Labels.Policy(visit.Room), visit.Can(access.Configure)), nil
}

// Collect turns on labels and kept inputs.
func (h Handler) Collect(c echo.Context) error {
	visit := console.Of(c)
	if err := h.Labels.Collect(c.Request().Context(), visit.Account.Username, visit.Room); err != nil {
		return err
	}
	return console.Redirect(c, console.Local(c.QueryParam("back")), "Collecting evidence: labels are on, and new inputs are kept. Change this under Calibration → Collect.")
}

// SettingsPage shows what the room keeps.
func (h Handler) SettingsPage(c echo.Context) error {
	r := console.Of(c).Room
	page := view.SettingsPage{Heading: console.RoomHeading(c), Room: r, Defaults: h.Engine.Catalog.Defaults(), Policy: h.Labels.Policy(r)}
	for _, profile := range h.Engine.Directory.Profiles() {
		if !profile.NoTrain {
			page.Profiles = append(page.Profiles, ui.Option{Value: profile.Name, Label: profile.Name})
		}
	}
	return console.Render(c, "Evidence", view.Settings(page))
}

// SaveSettings keeps only what differs from the value in force, so that the rest goes on following the server's defaults.
func (h Handler) SaveSettings(c echo.Context) error {
	visit, defaults := console.Of(c), h.Engine.Catalog.Defaults()
	r := visit.Room
	err := console.EditRoom(c, func(s *room.Settings) error {
		s.Decisions.Challenger = c.FormValue("decisions.challenger")
		if on := console.Switched(c, "decisions.labelsOptIn"); on != defaults.LabelsOptIn(r) {
			s.Decisions.LabelsOptIn = &on
		}
		return console.ReadChanged(c, "decisions.keepInputsDays", defaults.KeepInputsDays(r), &s.Decisions.KeepInputsDays)
	})
	if err != nil {
		return console.Reject(c, err, h.SettingsPage)
	}
	return console.Redirect(c, view.Href(r), "Saved.")
}
