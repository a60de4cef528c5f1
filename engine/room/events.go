package room

import (
	"cmp"

	"usher/engine/fault"
)

// How many model calls a room's event rules may make in a minute.
const (
	DefaultEventCalls = 120
	MaxEventCalls     = 1_000_000
)

// Events is what a room sets for all of its event rules.
type Events struct {
	// DryRun has every rule evaluate, with real model calls, and perform no action.
	DryRun              bool `json:"dryRun,omitzero"`
	ModelCallsPerMinute *int `json:"modelCallsPerMinute,omitzero"`
}

// CallLimit is the cap in force.
func (e Events) CallLimit() int { return *cmp.Or(e.ModelCallsPerMinute, new(DefaultEventCalls)) }

// Check validates the settings.
func (e Events) Check() error {
	if limit := e.CallLimit(); limit < 0 || limit > MaxEventCalls {
		return fault.Field("events.modelCallsPerMinute", "Use a whole number from 0 to %d.", MaxEventCalls)
	}
	return nil
}
