package pack_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"usher/engine/decision"
	"usher/engine/pack"
	"usher/engine/systemone"
)

const source = `name: sample
questions:
  risky: {type: noul, instructions: Risky?}
  leak: {type: noul, instructions: Leak?}
  permitted: {type: noul, instructions: Permitted?}
thresholds:
  - {name: ask, label: Ask, default: 0.5}
  - {name: deny, label: Deny, default: 0.9}
rules:
  - code: risky
    message: Risky.
    when:
      ask: [{question: risky, operator: gte, threshold: ask}]
      deny: [{question: risky, operator: gte, threshold: deny}]
  - code: leak
    message: Leaks.
    firm: true
    when:
      ask: [{question: leak, probabilityFor: true, threshold: ask}]
eases:
  - code: permitted
    message: Permitted.
    needs: request
    when: [{question: permitted, value: true}]
    lowers: {deny: ask, ask: allow}
`

func answers(risky, leak, permitted float64) systemone.Answers {
	return systemone.Answers{systemone.NoulAnswer("risky", risky), systemone.NoulAnswer("leak", leak), systemone.NoulAnswer("permitted", permitted)}
}

func TestRulesRaiseAndEasesLower(t *testing.T) {
	p := pack.MustParse([]byte(source))
	for _, c := range []struct {
		answers           systemone.Answers
		fact              string
		verdict           decision.Verdict
		deciding, reasons string
	}{
		{answers(0.1, 0.49, 0), "", decision.Allow, "leak", ""},
		{answers(0.5, 0.1, 0), "", decision.Ask, "risky", "risky"},
		{answers(0.6, 0.7, 0), "", decision.Ask, "leak", "leak risky"},
		{answers(0.9, 0.95, 1), "", decision.Deny, "risky", "risky leak"},
		{answers(0.9, 0.1, 1), "request", decision.Ask, "risky", "risky permitted"},
		{answers(0.6, 0.1, 1), "request", decision.Allow, "risky", "risky permitted"},
		{answers(0.8, 0.5, 1), "request", decision.Ask, "leak", "leak risky permitted"},
	} {
		got := p.Judge(c.answers, p.Defaults(), c.fact)
		var codes []string
		for _, reason := range got.Reasons {
			codes = append(codes, reason.Code)
		}
		if got.Verdict != c.verdict || got.Deciding != c.deciding || strings.Join(codes, " ") != c.reasons {
			t.Errorf("%v with %q: got %+v", c.answers, c.fact, got)
		}
	}
}

func TestMoreRiskNeverLowersAVerdict(t *testing.T) {
	p := pack.MustParse([]byte(source))
	rapid.Check(t, func(t *rapid.T) {
		draw := func(name string, least float64) float64 { return rapid.Float64Range(least, 1).Draw(t, name) }
		risky, leak, permitted := draw("risky", 0), draw("leak", 0), draw("permitted", 0)
		thresholds := pack.Thresholds{"ask": draw("ask", 0), "deny": draw("deny", 0)}
		lower := p.Judge(answers(risky, leak, permitted), thresholds, "request").Verdict
		higher := p.Judge(answers(draw("more risky", risky), draw("more leak", leak), permitted), thresholds, "request").Verdict
		if p.Rank(higher) < p.Rank(lower) || leak >= thresholds["ask"] && lower == decision.Allow {
			t.Fatalf("%s, then %s with more risk", lower, higher)
		}
	})
}

func TestMarksAreTheThresholdsOfOneQuestion(t *testing.T) {
	p := pack.MustParse([]byte(source))
	if got := p.Marks("risky", p.Defaults()); !slices.Equal(got, []float64{0.5, 0.9}) {
		t.Errorf("got %v", got)
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"name: sample", "name: two words", "Line 1: name"},
		{"leak: {type: noul", "leak: {type: maybe", "Line 4: questions.leak"},
		{"default: 0.9", "default: 90", "Line 8: thresholds.1.default"},
		{", default: 0.9", "", `Line 8: thresholds.1.default: The threshold "deny" is empty`},
		{"threshold: deny", "threshold: block", "Line 14: rules.0.when.deny.0.threshold"},
		{"question: leak", "question: leek", "Line 19: rules.1.when.ask.0.question"},
		{"      deny: [", "      block: [", "Line 14: rules.0.when.block"},
		{"firm: true", "frim: true", "Line 17: rules.1.frim"},
		{"{deny: ask, ask: allow}", "{ask: deny}", "Line 25: eases.0.lowers.ask"},
	} {
		_, err := pack.Parse([]byte(strings.Replace(source, c.old, c.new, 1)))
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s: error is %v, want %q", c.new, err, c.want)
		}
	}
}
