package kind

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tidwall/gjson"

	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/pack"
	"usher/engine/pack/match"
	"usher/engine/room"
)

// DefaultMarginMin is the least margin where no layer sets one.
const DefaultMarginMin = 0.15

// Setup is a kind as one room has set it.
type Setup struct {
	Kind     *Kind
	Pack     *pack.Pack
	Layers   room.Layers
	Defaults *room.Defaults
}

// Pin is the version that the room has pinned. Without one, a built-in kind has its built-in pack and a check its newest version.
func (s *Setup) Pin() string { return s.Layers[0].Pack }

// Mode is the mode in force.
func (s *Setup) Mode() room.Sourced[decision.Mode] {
	return room.Pick(&s.Layers, s.Kind.DefaultMode, func(k *room.KindSettings) *decision.Mode {
		if k.Mode == "" {
			return nil
		}
		return &k.Mode
	})
}

// Stance is how the pipeline treats the model: Off, Shadow or Enforce.
func (s *Setup) Stance() decision.Mode {
	if s.Kind.Stance != nil {
		return s.Kind.Stance(s)
	}
	if mode := s.Mode().Value; mode != decision.Warn {
		return mode
	}
	return decision.Shadow
}

// MarginMin is the least margin at which an answer counts as clear.
func (s *Setup) MarginMin() room.Sourced[float64] {
	return room.Pick(&s.Layers, DefaultMarginMin, func(k *room.KindSettings) *float64 { return k.MarginMin })
}

// Sample is the share of decisions that shadow sends to the model.
func (s *Setup) Sample() room.Sourced[float64] {
	return room.Pick(&s.Layers, 1, func(k *room.KindSettings) *float64 { return k.Sample })
}

// Threshold is the value in force of one of the pack's thresholds.
func (s *Setup) Threshold(name string) room.Sourced[float64] {
	return room.Pick(&s.Layers, s.Pack.Defaults()[name], func(k *room.KindSettings) *float64 { return k.Thresholds[name] })
}

// Basis is what Judge needs of the settings.
func (s *Setup) Basis(enforce bool, trails []decision.Trail) Basis {
	thresholds := s.Pack.Defaults()
	if slices.ContainsFunc(s.Layers[:], func(k room.KindSettings) bool { return len(k.Thresholds) > 0 }) {
		thresholds = maps.Clone(thresholds)
		for name := range thresholds {
			thresholds[name] = s.Threshold(name).Value
		}
	}
	return Basis{Enforce: enforce, Pack: s.Pack, Thresholds: thresholds, MarginMin: s.MarginMin().Value, Trails: trails}
}

// Check validates what one layer says about the kind. The error names the field.
func (s *Setup) Check(settings room.KindSettings) error {
	if settings.Mode != "" && !slices.Contains(s.Kind.Modes, settings.Mode) {
		return fault.Field("mode", "%q is not a mode of %s. Use one of %v.", settings.Mode, s.Kind.Name, s.Kind.Modes)
	}
	for _, name := range slices.Sorted(maps.Keys(settings.Thresholds)) {
		if _, ok := s.Pack.Defaults()[name]; !ok {
			return fault.Field("thresholds."+name, "%s has no such threshold. It has %v.", s.Kind.Name, slices.Sorted(maps.Keys(s.Pack.Defaults())))
		}
		if settings.Thresholds[name] == nil {
			return fault.Field("thresholds."+name, "This threshold is empty. Give a number from 0 to 1, or leave it out.")
		}
		if err := match.CheckProbability("thresholds."+name, settings.Thresholds[name]); err != nil {
			return err
		}
	}
	for _, option := range gjson.GetBytes(Result(settings.Options), "@keys").Array() {
		if !slices.Contains(s.Kind.Options, option.Str) {
			return fault.Field(option.Str, "%s has no such setting.", s.Kind.Name)
		}
	}
	return cmp.Or(
		match.CheckProbability("marginMin", settings.MarginMin), match.CheckProbability("sample", settings.Sample),
		settings.CheckChatOptions(), settings.CheckToolOptions(),
	)
}
