package endpoint_test

import (
	"strings"
	"testing"

	"usher/engine/fault"
	"usher/engine/systemone/endpoint"
	"usher/engine/systemone/provider"
)

func TestABadProfileNamesItsFieldWithoutRepeatingIt(t *testing.T) {
	const secret = "sk-secret"
	for _, c := range []struct {
		field  string
		change func(*endpoint.Profile)
	}{
		{"baseUrl", func(p *endpoint.Profile) { p.BaseURL = secret }},
		{"baseUrl", func(p *endpoint.Profile) { p.BaseURL = "http://me:" + secret + "@host" }},
		{"baseUrl", func(p *endpoint.Profile) { p.BaseURL = "http://host?key=" + secret }},
		{"baseUrl", func(p *endpoint.Profile) { p.BaseURL, p.Preset = "", "cloudflare-clef" }},
		{"model", func(p *endpoint.Profile) { p.Model = " " }},
		{"provider", func(p *endpoint.Profile) { p.Provider = secret }},
		{"preset", func(p *endpoint.Profile) { p.Preset = secret }},
		{"preset", func(p *endpoint.Profile) { p.Preset, p.Provider = "ollama", "openai" }},
		{"keyEnv", func(p *endpoint.Profile) { p.KeyEnv = secret }},
		{"keyEnv", func(p *endpoint.Profile) { p.KeyEnv = "USHER_JWT_SECRET" }},
		{"limits.concurrency", func(p *endpoint.Profile) { p.Limits.Concurrency = -1 }},
	} {
		profile := endpoint.Profile{Name: "p", BaseURL: "http://host", Model: "m"}
		c.change(&profile)
		if got, ok := fault.As(profile.Validate()); !ok || got.Field != c.field || strings.Contains(got.Message, secret) {
			t.Errorf("%+v gave %v, want a fault at %s", profile, got, c.field)
		}
	}
}

func TestEveryPresetMakesAValidProfileByItself(t *testing.T) {
	for _, preset := range provider.Presets() {
		base := strings.ReplaceAll(preset.BaseURL, provider.AccountPlaceholder, "0123")
		profile := endpoint.Profile{Preset: preset.ID, BaseURL: base}.Normalized()
		if err := profile.Validate(); err != nil || profile.BaseURL != base || profile.Effective().Limits != preset.Limits {
			t.Errorf("%s: %+v, %v", preset.ID, profile, err)
		}
		if preset.Hosted && preset.Limits.RequestsPerMinute == 0 {
			t.Errorf("%s is hosted and has no rate", preset.ID)
		}
	}
}

func TestAServerIsRecognisedWithoutAPreset(t *testing.T) {
	for _, c := range []struct {
		provider, baseURL, model, preset string
		rate                             int
	}{
		{"", "http://gpu:11434/v1", "clef", "ollama", 0},
		{"", "http://gpu:9000", "Nimble:latest", "ollama", 0},
		{"Ollama", "http://gpu:9000", "custom", "ollama", 0},
		{"", "https://api.typesafe.ai/v1/systemone", "jev-1.14.0", "typesafe", 1200},
		{"", "http://proxy:4000", "jev-latest", "", 0},
		{"cloudflare", "https://api.cloudflare.com/client/v4/accounts/1", "typesafe/jev", "cloudflare-jev", 300},
		{"cloudflare", "http://proxy:4000", "typesafe/jev", "cloudflare-jev", 0},
	} {
		got := endpoint.Profile{Provider: c.provider, BaseURL: c.baseURL, Model: c.model}.Effective()
		if got.ID != c.preset || got.Limits.RequestsPerMinute != c.rate {
			t.Errorf("%+v is taken for %q with the rate %d", c, got.ID, got.Limits.RequestsPerMinute)
		}
	}
}
