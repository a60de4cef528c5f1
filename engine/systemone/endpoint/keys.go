package endpoint

import (
	"os"
	"strings"

	"usher/engine/fault"
	"usher/engine/systemone"
)

// heldKey is a typed key, which is sent only to the base URL it was typed for.
type heldKey struct{ baseURL, key string }

// ValidateKey refuses a key that cannot travel in a header.
func ValidateKey(key string) error {
	if key = strings.TrimSpace(key); len(key) > 8192 || strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r > '~' }) {
		return fault.Field("apiKey", "Paste the key alone: one line of at most 8192 ASCII characters.")
	}
	return nil
}

// SetKey holds a key in memory for the profile's name and base URL. An empty key drops the one held.
func (p *Pool) SetKey(profile Profile, key string) {
	p.Forget(profile.Name)
	if key = strings.TrimSpace(key); key != "" {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.keys[profile.Name] = heldKey{profile.Normalized().BaseURL, key}
	}
}

// NeedsKey reports whether the profile is meant to have a key that this process does not have:
// one typed before a restart, or an environment variable that is not set.
func (p *Pool) NeedsKey(profile Profile) bool {
	_, failure := p.keyFor(profile.Normalized())
	return failure != nil
}

// keyFor returns the key of a normalised profile: the typed one, else its variable's.
func (p *Pool) keyFor(profile Profile) (string, *systemone.Failure) {
	p.mu.RLock()
	held := p.keys[profile.Name]
	p.mu.RUnlock()
	switch {
	case held.baseURL == profile.BaseURL && (profile.HasKey || profile.KeyEnv == ""):
		return held.key, nil
	case strings.HasPrefix(profile.KeyEnv, KeyEnvPrefix):
		if key := strings.TrimSpace(os.Getenv(profile.KeyEnv)); key != "" && ValidateKey(key) == nil {
			return key, nil
		}
		return "", systemone.Fail(systemone.KeyNeeded, "The profile reads its key from "+profile.KeyEnv+", which does not hold one. Set it in Usher's environment and restart.")
	case profile.HasKey:
		return "", systemone.Fail(systemone.KeyNeeded, "The profile needs its API key again: typed keys are kept in memory only. Enter it under Connections → LLMs, or name a "+KeyEnvPrefix+" variable there.")
	}
	return "", nil
}
