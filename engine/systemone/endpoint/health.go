package endpoint

import (
	"time"

	"github.com/sony/gobreaker/v2"

	"usher/engine/systemone"
)

// State sums up a profile's health.
type State string

// The states of a profile.
const (
	StateUnused   State = "unused" // no call since it was saved or this process started
	StateHealthy  State = "healthy"
	StateFailing  State = "failing" // the latest call failed
	StatePaused   State = "paused"  // the breaker is open
	StateLoading  State = "loading"
	StateNeedsKey State = "needs_key"
)

// Health is what this process knows of a profile just now.
type Health struct {
	State State `json:"state"`
	// Failure explains every state but unused and healthy.
	Failure    *systemone.Failure `json:"failure"`
	LastCallAt time.Time          `json:"lastCallAt,omitzero"`
	// Budget is nil until enough calls have been measured.
	Budget *Budget `json:"budget"`
}

// Budget is a profile's fitted cost.
type Budget struct {
	BaseMs                  float64 `json:"baseMs"`
	PerThousandCharactersMs float64 `json:"perThousandCharactersMs"`
	PerQuestionMs           float64 `json:"perQuestionMs"`
	Samples                 int     `json:"samples"`
	// Idle says that the fit is too old to use, so the next call gets the cap.
	Idle bool `json:"idle"`
}

// Health reports on a saved profile without contacting it.
func (p *Pool) Health(profile Profile) Health {
	l := p.linkTo(profile)
	health := l.circuit.health()
	health.Budget = l.cost.summary(time.Now())
	if _, failure := p.keyFor(l.profile); failure != nil {
		health.State, health.Failure = StateNeedsKey, failure
	}
	return health
}

func (c *circuit) health() Health {
	c.mu.Lock()
	defer c.mu.Unlock()
	health := Health{State: StateHealthy, Failure: c.last, LastCallAt: c.lastAt}
	switch {
	case c.loading:
		health.State, health.Failure = StateLoading, loading()
	case c.probing || c.breaker.State() != gobreaker.StateClosed:
		health.State, health.Failure = StatePaused, c.outage
	case c.last != nil:
		health.State = StateFailing
	case c.lastAt.IsZero():
		health.State = StateUnused
	}
	return health
}

func (m *costModel) summary(now time.Time) *Budget {
	idle := m.idle(now)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.fit == nil {
		return nil
	}
	at := m.fit.coefficients.AtVec
	return &Budget{BaseMs: at(0), PerThousandCharactersMs: at(1), PerQuestionMs: at(2), Samples: m.fit.samples, Idle: idle}
}
