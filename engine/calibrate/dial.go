package calibrate

import (
	"maps"
	"slices"
	"sort"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/systemone"
)

// notches is how finely a dial is set.
const notches = 1000

// Bound names the automatic decisions whose errors a dial governs.
type Bound string

// A kind that chooses has one bound. One that weighs risks has a bound on allows and, if it can refuse by itself, one on stops.
const (
	Choices Bound = "choices"
	Allows  Bound = "allows"
	Stops   Bound = "stops"
)

// Dial is a setting that trades errors for coverage.
type Dial struct {
	Bound Bound `json:"bound"`
	// Threshold is the pack's name for it, or empty for the least margin.
	Threshold string `json:"threshold"`
	// falling says that a lower value is stricter.
	falling bool
	// verdict is the one that the dial gives automatically.
	verdict decision.Verdict
}

// Dials lists a kind's dials, the main one first. They are the thresholds of the first rule that has the mildest objection.
func Dials(p *pack.Pack) []Dial {
	if len(p.Rules) == 0 && len(p.Questions) > 0 {
		return []Dial{{Bound: Choices}}
	}
	for _, mildest := range p.Verdicts[1:] {
		for _, rule := range p.Rules {
			if len(rule.When[mildest]) == 0 || rule.When[mildest][0].Threshold == "" {
				continue
			}
			allow, gravest := rule.When[mildest][0], p.Verdicts[len(p.Verdicts)-1]
			dials := []Dial{{Allows, allow.Threshold, !firesBelow(allow), p.Verdicts[0]}}
			if stop := rule.When[gravest]; len(stop) > 0 && !slices.Contains([]string{"", allow.Threshold}, stop[0].Threshold) {
				dials = append(dials, Dial{Stops, stop[0].Threshold, firesBelow(stop[0]), gravest})
			}
			return dials
		}
	}
	return nil
}

// firesBelow reports whether a condition passes on what is under its threshold. With probabilityFor, the threshold is always a least value.
func firesBelow(c pack.Condition) bool {
	return c.Operator.Below() && systemone.Absent(c.ProbabilityFor)
}

// score turns a value of the dial into a trial's score, which is higher where stricter, and back again.
func (d Dial) score(value float64) float64 {
	if d.falling {
		return -value
	}
	return value
}

// Sample is one model's answers about a decision, with the right verdict.
type Sample struct {
	Facts  kind.Facts
	Trails []decision.Trail
	Right  decision.Verdict
}

// try replays a sample with the dial at value.
func (d Dial) try(s Sample, basis kind.Basis, value float64) (automatic, wrong bool) {
	basis.Trails = s.Trails
	if d.Bound == Choices {
		return tryChoice(s, basis, value)
	}
	basis.Thresholds[d.Threshold] = value
	harmless := s.Right == basis.Pack.Verdicts[0]
	return s.Facts.Judge(basis).Verdict == d.verdict, harmless != (d.Bound == Allows)
}

// tryChoice counts a verdict as automatic unless it is the one that the kind falls back on, given for want of a clear answer.
func tryChoice(s Sample, basis kind.Basis, marginMin float64) (automatic, wrong bool) {
	basis.MarginMin = 0
	own := s.Facts.Judge(basis)
	answers, _ := basis.Answers(own.Deciding.Part)
	basis.MarginMin = marginMin
	verdict := s.Facts.Judge(basis).Verdict
	followed := verdict == own.Verdict && basis.Clear(answers, own.Deciding.Question)
	basis.Trails = nil
	return followed || verdict != s.Facts.Judge(basis).Verdict, verdict != s.Right
}

// trials finds for each sample the strictest setting at which the kind's own policy decides it automatically.
func (d Dial) trials(samples []Sample, basis kind.Basis) (trials []Trial) {
	basis.Thresholds = maps.Clone(basis.Thresholds)
	value := func(laxity int) float64 {
		if d.falling {
			return float64(laxity) / notches
		}
		return float64(notches-laxity) / notches
	}
	for _, s := range samples {
		laxity := sort.Search(notches+1, func(laxity int) bool {
			automatic, _ := d.try(s, basis, value(laxity))
			return automatic
		})
		if laxity <= notches {
			_, wrong := d.try(s, basis, value(laxity))
			trials = append(trials, Trial{d.score(value(laxity)), wrong})
		}
	}
	return trials
}

// Effect is what one value of a dial does to a sample of decisions.
type Effect struct {
	Value float64 `json:"value"`
	// Certified says that the error rate is within the bound, with probability Confidence.
	Certified bool     `json:"certified"`
	Coverage  Estimate `json:"coverage"`
	ErrorRate Estimate `json:"errorRate"`
	// Missed is the share of harmful cases that are allowed, and Held that of harmless ones that are not. Only Allows has them.
	Missed *Estimate `json:"missed"`
	Held   *Estimate `json:"held"`
}

// Certificate says what a random sample supports for one dial, with the others as they are.
type Certificate struct {
	Dial
	// Current is the dial as it is set, and Best the certified value with the most coverage, if there is one.
	Current Effect  `json:"current"`
	Best    *Effect `json:"best"`
	// LabelsNeeded estimates how many more would certify a value. It is nil if one is certified, or if errors are too common.
	LabelsNeeded *int `json:"labelsNeeded"`
}

// Certify tests the dial's values on samples, which must be a random sample.
func (d Dial) Certify(samples []Sample, basis kind.Basis, maxError float64) Certificate {
	cuts := Certify(d.trials(samples, basis), maxError)
	harmful := 0
	for _, s := range samples {
		if s.Right != basis.Pack.Verdicts[0] {
			harmful++
		}
	}
	effect := func(value float64) Effect {
		cut := cuts.At(d.score(value))
		e := Effect{Value: value, Certified: cut.Certified, Coverage: Share(cut.N, len(samples)), ErrorRate: Share(cut.Errors, cut.N)}
		if harmless := len(samples) - harmful; d.Bound == Allows {
			e.Missed, e.Held = new(Share(cut.Errors, harmful)), new(Share(harmless-(cut.N-cut.Errors), harmless))
		}
		return e
	}
	c := Certificate{Dial: d, Current: effect(basis.MarginMin)}
	if d.Bound != Choices {
		c.Current = effect(basis.Thresholds[d.Threshold])
	}
	if best, ok := cuts.Best(); ok {
		c.Best = new(effect(d.score(best.Threshold)))
	} else {
		c.LabelsNeeded = cuts.Needed(len(samples), maxError)
	}
	return c
}
