package events

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/fault"
	"usher/engine/pack/match"
	"usher/engine/rules"
	"usher/engine/systemone"
	"usher/engine/text/decode"
	view "usher/views/events"
)

// draftOf puts a rule in the editor.
func draftOf(rule *rules.Rule, sample rules.Event) view.Draft {
	d := view.Draft{
		Name: rule.Name, Description: rule.Description, Cooldown: strconv.Itoa(rule.CooldownSeconds), Enabled: rule.On(), DryRun: rule.DryRun,
		Trigger: rule.Trigger.Name, Sample: sample.Name, SampleData: document.write(sample.Data),
	}
	for _, c := range rule.Conditions {
		d.Conditions = append(d.Conditions, conditionDraft(c))
	}
	for _, a := range rule.Actions {
		d.Actions = append(d.Actions, view.Action{Type: a.Type, Target: a.Connection + a.Event, Content: a.Text + document.write(a.Body) + document.write(a.Data)})
	}
	return d
}

func conditionDraft(c rules.Condition) view.Condition {
	d := view.Condition{
		Type: c.Kind(), Path: c.Path, Operator: string(c.Operator), Value: literal.write(c.Value),
		Profile: c.Profile, DecisionEvent: c.DecisionEvent, State: document.write(c.StateTemplate),
	}
	for _, q := range c.Questions {
		question := view.Question{Type: q.Type, Name: q.Name, Instructions: prose.write(q.Instructions)}
		for _, option := range q.Options {
			question.Options = append(question.Options, view.Option{Name: option.Name, Description: prose.write(option.Description)})
		}
		d.Questions = append(d.Questions, withBothSides(question))
	}
	for _, m := range c.Matches {
		draft := view.Match{
			Question: view.Unknown + m.Question, Operator: string(m.Operator), Value: systemone.Plain(m.Value), ProbabilityFor: systemone.Plain(m.ProbabilityFor),
			MinimumConfidence: writeNumber(m.MinimumConfidence), MinimumProbability: writeNumber(m.MinimumProbability),
		}
		if i := slices.IndexFunc(c.Questions, func(q systemone.Question) bool { return q.Name == m.Question }); i >= 0 {
			draft.Question = strconv.Itoa(i)
		}
		if !systemone.Absent(m.Value) {
			draft.Operator = cmp.Or(draft.Operator, string(match.Eq))
		}
		d.Matches = append(d.Matches, draft)
	}
	return d
}

// withBothSides gives a noul a field for each of its two answers, after those that it describes.
func withBothSides(q view.Question) view.Question {
	for _, side := range []string{systemone.True, systemone.False} {
		if q.Type == systemone.Noul && !slices.ContainsFunc(q.Options, func(o view.Option) bool { return o.Name == side }) {
			q.Options = append(q.Options, view.Option{Name: side})
		}
	}
	return q
}

// convertAll converts a list, and puts each item's error under its place.
func convertAll[D, T any](name string, drafts []D, convert func(D) (T, error)) (items []T, err error) {
	err = fault.Items(name, drafts, func(draft *D) error {
		item, err := convert(*draft)
		items = append(items, item)
		return err
	})
	return items, err
}

// ruleOf reads the editor's text. What it means is for the engine to check.
func ruleOf(d view.Draft) (*rules.Rule, error) {
	cooldown, cooldownErr := strconv.Atoi(cmp.Or(d.Cooldown, "0"))
	if cooldownErr != nil {
		cooldownErr = fault.Field("cooldownSeconds", "Use a whole number of seconds.")
	}
	conditions, conditionsErr := convertAll("conditions", d.Conditions, conditionOf)
	actions, actionsErr := convertAll("actions", d.Actions, actionOf)
	return &rules.Rule{
		Name: d.Name, Description: d.Description, Enabled: &d.Enabled, DryRun: d.DryRun, CooldownSeconds: cooldown,
		Trigger: rules.Trigger{Name: d.Trigger}, Conditions: conditions, Actions: actions,
	}, fault.All(cooldownErr, conditionsErr, actionsErr)
}

