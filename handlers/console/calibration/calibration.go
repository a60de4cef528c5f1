// Package calibration serves the review queue, a kind's figures, and the trial and promotion of its thresholds.
package calibration

import (
	"cmp"

	"github.com/a-h/templ"
	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"usher/engine/access"
	"usher/engine/calibrate"
	"usher/engine/calibrate/label"
	"usher/engine/calibrate/review"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/handlers/console"
	view "usher/views/calibration"
	"usher/views/decisions"
	"usher/views/ui"
)

// Handler serves the pages.
type Handler struct{ Review *review.Service }

// place finds the kind that the address names, or else the one that has been busy most lately.
func (h Handler) place(c echo.Context) (view.Place, error) {
	visit := console.Of(c)
	p := view.Place{Heading: console.RoomHeading(c), Room: visit.Room, Kinds: h.Review.Kinds(visit.Room), CanConfigure: visit.Can(access.Configure)}
	kinds := decisions.Kinds(p.Kinds)
	if name := c.QueryParam("kind"); name != "" {
		if p.Setup = kinds.Find(name); p.Setup == nil {
			return p, fault.NotFound("kind to calibrate called", name)
		}
		return p, nil
	}
	records, _, err := h.Review.Store.Decisions(c.Request().Context(), p.Room.Key, decision.Filter{Limit: decision.DefaultLimit})
	for _, record := range records {
		p.Setup = cmp.Or(p.Setup, kinds.Find(record.Kind))
	}
	p.Setup = cmp.Or(p.Setup, p.Kinds[0])
	return p, err
}

// refuse explains, in place of a page, that the room's settings rule it out.
func (h Handler) refuse(c echo.Context, p view.Place, err error, page ...string) error {
	refusal, ok := fault.As(err)
	if !ok || refusal.Class != fault.ClassConflict {
		return err
	}
	return console.Render(c, ui.Words(page[0]), view.Refused(p, h.Review.Labels.Policy(p.Room), page...))
}

// ReviewPage shows the next decision to label.
func (h Handler) ReviewPage(c echo.Context) error {
	p, err := h.place(c)
	if err != nil {
		return err
	}
	item, err := h.Review.Next(c.Request().Context(), p.Room, p.Setup.Kind.Name)
	if err != nil {
		return h.refuse(c, p, err, "review")
	}
	return console.Render(c, "Review", view.Review(view.ReviewPage{Place: p, Item: item, Last: c.QueryParam("last")}))
}

// Label takes a label, and leads on to the next decision.
func (h Handler) Label(c echo.Context) error {
	visit := console.Of(c)
	id, err := uuid.Parse(c.Param("decision"))
	if err != nil {
		return console.NotFound(c)
	}
	mark := label.Mark{Outcome: c.FormValue("outcome"), Verdict: decision.Text(c.FormValue("verdict")), Comment: decision.Text(console.Text(c, "comment"))}
	record, err := h.Review.Label(c.Request().Context(), visit.Room, id, visit.Account.Username, mark)
	if err != nil {
		return console.Reject(c, err, h.ReviewPage)
	}
	return console.Redirect(c, ui.WithQuery(view.Href(visit.Room.ID, record.Kind, "review"), "last", id.String()), "")
}

// ReportPage shows a kind's figures.
func (h Handler) ReportPage(c echo.Context) error {
	p, err := h.place(c)
	if err != nil {
		return err
	}
	scope := review.Scope{Kind: p.Setup.Kind.Name, Model: c.QueryParam("model"), Pack: c.QueryParam("pack"), Class: c.QueryParam("class")}
	report, err := h.Review.Report(c.Request().Context(), p.Room, scope)
	// One menu's new choice can leave the others naming something that has no labels.
	if refusal, ok := fault.As(err); ok && refusal.Class == fault.ClassNotFound {
		report, err = h.Review.Report(c.Request().Context(), p.Room, review.Scope{Kind: scope.Kind, Pack: scope.Pack})
	}
	if err != nil {
		return h.refuse(c, p, err, "calibration")
	}
	return console.Render(c, "Calibration", view.Report(view.ReportPage{Place: p, Report: report}))
}

