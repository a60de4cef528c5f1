package room

import (
	"cmp"
)

// How many model calls a room's event rules may make in a minute.
const (
	defaultEventCalls = 120
	maxEventCalls     = 1_000_000
)

// Events is what a room sets for all of its event rules.
type Events struct {
	// DryRun has every rule evaluate, with real model calls, and perform no action.
	DryRun              bool `json:"dryRun,omitzero"`
	ModelCallsPerMinute *int `json:"modelCallsPerMinute,omitzero"`
}

// CallLimit is the cap in force.
func (e Events) CallLimit() int { return *cmp.Or(e.ModelCallsPerMinute, new(defaultEventCalls)) }

// Check validates the settings.
func (e Events) Check() error {
	return checkRange("events.modelCallsPerMinute", e.ModelCallsPerMinute, 0, maxEventCalls)
}
