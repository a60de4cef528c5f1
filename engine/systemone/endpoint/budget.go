package endpoint

import (
	"math"
	"slices"
	"sync"
	"time"

	"gonum.org/v1/gonum/mat"

	"usher/engine/systemone"
)

const (
	leastBudget = 2 * time.Second
	// idleAfter is when a fit stops counting: the model may have gone cold, or a slow spell passed.
	idleAfter    = 30 * time.Second
	leastSamples = 5
	mostSamples  = 64
)

// work is the size of a request.
type work struct {
	characters, questions int
	media                 bool
}

func workOf(request systemone.Request) work {
	w := work{characters: len(request.State), questions: len(request.Questions), media: len(request.Media()) > 0}
	for _, q := range request.Questions {
		w.characters += len(q.Instructions)
		for _, option := range q.Options {
			w.characters += len(option.Name) + len(option.Description)
		}
	}
	return w
}

func (w work) heavy() bool {
	return w.media || w.characters > 32<<10 || w.questions > systemone.MaxQuestions
}

// terms are what the fit's three coefficients multiply.
func (w work) terms() []float64 {
	return []float64{1, float64(w.characters) / 1000, float64(w.questions)}
}

type sample struct {
	work
	ms float64
}

// costModel learns how long a profile's calls take from the latest of them.
type costModel struct {
	mu      sync.Mutex
	samples []sample
	latest  time.Time
	fit     *fit // nil until there are enough samples
}

// budget returns the time that a request may take, or zero if it is expected to exceed limit.
func (m *costModel) budget(w work, limit time.Duration, now time.Time) (budget, expected time.Duration) {
	m.mu.Lock()
	f, idle := m.fit, now.Sub(m.latest) > idleAfter
	m.mu.Unlock()
	if f == nil || idle || w.media {
		return limit, 0
	}
	ms := f.expected(w)
	expected = time.Duration(ms * float64(time.Millisecond))
	switch {
	case expected > limit && ms-2*f.doubt(w) > milliseconds(limit):
		return 0, expected
	case w.characters > 2*f.largest.characters || w.questions > 2*f.largest.questions:
		return limit, expected // Nothing near this size has been measured.
	}
	return min(max(2*expected, leastBudget), limit), expected
}

func (m *costModel) idle(now time.Time) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return now.Sub(m.latest) > idleAfter
}

// record takes the time of a request that succeeded.
func (m *costModel) record(w work, took time.Duration, now time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.latest = now
	if w.media {
		return // The fit has no term for it.
	}
	ms := milliseconds(took)
	if m.fit != nil && m.fit.expected(w) > max(3*ms, ms+250) {
		m.samples = nil // A slow spell has ended.
	}
	if len(m.samples) == mostSamples {
		m.samples = slices.Delete(m.samples, 0, 1)
	}
	m.samples = append(m.samples, sample{w, ms})
	m.fit = newFit(m.samples)
}

func (m *costModel) forget() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.samples, m.fit = nil, nil
}

// fit is milliseconds = a + b·thousands of characters + c·questions, by least squares. It never changes.
type fit struct {
	coefficients mat.VecDense
	normal       mat.Cholesky
	noise        float64 // of a sample around the fit, in milliseconds
	largest      work
	samples      int
}

func newFit(samples []sample) *fit {
	if len(samples) < leastSamples {
		return nil
	}
	// A little ridge on the slopes gives the constant all the time while the sizes have not varied.
	normal, moments := []float64{1e-6, 0, 0, 0, 0.01, 0, 0, 0, 0.01}, make([]float64, 3)
	f := &fit{samples: len(samples)}
	for _, s := range samples {
		terms := s.terms()
		for i, term := range terms {
			moments[i] += term * s.ms
			for j, other := range terms {
				normal[3*i+j] += term * other
			}
		}
		f.largest = work{characters: max(f.largest.characters, s.characters), questions: max(f.largest.questions, s.questions)}
	}
	if !f.solve(normal, moments) {
		return nil
	}
	var squares float64
	for _, s := range samples {
		miss := s.ms - f.expected(s.work)
		squares += miss * miss
	}
	const leastNoise = 5 // A few steady samples must not pass for certainty.
	f.noise = max(leastNoise, math.Sqrt(squares/float64(len(samples)-3)))
	return f
}

// solve finds the coefficients. Nothing makes a call faster, so one that noise turns negative is held at zero.
func (f *fit) solve(normal, moments []float64) bool {
	for {
		if !f.normal.Factorize(mat.NewSymDense(3, normal)) || f.normal.SolveVecTo(&f.coefficients, mat.NewVecDense(3, moments)) != nil {
			return false
		}
		i := slices.IndexFunc(f.coefficients.RawVector().Data, func(c float64) bool { return c < 0 })
		if i < 0 {
			return true
		}
		for j := range 3 {
			normal[3*i+j], normal[3*j+i] = 0, 0
		}
		normal[3*i+i], moments[i] = 1, 0
	}
}

func (f *fit) expected(w work) (ms float64) {
	for i, term := range w.terms() {
		ms += f.coefficients.AtVec(i) * term
	}
	return ms
}

// doubt is the standard error of expected. It grows with the distance from the sizes measured.
func (f *fit) doubt(w work) (ms float64) {
	terms := mat.NewVecDense(3, w.terms())
	var solved mat.VecDense
	if f.normal.SolveVecTo(&solved, terms) != nil {
		return math.Inf(1)
	}
	return f.noise * math.Sqrt(mat.Dot(terms, &solved))
}
