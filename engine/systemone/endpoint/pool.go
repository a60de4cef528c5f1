// Package endpoint asks models on behalf of decisions. A Pool keeps each profile within its limits
// and its time budget, retries what may pass, stops calling what is down, shares and caches
// answers, and walks a cascade. Whatever goes wrong comes back as a named failure in a Step.
package endpoint

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/maypok86/otter/v2"
	"golang.org/x/sync/singleflight"

	"usher/engine/support/cache"
	"usher/engine/support/outbound"
	"usher/engine/systemone"
)

// Options configure a Pool. The zero value works.
type Options struct {
	// Observe is told of every step that Ask returns. It must not block.
	Observe func(Observation)
}

// Observation is one step as statistics see it. It holds nothing of the input or the answers.
type Observation struct {
	Profile, ModelVersion string
	At                    time.Time
	Latency               time.Duration
	// Failure is the failure's code, or "" for a success.
	Failure string
	Cached  bool
	// Usage is zero for a cached step and for an unmetered call.
	Usage systemone.Usage
}

// Pool calls endpoints. It is safe for concurrent use.
type Pool struct {
	options Options
	client  *http.Client
	cache   cache.Of[callKey, Step]
	flights singleflight.Group
	// life ends with Close. Calls run under it, since several callers may share one.
	life context.Context
	end  context.CancelFunc

	mu    sync.RWMutex
	keys  map[string]heldKey
	links map[string]*link
}

// NewPool returns a Pool. It contacts nothing until it is asked to.
func NewPool(options Options) *Pool {
	life, end := context.WithCancel(context.Background())
	return &Pool{
		options: options, client: outbound.NewClient(), life: life, end: end,
		keys: map[string]heldKey{}, links: map[string]*link{},
		cache: otter.Must(&otter.Options[callKey, Step]{
			MaximumWeight:    cacheBytes,
			Weigher:          func(_ callKey, step Step) uint32 { return weigh(step) },
			ExpiryCalculator: otter.ExpiryWriting[callKey, Step](cacheLifetime),
		}),
	}
}

// Close ends all calls and background work.
func (p *Pool) Close() {
	p.end()
	p.cache.StopAllGoroutines()
	p.client.CloseIdleConnections()
}

// Forget drops a profile's key and all that was learnt about its endpoint.
func (p *Pool) Forget(name string) {
	p.mu.Lock()
	delete(p.keys, name)
	p.mu.Unlock()
	p.Reset(name)
}

// Reset gives a profile a fresh start: a closed breaker, no fit and no cached answers. It keeps the
// key. A profile whose fields change is reset without this.
func (p *Pool) Reset(name string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if old := p.links[name]; old != nil {
		old.retire()
		delete(p.links, name)
	}
}

// linkTo returns the live state of a profile, starting afresh if the profile has changed.
func (p *Pool) linkTo(profile Profile) *link {
	p.mu.RLock()
	current := p.links[profile.Name]
	p.mu.RUnlock()
	if current.serves(profile) {
		return current
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if current = p.links[profile.Name]; !current.serves(profile) {
		if current != nil {
			current.retire()
		}
		current = newLink(p, profile)
		p.links[profile.Name] = current
	}
	return current
}
