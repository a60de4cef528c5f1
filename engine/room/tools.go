package room

import (
	"slices"
	"strings"
	"unicode/utf8"

	"usher/engine/fault"
	"usher/engine/gate/toolpolicy"
	"usher/engine/text/fold"
)

// Limits on a room's canaries. A short one would turn up by chance.
const (
	maxCanaries     = 100
	minCanaryLength = 6
	maxCanaryLength = 200
)

// Tools is what a room says about its agents' tools.
type Tools struct {
	ToolPolicy toolpolicy.Policy `json:"toolPolicy"`
	// PrivateData is assumed unless it is false.
	PrivateData *bool `json:"privateData,omitzero"`
	// Canaries are strings that no tool's result should ever hold.
	Canaries []string `json:"canaries"`
}

// HasPrivateData reports whether the room's agents can reach anything worth stealing.
func (t *Tools) HasPrivateData() bool { return t.PrivateData == nil || *t.PrivateData }

func (t *Tools) normaliseTools() error {
	if len(t.Canaries) > maxCanaries {
		return fault.Field("canaries", "A room has at most %d canaries.", maxCanaries)
	}
	var canaries []string
	for i, canary := range t.Canaries {
		const field = "canaries"
		if canary = strings.TrimSpace(canary); canary == "" || slices.Contains(canaries, canary) {
			continue
		}
		if err := fault.CheckLine(field, canary, maxCanaryLength); err != nil {
			return err
		}
		if utf8.RuneCountInString(fold.Letters(fold.Text(canary))) < minCanaryLength {
			return fault.Field(field, "Canary %d needs at least %d letters or digits, or ordinary text will match it.", i+1, minCanaryLength)
		}
		canaries = append(canaries, canary)
	}
	t.Canaries = canaries
	return fault.Under("toolPolicy", t.ToolPolicy.Normalise())
}
