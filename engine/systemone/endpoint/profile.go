package endpoint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"usher/engine/fault"
	"usher/engine/systemone/provider"
)

// KeyEnvPrefix starts the name of every environment variable that a profile may read its key from.
const KeyEnvPrefix = "USHER_KEY_"

// Profile is a model at an endpoint, as saved. It never holds a key.
type Profile struct {
	Name     string `json:"name"`
	Provider string `json:"provider"`
	// Preset names the kind of server. Without one, it is recognised from the address or model.
	Preset  string `json:"preset,omitempty"`
	BaseURL string `json:"baseUrl"`
	Model   string `json:"model"`
	KeyEnv  string `json:"keyEnv,omitempty"`
	NoTrain bool   `json:"noTrain"`
	// HasKey says that a key was typed at some time, so a Pool that lacks it needs it again.
	HasKey bool `json:"hasKey"`
	// Limits override the preset's.
	Limits provider.Limits `json:"limits,omitzero"`
}

// Normalized returns the profile as it should be saved: trimmed, with the preset's values in empty
// fields and the base URL cut back to its root. Compare base URLs only in this form.
func (p Profile) Normalized() Profile {
	p.Provider, p.Preset = strings.ToLower(strings.TrimSpace(p.Provider)), strings.ToLower(strings.TrimSpace(p.Preset))
	p.BaseURL, p.Model, p.KeyEnv = strings.TrimSpace(p.BaseURL), strings.TrimSpace(p.Model), strings.TrimSpace(p.KeyEnv)
	if _, isPreset := provider.FindPreset(p.Provider); isPreset && !slices.Contains(provider.Names(), p.Provider) {
		p.Provider, p.Preset = "", p.Provider // People call Ollama a provider.
	}
	preset, _ := provider.FindPreset(p.Preset)
	p.Provider = cmp.Or(p.Provider, preset.Provider, provider.SystemOne)
	p.BaseURL, p.Model = cmp.Or(p.BaseURL, preset.BaseURL), cmp.Or(p.Model, preset.Model)
	if base, err := provider.BaseURL(p.Provider, p.BaseURL); err == nil {
		p.BaseURL = base
	}
	return p
}

// Validate checks every field but the name, which follows the rule for all names.
func (p Profile) Validate() error {
	p = p.Normalized()
	if !slices.Contains(provider.Names(), p.Provider) {
		return fault.Field("provider", "Use one of: %s.", strings.Join(provider.Names(), ", "))
	}
	if err := p.validatePreset(); err != nil {
		return fault.Under("preset", err)
	}
	if _, err := provider.BaseURL(p.Provider, p.BaseURL); err != nil {
		return fault.Under("baseUrl", err)
	}
	if len(p.BaseURL) > 2048 {
		return fault.Field("baseUrl", "Use at most 2048 characters.")
	}
	if p.Model == "" || len(p.Model) > 256 || strings.ContainsFunc(p.Model, unicode.IsControl) {
		return fault.Field("model", "Give the model's name as its server knows it, in at most 256 characters.")
	}
	if suffix, ok := strings.CutPrefix(p.KeyEnv, KeyEnvPrefix); p.KeyEnv != "" && (!ok || !isVariableName(suffix)) {
		return fault.Field("keyEnv", "Name an environment variable that starts with "+KeyEnvPrefix+", such as "+KeyEnvPrefix+"JEV. The key itself does not go here.")
	}
	return fault.Under("limits", p.Limits.Validate())
}

func (p Profile) validatePreset() error {
	preset, found := provider.FindPreset(p.Preset)
	switch {
	case p.Preset == "":
		return nil
	case !found:
		var ids []string
		for _, known := range provider.Presets() {
			ids = append(ids, known.ID)
		}
		return fmt.Errorf("Leave it out, or use one of: %s.", strings.Join(ids, ", "))
	case preset.Provider != p.Provider:
		return fmt.Errorf("The preset %s needs the provider %s.", preset.ID, preset.Provider)
	}
	return nil
}

func isVariableName(name string) bool {
	return name != "" && len(name) <= 128 && !strings.ContainsFunc(name, func(r rune) bool {
		return r > unicode.MaxASCII || (r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r))
	})
}

// Effective returns the preset in force, chosen or recognised, with the profile's limits applied.
func (p Profile) Effective() provider.Preset {
	p = p.Normalized()
	preset, found := provider.FindPreset(p.Preset)
	if !found {
		preset = provider.Recognize(p.Provider, p.BaseURL, p.Model)
	}
	preset.Limits = p.Limits.Or(preset.Limits)
	return preset
}
