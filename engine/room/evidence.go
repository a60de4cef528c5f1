package room

// Evidence is what a room agrees to keep for review and calibration.
type Evidence struct {
	LabelsOptIn *bool `json:"labelsOptIn,omitzero"`
}

func (e Evidence) check() error { return nil }
