package console

import (
	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/engine/systemone/endpoint"
)

// Slot is a place on one area's page that other areas fill. A filler with nothing to show returns nil.
// It must check the viewer's permission itself where the page asks for less than it needs.
type Slot[T any] []func(c echo.Context, subject T) (templ.Component, error)

// Slots are the places that can be filled.
type Slots struct {
	// Overview is the Overview's "Waiting for you", and takes one ui.Notice for each thing that does.
	Overview Slot[[]*room.Room]
	// Agents is below a room's tokens.
	Agents Slot[*room.Room]
	// Kind is a line or two in a kind's card on Room Decisions, and KindOptions are further fields in its form.
	Kind        Slot[*kind.Setup]
	KindOptions []KindOptions
	// Log is for buttons beside the log's title.
	Log Slot[decision.Filter]
	// Decision is below the verdict on a decision's page.
	Decision Slot[*decision.Record]
	// Profile is above the form on a profile's page.
	Profile Slot[endpoint.Profile]
}

// KindOptions are an area's own settings of a kind. Both functions do nothing for a kind that is not theirs.
type KindOptions struct {
	Fields func(echo.Context, *kind.Setup) templ.Component
	// Read puts the posted fields in the room's own settings, or clears them if reset is set.
	Read func(c echo.Context, setup *kind.Setup, settings *room.KindSettings, reset bool) error
}

// SlotsOf returns the site's slots.
func SlotsOf(c echo.Context) *Slots { return &Of(c).site.Slots }

// Fill gathers what the fillers show about a subject.
func (s Slot[T]) Fill(c echo.Context, subject T) (templ.Component, error) {
	var parts []templ.Component
	for _, filler := range s {
		part, err := filler(c, subject)
		if err != nil {
			return nil, err
		}
		if part != nil {
			parts = append(parts, part)
		}
	}
	return templ.Join(parts...), nil
}
