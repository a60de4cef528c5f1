// Package match is the condition language that packs and event rules share: tests on a model's typed answers.
package match

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/systemone"
)

// Operator compares an answer with a value.
type Operator string

// The operators. Eq is assumed where a match has a value and no operator.
const (
	Eq       Operator = "eq"
	Neq      Operator = "neq"
	Contains Operator = "contains"
	Gt       Operator = "gt"
	Gte      Operator = "gte"
	Lt       Operator = "lt"
	Lte      Operator = "lte"
)

// Numeric reports whether the operator orders numbers.
func (o Operator) Numeric() bool { return o == Gt || o == Gte || o == Lt || o == Lte }

// Below reports whether the operator passes what is less.
func (o Operator) Below() bool { return o == Lt || o == Lte }

// Compare applies a numeric operator. Any other gives false.
func (o Operator) Compare(got, want float64) bool {
	switch o {
	case Gt:
		return got > want
	case Gte:
		return got >= want
	case Lt:
		return got < want
	case Lte:
		return got <= want
	default:
		return false
	}
}

// Match tests one answer in up to three ways, all of which must pass. Bounds are inclusive.
type Match struct {
	Question           string         `json:"question"`
	Operator           Operator       `json:"operator,omitzero"`
	Value              jsontext.Value `json:"value,omitzero"`
	MinimumConfidence  *float64       `json:"minimumConfidence,omitzero"`
	ProbabilityFor     jsontext.Value `json:"probabilityFor,omitzero"`
	MinimumProbability *float64       `json:"minimumProbability,omitzero"`
}

// Check is one test of a match, with what it found.
type Check struct {
	// Subject is what was tested: "answer", "probability", "score", "confidence" or "probability of X".
	Subject  string   `json:"subject"`
	Got      string   `json:"got"`
	Operator Operator `json:"operator"`
	Want     string   `json:"want"`
	Passed   bool     `json:"passed"`
}

// Passes reports whether the answer passes each test. A missing answer passes none, neq included.
func (m Match) Passes(answers systemone.Answers) bool {
	return !slices.ContainsFunc(m.Checks(answers), func(c Check) bool { return !c.Passed })
}

// Checks runs each test of the match.
func (m Match) Checks(answers systemone.Answers) []Check {
	answer, ok := answers.Get(m.Question)
	if !ok {
		return []Check{{Subject: "answer", Got: "missing", Operator: Neq, Want: "missing"}}
	}
	var checks []Check
	if !systemone.Absent(m.Value) {
		checks = append(checks, m.compare(answer))
	}
	if m.MinimumConfidence != nil {
		checks = append(checks, confident(answer, *m.MinimumConfidence))
	}
	if m.MinimumProbability != nil {
		option := optionName(m.ProbabilityFor)
		p, _ := answer.Probabilities.Of(option)
		checks = append(checks, numeric("probability of "+option, p, Gte, *m.MinimumProbability))
	}
	return checks
}

// SeeksNo reports whether the match, on a yes-or-no question, is one that a no passes.
func (m Match) SeeksNo() bool {
	if !systemone.Absent(m.ProbabilityFor) {
		return optionName(m.ProbabilityFor) == systemone.False
	}
	switch m.operator() {
	case Eq:
		return optionName(m.Value) == systemone.False
	case Neq:
		return optionName(m.Value) == systemone.True
	default:
		return m.Operator.Below()
	}
}

func (m Match) operator() Operator { return cmp.Or(m.Operator, Eq) }

func (m Match) compare(answer systemone.Answer) Check {
	operator := m.operator()
	switch {
	case operator.Numeric() && answer.Type == systemone.Noul:
		return numeric("probability", answer.Noul, operator, gjson.ParseBytes(m.Value).Num)
	case operator.Numeric():
		return numeric("score", answer.Score, operator, gjson.ParseBytes(m.Value).Num)
	}
	check := Check{Subject: "answer", Got: answer.Choice, Operator: operator, Want: optionName(m.Value)}
	if answer.Type == systemone.Noul {
		check.Got = strconv.FormatBool(answer.Noul >= 0.5)
	}
	if operator == Contains {
		check.Got = answer.Label()
		check.Passed = strings.Contains(strings.ToLower(check.Got), strings.ToLower(check.Want))
	} else {
		check.Passed = (check.Got == check.Want) == (operator == Eq)
	}
	return check
}

func confident(answer systemone.Answer, least float64) Check {
	switch {
	case answer.Type == systemone.Noul:
		no, _ := answer.Probabilities.Of(systemone.False)
		return numeric("confidence", max(answer.Noul, no), Gte, least)
	case answer.Confidence == nil:
		return Check{Subject: "confidence", Got: "not given", Operator: Gte, Want: format(least)}
	}
	return numeric("confidence", *answer.Confidence, Gte, least)
}

func numeric(subject string, got float64, operator Operator, want float64) Check {
	return Check{Subject: subject, Got: format(got), Operator: operator, Want: format(want), Passed: operator.Compare(got, want)}
}

func format(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// optionName lets true name the option "true", and 2 the level "2".
func optionName(value jsontext.Value) string { return gjson.ParseBytes(value).String() }
