package events

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"usher/engine/fault"
	"usher/engine/pack/match"
	"usher/engine/rules"
	"usher/engine/systemone"
	view "usher/views/events"
)

const defaultState = `{
  "event": "{{event}}",
  "feature": "{{feature}}",
  "data": "{{data}}"
}`

// step is what a button of the editor asks for: "VERB PATH [WHAT]", such as "add conditions.0.questions noul".
type step struct {
	verb, what string
	path       []string
}

func parseStep(text string) step {
	words := append(strings.Fields(text), "", "", "")
	return step{verb: words[0], path: strings.Split(words[1], "."), what: words[2]}
}

// on applies a step to a list, if it ends there. Otherwise it returns the item that the path goes on into, and the step from there.
func on[T any](s step, list *[]T, blank func() T) (item *T, index int, rest step) {
	if len(s.path) == 1 {
		if s.verb == view.DoAdd {
			*list = append(*list, blank())
		}
		return nil, -1, s
	}
	i, err := strconv.Atoi(s.path[1])
	if err != nil || i < 0 || i >= len(*list) {
		return nil, -1, s
	}
	switch s.path = s.path[2:]; {
	case len(s.path) == 0 && s.verb == view.DoRemove:
		*list = slices.Delete(*list, i, i+1)
		return nil, i, s
	case len(s.path) == 0 && s.verb == view.DoRaise && i > 0:
		(*list)[i-1], (*list)[i] = (*list)[i], (*list)[i-1]
		return nil, i, s
	}
	return &(*list)[i], i, s
}

// apply changes the draft's shape. A step that leads nowhere changes nothing.
func (s step) apply(d *view.Draft) error {
	switch s.path[0] {
	case "actions":
		on(s, &d.Actions, func() view.Action { return view.Action{Type: rules.ActionType(s.what)} })
	case "conditions":
		if c, i, rest := on(s, &d.Conditions, func() view.Condition { return blankCondition(s.what) }); c != nil {
			return fault.Under(view.At("conditions", i), rest.applyToCondition(c))
		}
	}
	return nil
}

func blankCondition(kind string) view.Condition {
	if rules.ConditionType(kind) == rules.SystemOneCondition {
		return view.Condition{Type: rules.SystemOneCondition, State: defaultState}
	}
	return view.Condition{Type: rules.FieldCondition, Operator: string(match.Eq)}
}

func (s step) applyToCondition(c *view.Condition) error {
	switch {
	case len(s.path) == 0 && s.verb == view.DoView:
		return switchView(c, s.what == view.AsJSON)
	case len(s.path) == 0:
	case s.path[0] == "questions":
		q, i, rest := on(s, &c.Questions, func() view.Question { return blankQuestion(c, systemone.Type(s.what)) })
		switch {
		case q != nil && len(rest.path) > 0:
			before := slices.Clone(q.Options)
			if _, level, _ := on(rest, &q.Options, func() view.Option { return view.Option{} }); q.Type == systemone.Score && !slices.Equal(before, q.Options) {
				followLevel(c, strconv.Itoa(i), rest.verb, level)
			}
		case q == nil && i >= 0 && s.verb == view.DoRemove:
			dropMatchesOf(c, i)
		case len(s.path) == 1 && s.verb == view.DoAdd:
			// With no match, the condition would pass whatever the model answers.
			c.Matches = append(c.Matches, matchOfLastQuestion(*c))
		}
	case s.path[0] == "matches":
		if m, _, _ := on(s, &c.Matches, func() view.Match { return matchOfLastQuestion(*c) }); m != nil && s.verb == view.DoFit {
			fitMatch(*c, m)
		}
	}
	return nil
}

func matchOfLastQuestion(c view.Condition) view.Match {
	m := view.Match{Question: strconv.Itoa(max(len(c.Questions)-1, 0)), Operator: string(match.Eq)}
	fitMatch(c, &m)
	return m
}

func switchView(c *view.Condition, asJSON bool) error {
	condition, err := conditionOf(*c)
	if err != nil || c.AsJSON == asJSON {
		return err
	}
	if *c = conditionDraft(condition); asJSON {
		c.AsJSON = true
		c.JSON, err = writeCondition(condition)
	}
	return err
}

func blankQuestion(c *view.Condition, form systemone.Type) view.Question {
	q := view.Question{Type: form}
	for n := len(c.Questions) + 1; q.Name == "" || slices.ContainsFunc(c.Questions, func(other view.Question) bool { return other.Name == q.Name }); n++ {
		q.Name = fmt.Sprint("question_", n)
	}
	if form != systemone.Noul {
		q.Options = make([]view.Option, 2)
	}
	return withBothSides(q)
}

// dropMatchesOf removes the matches of a question that was removed, and renumbers the others.
func dropMatchesOf(c *view.Condition, removed int) {
	c.Matches = slices.DeleteFunc(c.Matches, func(m view.Match) bool { return m.Question == strconv.Itoa(removed) })
	for i, m := range c.Matches {
		if place, err := strconv.Atoi(m.Question); err == nil && place > removed {
			c.Matches[i].Question = strconv.Itoa(place - 1)
		}
	}
}

// followLevel keeps matches on the level that they name when a score's levels move. One that named a removed level must choose again.
func followLevel(c *view.Condition, question, verb string, level int) {
	follow := func(name *string) {
		switch named, err := strconv.Atoi(*name); {
		case err != nil:
		case verb == view.DoRemove && named == level:
			*name = ""
		case verb == view.DoRemove && named > level, verb == view.DoRaise && named == level:
			*name = strconv.Itoa(named - 1)
		case verb == view.DoRaise && named == level-1:
			*name = strconv.Itoa(level)
		}
	}
	for i := range c.Matches {
		if m := &c.Matches[i]; m.Question == question {
			if follow(&m.ProbabilityFor); m.NamesOption() {
				follow(&m.Value)
			}
		}
	}
}

// fitMatch replaces what no longer fits once a match's question or operator has changed.
func fitMatch(c view.Condition, m *view.Match) {
	q, known := c.Asked(*m)
	if !known {
		return
	}
	if m.Operator != "" && !slices.Contains(match.Operators(q.Type), match.Operator(m.Operator)) {
		m.Operator = string(match.Eq)
	}
	answers := q.Answers()
	if !view.Offers(answers, m.ProbabilityFor) {
		m.ProbabilityFor, m.MinimumProbability = "", ""
	}
	switch _, err := strconv.ParseFloat(m.Value, 64); {
	case m.NamesOption() && !view.Offers(answers, m.Value) && len(answers) > 0:
		m.Value = answers[0].Value
	case m.Operator == "", match.Operator(m.Operator).Numeric() && err != nil:
		m.Value = ""
	}
}
