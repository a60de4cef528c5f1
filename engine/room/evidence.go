package room

import (
	"cmp"
	"time"

	"usher/engine/fault"
)

// Limits on how long inputs are held.
const (
	MaxKeepInputsDays      = 90
	defaultApprovalMinutes = 30
	MaxApprovalMinutes     = 7 * 24 * 60
)

// Evidence is what a room agrees to keep for people to review, and for how long.
type Evidence struct {
	LabelsOptIn *bool `json:"labelsOptIn,omitzero"`
	// KeepInputsDays is how long each decision's input is kept, masked. Zero keeps none.
	KeepInputsDays *int `json:"keepInputsDays,omitzero"`
	// ApprovalMinutes is how long an approval waits for an answer, and a grant to be spent.
	ApprovalMinutes *int `json:"approvalMinutes,omitzero"`
	// Challenger names a profile that is asked the same questions in shadow, so that two models can be compared.
	Challenger string `json:"challenger,omitzero"`
}

// Check validates the settings that are set.
func (e Evidence) Check() error {
	if days := e.KeepInputsDays; days != nil && (*days < 0 || *days > MaxKeepInputsDays) {
		return fault.Field("keepInputsDays", "Use a whole number of days from 0, which keeps none, to %d.", MaxKeepInputsDays)
	}
	if minutes := e.ApprovalMinutes; minutes != nil && (*minutes < 1 || *minutes > MaxApprovalMinutes) {
		return fault.Field("approvalMinutes", "Use a whole number of minutes from 1 to %d.", MaxApprovalMinutes)
	}
	return nil
}

// LabelsForbidden reports whether the environment turns labels off in every room.
func (d *Defaults) LabelsForbidden() bool {
	return d.Environment.LabelsOptIn != nil && !*d.Environment.LabelsOptIn
}

// LabelsOptIn reports whether a room, or the server on its behalf, has opted in to labels.
func (d *Defaults) LabelsOptIn(r *Room) bool {
	return *cmp.Or(r.Decisions.LabelsOptIn, d.Environment.LabelsOptIn, d.File.LabelsOptIn, new(false))
}

// KeepInputsDays is how long a room has opted to keep inputs.
func (d *Defaults) KeepInputsDays(r *Room) int {
	return *cmp.Or(r.Decisions.KeepInputsDays, d.File.KeepInputsDays, new(0))
}

// ApprovalLifetime is how long a room's approvals wait, and its grants last.
func (d *Defaults) ApprovalLifetime(r *Room) time.Duration {
	return time.Duration(*cmp.Or(r.Decisions.ApprovalMinutes, d.File.ApprovalMinutes, new(defaultApprovalMinutes))) * time.Minute
}
