package calibrate

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

// The two classes of a kind whose rules weigh risks. Only its most permissive verdict means harmless.
const (
	Harmless = "harmless"
	Harmful  = "harmful"
)

// Reading is what one model predicted about one decision, whatever the thresholds.
type Reading struct {
	Point
	Model, Pack, Class string
	// Margin is how clear the prediction was.
	Margin float64
}

// ModelOf names the version that answered. Simulated models each have a name of their own, which no real one shares.
func ModelOf(step endpoint.Step) string {
	if step.Simulated() {
		return endpoint.SimulatedModel + " " + step.Model
	}
	return cmp.Or(step.ModelVersion, step.Model)
}

// Opinion is one model's answers about a decision, as if no other had been asked.
type Opinion struct {
	Model  string
	Trails []decision.Trail
}

// Opinions parts scores by model, with the model that decided first. One that did not answer every request has none.
func Opinions(scores ...*decision.Score) (opinions []Opinion) {
	for _, score := range scores {
		if score == nil || len(score.Trails) == 0 {
			continue
		}
		source, _, _ := score.Source()
		for _, step := range slices.Concat([]endpoint.Step{source}, score.Trails[0].Steps) {
			model := ModelOf(step)
			if slices.ContainsFunc(opinions, func(o Opinion) bool { return o.Model == model }) {
				continue
			}
			if trails := trailsOf(score, model); len(trails) == len(score.Trails) {
				opinions = append(opinions, Opinion{model, trails})
			}
		}
	}
	return opinions
}

func trailsOf(score *decision.Score, model string) (trails []decision.Trail) {
	for _, trail := range score.Trails {
		if i := slices.IndexFunc(trail.Steps, func(s endpoint.Step) bool { return len(s.Answers) > 0 && ModelOf(s) == model }); i >= 0 {
			trails = append(trails, decision.Trail{Part: trail.Part, Steps: trail.Steps[i : i+1]})
		}
	}
	return trails
}

// FactsOf reads a record's facts back. It returns nil if they were not kept.
func FactsOf(setup *kind.Setup, record *decision.Record) kind.Facts {
	if setup.Kind.NewFacts == nil || len(record.Facts) == 0 {
		return nil
	}
	facts := setup.Kind.NewFacts()
	if json.Unmarshal(record.Facts, facts) != nil {
		return nil
	}
	return facts
}

// Readings gives a reading for each model that scored a record, the one that decided first. right may be empty.
func Readings(setup *kind.Setup, record *decision.Record, right decision.Verdict, challenges ...*decision.Score) (readings []Reading) {
	facts := FactsOf(setup, record)
	if facts == nil {
		return nil
	}
	for _, opinion := range Opinions(slices.Concat([]*decision.Score{record.Score}, challenges)...) {
		basis := setup.Basis(true, opinion.Trails)
		basis.MarginMin = 0
		outcome := facts.Judge(basis)
		answers, _ := basis.Answers(outcome.Deciding.Part)
		deciding, ok := answers.Get(outcome.Deciding.Question)
		r := Reading{Model: opinion.Model, Pack: record.PackVersion, Class: record.Class}
		if len(setup.Pack.Rules) == 0 {
			r.Label, r.Prediction, r.Margin = string(right), string(outcome.Verdict), deciding.Margin()
			for _, option := range deciding.Probabilities {
				r.Probability = max(r.Probability, option.P)
			}
		} else {
			ok = r.weigh(setup.Pack, opinion, deciding, right)
		}
		if ok {
			readings = append(readings, r)
		}
	}
	return readings
}

// weigh takes the highest risk that any rule looks at as the probability of harm.
func (r *Reading) weigh(p *pack.Pack, opinion Opinion, deciding systemone.Answer, right decision.Verdict) bool {
	harm := -1.0
	for _, rule := range p.Rules {
		for _, conditions := range rule.When {
			for _, trail := range opinion.Trails {
				if risk, ok := conditions[0].Risk(trail.Last().Answers); ok {
					harm = max(harm, risk)
				}
			}
		}
	}
	// A kind that asks one question of many passages names each of them otherwise.
	if harm < 0 && deciding.Type == systemone.Noul {
		harm = deciding.Noul
	}
	if r.Prediction, r.Probability = Harmful, harm; harm < 0.5 {
		r.Prediction, r.Probability = Harmless, 1-harm
	}
	if r.Margin = 2*r.Probability - 1; right == p.Verdicts[0] {
		r.Label = Harmless
	} else if right != "" {
		r.Label = Harmful
	}
	return harm >= 0
}
