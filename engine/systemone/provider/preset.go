package provider

import (
	"cmp"
	_ "embed"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"usher/engine/systemone"
)

// Preset is what is known about one kind of endpoint.
type Preset struct {
	ID       string `json:"id"`
	Label    string `json:"label"`
	Provider string `json:"provider"`
	BaseURL  string `json:"baseUrl"`
	Model    string `json:"model"`
	// Hosted endpoints are a vendor's service, and need a key.
	Hosted  bool    `json:"hosted"`
	Note    string  `json:"note"`
	Limits  Limits  `json:"limits"`
	Dialect Dialect `json:"dialect"`
	KnownBy struct {
		Hosts  []string `json:"hosts"`
		Ports  []string `json:"ports"`
		Models []string `json:"models"`
	} `json:"knownBy"`
}

// Dialect is how an endpoint departs from the reference protocol.
type Dialect struct {
	// Portable endpoints want plain, complete text where the reference also takes objects and nulls.
	Portable bool `json:"portable"`
	// Media is "base64", "files" or "assets". Otherwise media go as data URLs in images and audio.
	Media string `json:"media"`
	// KeepAlive is set for a server that unloads idle models.
	KeepAlive string `json:"keepAlive"`
}

// AccountPlaceholder stands in a preset's base URL where the user's own account ID goes.
const AccountPlaceholder = "ACCOUNT_ID"

//go:embed presets.json
var presetsJSON []byte

// Presets returns the built-in presets, self-hosted first. Callers must not change them.
var Presets = sync.OnceValue(func() (presets []Preset) {
	if err := json.Unmarshal(presetsJSON, &presets, json.RejectUnknownMembers(true)); err != nil {
		panic("provider: presets.json: " + err.Error())
	}
	for i := range presets {
		presets[i].Limits = presets[i].Limits.Or(commonLimits())
	}
	return presets
})

// commonLimits hold for every endpoint that is not known to differ.
func commonLimits() Limits {
	return Limits{Questions: 64, Options: systemone.MaxOptions, Levels: systemone.MaxLevels, Concurrency: 128}
}

// FindPreset returns the preset with the given ID.
func FindPreset(id string) (Preset, bool) {
	return findPreset(func(p Preset) bool { return p.ID == id })
}

func findPreset(match func(Preset) bool) (Preset, bool) {
	if i := slices.IndexFunc(Presets(), match); i >= 0 {
		return Presets()[i], true
	}
	return Preset{}, false
}

// Recognize returns the preset that an address or a model's name gives away. For an endpoint that
// is not recognised it returns one with no ID, wide limits and no vendor's fields.
func Recognize(provider, baseURL, model string) Preset {
	address, err := url.Parse(baseURL)
	if err != nil {
		address = new(url.URL)
	}
	provider = cmp.Or(provider, SystemOne)
	if preset, found := findPreset(func(p Preset) bool {
		return p.Provider == provider && (slices.Contains(p.KnownBy.Hosts, address.Hostname()) || slices.Contains(p.KnownBy.Ports, address.Port()))
	}); found {
		return preset
	}
	untagged, _, _ := strings.Cut(strings.ToLower(model), ":")
	if preset, found := findPreset(func(p Preset) bool { return p.Provider == provider && slices.Contains(p.KnownBy.Models, untagged) }); found {
		if !preset.Hosted || !strings.HasPrefix(preset.BaseURL, address.Scheme+"://"+address.Host+"/") {
			// A model's name tells what it can read, but not how much its server can take at once.
			preset.Limits.Concurrency, preset.Limits.RequestsPerMinute = commonLimits().Concurrency, 0
		}
		return preset
	}
	return Preset{Provider: provider, Limits: Limits{Images: systemone.MaxImages, Audio: provider == SystemOne}.Or(commonLimits())}
}