// readProposal keeps only what differs from the value in force, so that the rest goes on following the server's defaults.
func readProposal(c echo.Context, p view.Place) (review.Proposal, error) {
	var settings room.KindSettings
	for _, number := range p.Numbers() {
		value, err := console.Number(c, number.Path)
		if err != nil {
			return review.Proposal{}, err
		}
		if value != nil && *value != number.Value {
			number.Set(&settings, value)
		}
	}
	proposal := review.Proposal{Thresholds: settings.Thresholds, MarginMin: settings.MarginMin}
	if percent := console.Text(c, view.BoundField); percent != "" {
		share, err := calibrate.ParseShare(percent + "%")
		if err != nil {
			return proposal, fault.Field(view.BoundField, "Use a number of percent, such as 2.")
		}
		proposal.MaxError = &share
	}
	return proposal, nil
}

// ThresholdsPage certifies and replays the thresholds in the address.
func (h Handler) ThresholdsPage(c echo.Context) error {
	p, err := h.place(c)
	if err != nil {
		return err
	}
	page := view.ThresholdsPage{Place: p, Query: c.QueryParams()}
	proposal, err := readProposal(c, p)
	if err == nil {
		page.Trial, err = h.Review.Try(c.Request().Context(), p.Room, p.Setup.Kind.Name, proposal)
	}
	if refusal, ok := fault.As(err); ok && refusal.Class == fault.ClassInvalid {
		c.Response().Status, page.Problem = refusal.Class.Status(), refusal.Error()
	} else if err != nil {
		return h.refuse(c, p, err, "calibration", "thresholds")
	}
	return console.Render(c, "Thresholds", view.Thresholds(page))
}

// Promote applies the thresholds in the address, and enforces the kind.
func (h Handler) Promote(c echo.Context) error {
	p, err := h.place(c)
	if err != nil {
		return err
	}
	proposal, err := readProposal(c, p)
	if err == nil {
		_, err = h.Review.Promote(c.Request().Context(), console.Of(c).Account.Username, p.Room, c.QueryParam("kind"), proposal)
	}
	if err != nil {
		return err
	}
	return console.Redirect(c, view.Href(p.Room.ID, p.Setup.Kind.Name, "calibration"), p.Setup.Kind.Title+" is now enforced.")
}

// RollBack undoes the latest promotion.
func (h Handler) RollBack(c echo.Context) error {
	visit, name := console.Of(c), c.QueryParam("kind")
	if err := h.Review.RollBack(c.Request().Context(), visit.Account.Username, visit.Room, name); err != nil {
		return err
	}
	return console.Redirect(c, view.Href(visit.Room.ID, name, "calibration"), "Rolled back to the earlier mode and thresholds.")
}

// KindNote fills the slot on a kind's card.
func (h Handler) KindNote(c echo.Context, setup *kind.Setup) (templ.Component, error) {
	if !review.Calibratable(setup) || setup.Stance() == decision.Off {
		return nil, nil
	}
	visit, href := console.Of(c), ""
	if visit.Can(access.Approve) {
		href = view.Href(visit.Room.ID, setup.Kind.Name, "calibration")
	}
	standing, err := h.Review.Standing(c.Request().Context(), visit.Room, setup)
	return view.KindNote(standing, href), err
}

// Lapses fills the Overview's slot.
func (h Handler) Lapses(c echo.Context, _ []*room.Room) (templ.Component, error) {
	lapses, err := h.Review.Lapses(c.Request().Context(), console.Of(c).Rooms(access.Approve))
	if err != nil || len(lapses) == 0 {
		return nil, err
	}
	return view.Lapses(lapses), nil
}
