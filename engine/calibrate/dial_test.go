package calibrate_test

import (
	"slices"
	"testing"

	"usher/engine/calibrate"
	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

// byRules judges by a pack alone.
type byRules struct{}

func (byRules) Judge(basis kind.Basis) kind.Outcome {
	answers, _ := basis.Answers("")
	return kind.Outcome{Verdict: basis.Pack.Judge(answers, basis.Thresholds).Verdict}
}

// byChoice allows on a yes, and asks otherwise. If heedless, it takes no notice of the least margin.
type byChoice struct{ heedless bool }

func (f byChoice) Judge(basis kind.Basis) kind.Outcome {
	answers, _ := basis.Answers("")
	outcome := kind.Outcome{Verdict: decision.Ask, Deciding: decision.Pointer{Question: "q"}}
	if answer, _ := answers.Get("q"); answer.Noul >= 0.5 && (f.heedless || basis.Clear(answers, "q")) {
		outcome.Verdict = decision.Allow
	}
	return outcome
}

// hundreds is a hundred samples for each answer, with the right verdict that it maps to.
func hundreds(facts kind.Facts, answers map[float64]decision.Verdict) (samples []calibrate.Sample) {
	for p, right := range answers {
		trails := []decision.Trail{{Steps: []endpoint.Step{{Answers: systemone.Answers{systemone.NoulAnswer("q", p)}}}}}
		samples = append(samples, slices.Repeat([]calibrate.Sample{{Facts: facts, Trails: trails, Right: right}}, 100)...)
	}
	return samples
}

func TestEachDialStopsShortOfTheFirstWrongDecisions(t *testing.T) {
	const questions = "name: p\nquestions: {q: {type: noul, instructions: Is it so?}}\n"
	const thresholds = "thresholds: [{name: ask, label: Ask, default: 0.5}, {name: deny, label: Deny, default: 0.8}]\n"
	rule := func(when string) string {
		return questions + thresholds + "rules: [{code: r, message: It is., when: {" + when + "}}]"
	}
	for name, test := range map[string]struct {
		pack    string
		samples []calibrate.Sample
		want    []float64
	}{
		"a risk": {
			rule("ask: [{question: q, operator: gte, threshold: ask}], deny: [{question: q, operator: gte, threshold: deny}]"),
			hundreds(byRules{}, map[float64]decision.Verdict{0.1: "allow", 0.3: "allow", 0.6: "ask", 0.9: "deny"}), []float64{0.301, 0.6},
		},
		"a safety": {
			rule("ask: [{question: q, operator: lt, threshold: ask}]"),
			hundreds(byRules{}, map[float64]decision.Verdict{0.95: "allow", 0.8: "allow", 0.7: "deny"}), []float64{0.8},
		},
		"a choice":                {questions, hundreds(byChoice{}, map[float64]decision.Verdict{0.875: "allow", 0.25: "ask", 0.6: "ask"}), []float64{0.5}},
		"a margin that is unused": {questions, hundreds(byChoice{true}, map[float64]decision.Verdict{0.875: "allow", 0.25: "ask", 0.6: "ask"}), nil},
	} {
		p, err := pack.Parse([]byte(test.pack))
		if err != nil {
			t.Fatal(name, err)
		}
		var got []float64
		for _, dial := range calibrate.Dials(p) {
			if best := dial.Certify(test.samples, kind.Basis{Enforce: true, Pack: p, Thresholds: p.Defaults()}, 0.05).Best; best != nil {
				got = append(got, best.Value)
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: certified %v, want %v", name, got, test.want)
		}
	}
}

func TestHarmIsReadOnTheSideThatARuleLooksFor(t *testing.T) {
	answers := systemone.Answers{systemone.NoulAnswer("q", 0.125)}
	record := &decision.Record{Facts: []byte("{}"), Score: &decision.Score{Trails: []decision.Trail{{Steps: []endpoint.Step{{Answers: answers}}}}}}
	for condition, want := range map[string]string{
		"operator: gte, value: 0.5": calibrate.Harmless, "value: true": calibrate.Harmless, "operator: neq, value: false": calibrate.Harmless,
		"operator: lt, value: 0.5": calibrate.Harmful, "value: false": calibrate.Harmful, "operator: neq, value: true": calibrate.Harmful,
		"probabilityFor: true, minimumProbability: 0.5": calibrate.Harmless, "probabilityFor: false, minimumProbability: 0.5": calibrate.Harmful,
	} {
		p := pack.MustParse([]byte("name: p\nquestions: {q: {type: noul, instructions: Is it so?}}\nrules: [{code: r, message: It is., when: {ask: [{question: q, " + condition + "}]}}]"))
		setup := &kind.Setup{Kind: &kind.Kind{NewFacts: func() kind.Facts { return new(byRules) }}, Pack: p}
		if got := calibrate.Readings(setup, record, ""); len(got) != 1 || got[0].Prediction != want || got[0].Probability != 0.875 {
			t.Errorf("%s: got %+v, want %s", condition, got, want)
		}
	}
}
