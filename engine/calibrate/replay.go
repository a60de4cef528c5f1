package calibrate

import (
	"slices"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

// skipper is the facts of a kind that leaves some of its questions out even in enforce.
type skipper interface{ Skips(question string) bool }

// Enforced returns the setup in the mode that obeys the model, whatever the kind calls it.
func Enforced(setup *kind.Setup) *kind.Setup {
	tried := *setup
	for _, mode := range setup.Kind.Modes {
		if tried.Layers[0].Mode = mode; tried.Stance() == decision.Enforce {
			return &tried
		}
	}
	return setup
}

// Replay judges a record as enforce would under setup, with no model call. cascade names the room's profiles.
// If the verdict depends on something that was never asked or kept, it returns what that is instead.
func Replay(setup *kind.Setup, cascade []string, record *decision.Record) (verdict decision.Verdict, unknown string) {
	facts := FactsOf(setup, record)
	if facts == nil {
		return "", "Its facts and answers were not kept."
	}
	basis := setup.Basis(true, nil)
	if record.Score != nil {
		basis.Trails = record.Score.Trails
	}
	if len(basis.Trails) > 0 && record.PackVersion != setup.Pack.Ref() {
		return "", "It was asked the questions of " + record.PackVersion + "."
	}
	if len(basis.Trails) == 1 && basis.Trails[0].Part == "" {
		steps := basis.Trails[0].Steps
		settled := slices.IndexFunc(steps, kind.Settles(facts, basis))
		next := slices.Index(cascade, steps[len(steps)-1].Profile) + 1
		if settled >= 0 {
			basis.Trails = []decision.Trail{{Steps: steps[:settled+1]}}
		} else if next > 0 && next < len(cascade) {
			return "", "The cascade would go on to " + cascade[next] + ", which was not asked."
		}
	}
	outcome := kind.Judge(facts, basis)
	if decision.HasReason(outcome.Reasons, systemone.NotAsked) {
		return "", "No model was asked."
	}
	if question := decisiveGap(facts, basis, outcome.Verdict); question != "" {
		return "", "The question " + question + " was not asked."
	}
	return outcome.Verdict, ""
}

// decisiveGap names a yes-or-no question that was not asked, and whose answer could change the verdict.
func decisiveGap(facts kind.Facts, basis kind.Basis, verdict decision.Verdict) string {
	answers, failure := basis.Answers("")
	if failure != nil {
		return ""
	}
	step := basis.Trails[0].Last()
	for _, question := range basis.Pack.Questions {
		_, asked := answers.Get(question.Name)
		if s, ok := facts.(skipper); asked || question.Type != systemone.Noul || ok && s.Skips(question.Name) {
			continue
		}
		for _, p := range []float64{0, 1} {
			step.Answers = append(slices.Clone(answers), systemone.NoulAnswer(question.Name, p))
			basis.Trails = []decision.Trail{{Steps: []endpoint.Step{step}}}
			if facts.Judge(basis).Verdict != verdict {
				return question.Name
			}
		}
	}
	return ""
}
