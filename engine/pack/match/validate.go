package match

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"usher/engine/fault"
	"usher/engine/systemone"
)

// Operators lists those that fit a type of answer.
func Operators(form systemone.Type) []Operator {
	switch form {
	case systemone.Noul:
		return []Operator{Eq, Neq, Gt, Gte, Lt, Lte}
	case systemone.Choice:
		return []Operator{Eq, Neq, Contains}
	default:
		return []Operator{Eq, Neq, Contains, Gt, Gte, Lt, Lte}
	}
}

// Options lists the names that eq, neq and probabilityFor accept for a question.
func Options(question systemone.Question) []string {
	if question.Type == systemone.Noul {
		return []string{systemone.True, systemone.False}
	}
	names := make([]string, len(question.Options))
	for i, option := range question.Options {
		names[i] = option.Name
	}
	return names
}

// Validate finds the mistakes that would keep a match from meaning what it says. The error names the field.
func (m Match) Validate(questions systemone.Questions) error {
	question, ok := questions.Get(m.Question)
	if !ok {
		return fault.Field("question", "There is no question %q.", m.Question)
	}
	if err := m.validateComparison(question); err != nil {
		return err
	}
	if err := CheckProbability("minimumConfidence", m.MinimumConfidence); err != nil {
		return err
	}
	switch named := !systemone.Absent(m.ProbabilityFor); {
	case named && m.MinimumProbability == nil:
		return fault.Field("minimumProbability", "Give the least probability that probabilityFor must have.")
	case m.MinimumProbability == nil:
		return nil
	case !slices.Contains(Options(question), optionName(m.ProbabilityFor)):
		return unknownOption("probabilityFor", question)
	}
	return CheckProbability("minimumProbability", m.MinimumProbability)
}

func (m Match) validateComparison(question systemone.Question) error {
	operator, value := m.operator(), gjson.ParseBytes(m.Value)
	switch {
	case m.Operator == "" && value.Type == gjson.Null:
		return nil
	case !slices.Contains(Operators(question.Type), operator):
		return fault.Field("operator", "%q does not fit a %s question. Use one of %v.", operator, question.Type, Operators(question.Type))
	case operator == Contains && value.Str == "":
		return fault.Field("value", "Give the text to look for.")
	case operator.Numeric() && value.Type != gjson.Number:
		return fault.Field("value", "Give a number to compare with.")
	case operator.Numeric() && question.Type == systemone.Noul:
		return CheckProbability("value", &value.Num)
	case (operator == Eq || operator == Neq) && !slices.Contains(Options(question), value.String()):
		return unknownOption("value", question)
	}
	return nil
}

func unknownOption(field string, question systemone.Question) error {
	return fault.Field(field, "Name one of the answers to %q: %s.", question.Name, strings.Join(Options(question), ", "))
}

// CheckProbability accepts nil or a number from 0 to 1.
func CheckProbability(field string, p *float64) error {
	if p == nil || *p >= 0 && *p <= 1 {
		return nil
	}
	return fault.Field(field, "Use a number from 0 to 1.")
}