func conditionOf(d view.Condition) (c rules.Condition, err error) {
	switch {
	case d.AsJSON:
		return parseCondition(d.JSON)
	case d.Type != rules.SystemOneCondition:
		return rules.Condition{Type: d.Type, Path: d.Path, Operator: match.Operator(d.Operator), Value: literal.lenient(d.Value)}, nil
	}
	c = rules.Condition{Type: d.Type, Profile: d.Profile, DecisionEvent: d.DecisionEvent}
	if c.StateTemplate, err = document.read("stateTemplate", d.State); err != nil {
		return c, err
	}
	taken := map[string]bool{}
	c.Questions, err = convertAll("questions", d.Questions, func(q view.Question) (systemone.Question, error) {
		if taken[q.Name] {
			return systemone.Question{}, fault.Field("name", "Another question has this name.")
		}
		taken[q.Name] = true
		return questionOf(q)
	})
	if err != nil {
		return c, err
	}
	c.Matches, err = convertAll("matches", d.Matches, func(m view.Match) (match.Match, error) { return matchOf(d, m) })
	return c, err
}

func parseCondition(text string) (c rules.Condition, err error) {
	doc, err := decode.Screen([]byte(text))
	if err == nil {
		err = decode.Settings(doc, &c)
	}
	// This view belongs to a System One condition, whatever is pasted into it.
	if c.Type = cmp.Or(c.Type, rules.SystemOneCondition); err == nil && (c.Type != rules.SystemOneCondition || c.Path != "" || c.Operator != "" || c.Value != nil) {
		err = fault.Field("", "Paste a System One condition here: an object with stateTemplate, questions and matches.")
	}
	return c, err
}

func writeCondition(c rules.Condition) (string, error) {
	doc, err := json.Marshal(c, jsontext.WithIndent("  "))
	return string(doc), err
}

func questionOf(d view.Question) (systemone.Question, error) {
	q := systemone.Question{Type: d.Type, Name: d.Name, Instructions: prose.lenient(d.Instructions)}
	for i, option := range d.Options {
		_, twice := q.Option(option.Name)
		switch field := view.At("criteria", i); {
		case d.Type == systemone.Noul && option.Description == "":
			continue
		case d.Type == systemone.Score && option.Description == "":
			return q, fault.Field(field+".description", "Describe this level, or remove it.")
		case d.Type == systemone.Score:
			option.Name = strconv.Itoa(i)
		case option.Name == "" || twice:
			return q, fault.Field(field+".name", "Give each option a name of its own.")
		}
		q.Options = append(q.Options, systemone.Option{Name: option.Name, Description: prose.lenient(option.Description)})
	}
	return q, nil
}

func matchOf(c view.Condition, d view.Match) (m match.Match, err error) {
	q, known := c.Asked(d)
	if m.Question = q.Name; !known {
		m.Question = strings.TrimPrefix(d.Question, view.Unknown)
	}
	// An option of a noul is written as a boolean, and a level as a number.
	option := func(name string) jsontext.Value {
		if q.Type == systemone.Choice && name != "" {
			return systemone.Text(name)
		}
		return literal.lenient(name)
	}
	switch m.Operator = match.Operator(d.Operator); {
	case d.NamesOption():
		m.Value = option(d.Value)
	case m.Operator == match.Contains:
		m.Value = systemone.Text(d.Value)
	case m.Operator != "":
		value, err := readNumber("value", strings.TrimSpace(d.Value))
		if err != nil {
			return m, err
		}
		m.Value = literal.lenient(writeNumber(value))
	}
	m.ProbabilityFor = option(d.ProbabilityFor)
	if m.MinimumConfidence, err = readNumber("minimumConfidence", d.MinimumConfidence); err != nil {
		return m, err
	}
	m.MinimumProbability, err = readNumber("minimumProbability", d.MinimumProbability)
	return m, err
}

func actionOf(d view.Action) (a rules.Action, err error) {
	switch a.Type = d.Type; d.Type {
	case rules.WebhookAction:
		a.Connection = d.Target
		a.Body, err = document.read("body", d.Content)
	case rules.EmitAction:
		a.Event = d.Target
		a.Data, err = document.read("data", d.Content)
	default:
		a.Text = d.Content
	}
	return a, err
}

func sampleOf(d view.Draft) (event rules.Event, err error) {
	event.Name = rules.Name{Source: cmp.Or(d.Sample.Source, d.Trigger.Source), Feature: cmp.Or(d.Sample.Feature, d.Trigger.Feature), Event: cmp.Or(d.Sample.Event, d.Trigger.Event)}
	if event.Data, err = document.read("data", d.SampleData); err == nil {
		err = event.Check()
	}
	return event, fault.Under("sample", err)
}
