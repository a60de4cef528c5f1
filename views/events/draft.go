// Package events draws Events → Rules, with the rule editor, and Events → Activity.
package events

import (
	"slices"
	"strconv"
	"strings"

	"usher/engine/pack/match"
	"usher/engine/rules"
	"usher/engine/systemone"
	"usher/views/ui"
)

// Draft is a rule as the editor holds it: the text in each field, so that whatever was typed can be shown again.
// Its fields are named by the paths that the engine's errors give.
type Draft struct {
	Name, Description, Cooldown string
	Enabled, DryRun             bool
	Trigger                     rules.Name
	Conditions                  []Condition
	Actions                     []Action
	// Sample and SampleData are the event for "Try it".
	Sample     rules.Name
	SampleData string
}

// Condition is a condition being edited.
type Condition struct {
	Type rules.ConditionType

	Path, Operator, Value string

	// AsJSON shows JSON in place of the fields below it.
	AsJSON                        bool
	JSON                          string
	Profile, DecisionEvent, State string
	Questions                     []Question
	Matches                       []Match
	// Blind says that nothing of the event would reach the model.
	Blind bool
}

// Question is a question being edited.
type Question struct {
	Type               systemone.Type
	Name, Instructions string
	Options            []Option
}

// Option is an option or a level. A level's name is its place.
type Option struct{ Name, Description string }

// Match is a match being edited.
type Match struct {
	// Question is the question's place in the list, so that it can be renamed, or Unknown before a name that none has.
	Question                                              string
	Operator, Value                                       string
	MinimumConfidence, ProbabilityFor, MinimumProbability string
}

// Unknown starts a Match.Question that names no question.
const Unknown = "?"

// Action is an action being edited.
type Action struct {
	Type rules.ActionType
	// Target is the connection or the event's name, and Content the text, the body or the data.
	Target, Content string
}

// ActionFields names an action's target and content, as the API does.
func ActionFields(t rules.ActionType) (target, content string) {
	switch t {
	case rules.WebhookAction:
		return "connection", "body"
	case rules.EmitAction:
		return "event", "data"
	default:
		return "", "text"
	}
}

// At is the path of a list's item.
func At(list string, i int) string { return list + "." + strconv.Itoa(i) }

// Asked returns the question that a match tests.
func (c Condition) Asked(m Match) (Question, bool) {
	i, err := strconv.Atoi(m.Question)
	if err != nil || i < 0 || i >= len(c.Questions) {
		return Question{}, false
	}
	return c.Questions[i], true
}

// Answers are the options that a match can name.
func (q Question) Answers() []ui.Option {
	if q.Type == systemone.Noul {
		return []ui.Option{{Value: systemone.True, Label: "Yes"}, {Value: systemone.False, Label: "No"}}
	}
	var answers []ui.Option
	for i, option := range q.Options {
		answer := ui.Option{Value: option.Name, Label: option.Name}
		if q.Type == systemone.Score {
			answer = ui.Option{Value: strconv.Itoa(i), Label: strconv.Itoa(i) + ": " + option.Description}
		}
		if answer.Value != "" {
			answers = append(answers, answer)
		}
	}
	return answers
}

// NamesOption reports whether the operator compares with one of the question's options.
func (m Match) NamesOption() bool {
	return m.Operator == string(match.Eq) || m.Operator == string(match.Neq)
}

// Offers reports whether a menu has the value.
func Offers(options []ui.Option, value string) bool {
	return slices.ContainsFunc(options, func(o ui.Option) bool { return o.Value == value })
}

// keeping adds a value that a menu lacks, so that the mistake is shown and not silently changed.
func keeping(value string, options ...ui.Option) []ui.Option {
	switch {
	case Offers(options, value):
		return options
	case value == "":
		return append([]ui.Option{{Label: "Choose…"}}, options...)
	}
	return append(options, ui.Option{Value: value, Label: strings.TrimPrefix(value, Unknown) + " (does not fit)"})
}

func operatorOptions(operators []match.Operator) (options []ui.Option) {
	for _, operator := range operators {
		options = append(options, ui.Option{Value: string(operator), Label: rules.Wording(operator)})
	}
	return options
}
