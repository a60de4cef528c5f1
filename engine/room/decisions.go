package room

import (
	"maps"
	"reflect"

	"usher/engine/decision"
)

// Decisions is the `decisions` block of a room or of usher.yaml.
type Decisions struct {
	Evidence
	Kinds map[string]KindSettings `json:",embed"`
}

// KindSettings is what one layer says about one kind. A zero field leaves the value to the layer beneath.
type KindSettings struct {
	Mode decision.Mode `json:"mode,omitzero"`
	// Pack pins one saved version of a pack, as in "strict-gate@2".
	Pack string `json:"pack,omitzero"`
	// MarginMin is the least margin at which an answer counts as clear.
	MarginMin *float64 `json:"marginMin,omitzero"`
	// Sample is the share of decisions that shadow and warn send to the model.
	Sample     *float64            `json:"sample,omitzero"`
	Thresholds map[string]*float64 `json:"thresholds,omitempty"`
	Options
}

// Edit changes one kind's settings in place.
func (d *Decisions) Edit(kind string, edit func(*KindSettings)) {
	settings := d.Kinds[kind]
	edit(&settings)
	if d.Kinds == nil {
		d.Kinds = map[string]KindSettings{}
	}
	d.Kinds[kind] = settings
}

// prune drops what null has reset.
func (d *Decisions) prune() {
	for kind, settings := range d.Kinds {
		maps.DeleteFunc(settings.Thresholds, func(_ string, value *float64) bool { return value == nil })
		if len(settings.Thresholds) == 0 {
			settings.Thresholds = nil
		}
		if d.Kinds[kind] = settings; reflect.ValueOf(settings).IsZero() {
			delete(d.Kinds, kind)
		}
	}
}
