package events

import (
	"net/url"
	"strings"

	"usher/engine/rules"
	"usher/engine/systemone"
	view "usher/views/events"
)

// fields reads the part of the editor's form that lies under a path.
type fields struct {
	values url.Values
	path   string
}

func (f fields) text(name string) string {
	return strings.TrimSpace(strings.ReplaceAll(f.values.Get(f.path+name), "\r\n", "\n"))
}

func (f fields) name(under string) rules.Name {
	return rules.Name{Source: f.text(under + ".source"), Feature: f.text(under + ".feature"), Event: f.text(under + ".event")}
}

// list reads items for as long as the form has the field that each of them sends.
func list[T any](f fields, name, always string, read func(fields) T) (items []T) {
	for i := 0; ; i++ {
		item := fields{f.values, view.At(f.path+name, i) + "."}
		if !f.values.Has(item.path + always) {
			return items
		}
		items = append(items, read(item))
	}
}

func readDraft(values url.Values) view.Draft {
	f := fields{values: values}
	return view.Draft{
		Name: f.text("name"), Description: f.text("description"), Cooldown: f.text("cooldownSeconds"),
		Enabled: values.Has("enabled"), DryRun: values.Has("dryRun"),
		Trigger: f.name("trigger"), Sample: f.name("sample"), SampleData: f.text("sample.data"),
		Conditions: list(f, "conditions", "type", readCondition),
		Actions:    list(f, "actions", "type", readAction),
	}
}

func readCondition(f fields) view.Condition {
	return view.Condition{
		Type: rules.ConditionType(f.text("type")),
		Path: f.text("path"), Operator: f.text("operator"), Value: f.text("value"),
		AsJSON: f.values.Has(f.path + "json"), JSON: f.text("json"),
		Profile: f.text("profile"), DecisionEvent: f.text("decisionEvent"), State: f.text("stateTemplate"),
		Questions: list(f, "questions", "type", readQuestion),
		Matches:   list(f, "matches", "question", readMatch),
	}
}

func readQuestion(f fields) view.Question {
	return view.Question{
		Type: systemone.Type(f.text("type")), Name: f.text("name"), Instructions: f.text("instructions"),
		Options: list(f, "criteria", "description", func(f fields) view.Option {
			return view.Option{Name: f.values.Get(f.path + "name"), Description: f.text("description")}
		}),
	}
}

// readMatch does not trim what names an option, since an option's name is not trimmed either.
func readMatch(f fields) view.Match {
	return view.Match{
		Question: f.text("question"), Operator: f.text("operator"), Value: f.values.Get(f.path + "value"),
		MinimumConfidence: f.text("minimumConfidence"), ProbabilityFor: f.values.Get(f.path + "probabilityFor"), MinimumProbability: f.text("minimumProbability"),
	}
}

func readAction(f fields) view.Action {
	action := view.Action{Type: rules.ActionType(f.text("type"))}
	target, content := view.ActionFields(action.Type)
	action.Target, action.Content = f.text(target), f.text(content)
	return action
}
