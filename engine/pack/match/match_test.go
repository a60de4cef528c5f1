package match_test

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"usher/engine/pack/match"
	"usher/engine/systemone"
)

func parse[T any](t *testing.T, doc string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(doc), &value); err != nil {
		t.Fatalf("%s: %v", doc, err)
	}
	return value
}

const (
	questions = `{
		"yes": {"type": "noul", "instructions": "?"}, "half": {"type": "noul", "instructions": "?"}, "no": {"type": "noul", "instructions": "?"},
		"team": {"type": "choice", "instructions": "?", "criteria": {"Billing": "b", "bugs": "c"}},
		"mood": {"type": "score", "instructions": "?", "criteria": ["Calm", "Very angry", "Gone"]},
		"unanswered": {"type": "noul", "instructions": "?"}}`
	answers = `{
		"yes": {"type": "noul", "noul": 0.8}, "half": {"type": "noul", "noul": 0.5}, "no": {"type": "noul", "noul": 0.07},
		"team": {"type": "choice", "choice": "Billing", "probabilities": {"Billing": 0.7, "bugs": 0.3}, "confidence": 0.4},
		"mood": {"type": "score", "score": 1.1, "probabilities": {"0": 0.1, "1": 0.7, "2": 0.2}, "legend": {"0": "Calm", "1": "Very angry", "2": "Gone"}}}`
)

func TestEveryOperatorAndBoundOnEveryTypeOfAnswer(t *testing.T) {
	asked, answered := parse[systemone.Questions](t, questions), parse[systemone.Answers](t, answers)
	for _, c := range []struct{ question, passes, fails string }{
		{"yes", `"value": true`, `"value": false`},
		{"half", `"operator": "eq", "value": "true"`, `"operator": "neq", "value": true`},
		{"no", `"operator": "neq", "value": true`, `"operator": "eq", "value": true`},
		{"yes", `"operator": "gt", "value": 0.79`, `"operator": "gt", "value": 0.8`},
		{"yes", `"operator": "gte", "value": 0.8`, `"operator": "gte", "value": 0.81`},
		{"yes", `"operator": "lt", "value": 0.81`, `"operator": "lt", "value": 0.8`},
		{"yes", `"operator": "lte", "value": 0.8`, `"operator": "lte", "value": 0.79`},
		{"yes", `"minimumConfidence": 0.8`, `"minimumConfidence": 0.81`},
		{"no", `"minimumConfidence": 0.93`, `"value": true, "minimumConfidence": 0.93`},
		{"yes", `"probabilityFor": false, "minimumProbability": 0.2`, `"probabilityFor": "false", "minimumProbability": 0.21`},
		{"yes", `"probabilityFor": true, "minimumProbability": 0.8`, `"probabilityFor": true, "minimumProbability": 0.81`},
		{"team", `"value": "Billing"`, `"value": "bugs"`},
		{"team", `"operator": "neq", "value": "bugs"`, `"operator": "neq", "value": "Billing"`},
		{"team", `"operator": "contains", "value": "bill"`, `"operator": "contains", "value": "bug"`},
		{"team", `"minimumConfidence": 0.4`, `"minimumConfidence": 0.41`},
		{"team", `"probabilityFor": "bugs", "minimumProbability": 0.3`, `"probabilityFor": "bugs", "minimumProbability": 0.31`},
		{"mood", `"value": 1`, `"value": 2`},
		{"mood", `"operator": "neq", "value": "0"`, `"operator": "neq", "value": 1`},
		{"mood", `"operator": "contains", "value": "angry"`, `"operator": "contains", "value": "Calm"`},
		{"mood", `"operator": "gt", "value": 1`, `"operator": "gt", "value": 1.1`},
		{"mood", `"operator": "gte", "value": 1.1`, `"operator": "gte", "value": 1.11`},
		{"mood", `"operator": "lt", "value": 2`, `"operator": "lt", "value": 1.1`},
		{"mood", `"operator": "lte", "value": 1.1`, `"operator": "lte", "value": 1`},
		{"mood", `"probabilityFor": 0, "minimumProbability": 0.1`, `"probabilityFor": 2, "minimumProbability": 0.21`},
		{"mood", `"value": 1`, `"value": 1, "minimumConfidence": 0`},
	} {
		for test, want := range map[string]bool{c.passes: true, c.fails: false} {
			m := parse[match.Match](t, `{"question": "`+c.question+`", `+test+`}`)
			if err := m.Validate(asked); err != nil {
				t.Errorf("%s %s: %v", c.question, test, err)
			}
			if got := m.Passes(answered); got != want {
				t.Errorf("%s %s: passes is %t", c.question, test, got)
			}
		}
	}
}

func TestAMissingAnswerPassesNothing(t *testing.T) {
	answered := parse[systemone.Answers](t, answers)
	for _, test := range []string{``, `, "operator": "neq", "value": true`, `, "operator": "lte", "value": 1`} {
		if parse[match.Match](t, `{"question": "unanswered"`+test+`}`).Passes(answered) {
			t.Errorf("%q passed", test)
		}
	}
}

func TestMistakesAreNamedAtTheirField(t *testing.T) {
	asked := parse[systemone.Questions](t, questions)
	for doc, want := range map[string]string{
		`"question": "typo"`: "question: There is no question",
		`"question": "yes", "operator": "is", "value": true`:               "operator:",
		`"question": "yes", "operator": "contains", "value": "t"`:          "operator:",
		`"question": "team", "operator": "gt", "value": 1`:                 "operator:",
		`"question": "team", "value": "billing"`:                           "value: Name one of",
		`"question": "team", "operator": "neq"`:                            "value:",
		`"question": "team", "operator": "contains", "value": ""`:          "value:",
		`"question": "yes", "operator": "gt", "value": 80`:                 "value: Use a number from 0 to 1",
		`"question": "mood", "operator": "gt", "value": "1"`:               "value: Give a number",
		`"question": "mood", "value": 3`:                                   "value: Name one of",
		`"question": "yes", "minimumConfidence": 80`:                       "minimumConfidence:",
		`"question": "yes", "probabilityFor": true`:                        "minimumProbability:",
		`"question": "yes", "minimumProbability": 0.5`:                     "probabilityFor:",
		`"question": "mood", "probabilityFor": 3, "minimumProbability": 0`: "probabilityFor:",
	} {
		if err := parse[match.Match](t, "{"+doc+"}").Validate(asked); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: error is %v, want %q", doc, err, want)
		}
	}
}
