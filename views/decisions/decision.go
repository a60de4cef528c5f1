package decisions

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/a-h/templ"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/decision"
	"usher/engine/pack"
	"usher/engine/room"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
	"usher/views/ui"
)

// DecisionPage is the page of one decision.
type DecisionPage struct {
	Room   *room.Room
	Kinds  Kinds
	Record *decision.Record
	Panels templ.Component
}

func headline(verdict decision.Verdict) string {
	switch verdict {
	case decision.Allow:
		return "Allowed"
	case decision.Ask:
		return "Held for a person to confirm"
	case decision.Deny:
		return "Denied"
	default:
		return ui.Words(verdict)
	}
}

// pack is the pack that made the decision, or nil if the page does not have that version.
func (p DecisionPage) pack() *pack.Pack {
	if setup := p.Kinds.Find(p.Record.Kind); setup != nil && setup.Pack.Ref() == p.Record.PackVersion {
		return setup.Pack
	}
	return nil
}

// wording is the question as the pack puts it.
func (p DecisionPage) wording(question string) string {
	if pk := p.pack(); pk != nil {
		for _, q := range pk.Questions {
			if q.Name == question {
				return systemone.Plain(q.Instructions)
			}
		}
	}
	return ""
}

// marks are the thresholds that an answer was held against.
func (p DecisionPage) marks(question string) []ui.Threshold {
	var marks []ui.Threshold
	if pk := p.pack(); pk != nil {
		for _, at := range pk.Marks(question, p.Record.Score.Thresholds) {
			marks = append(marks, ui.Threshold{At: at, Label: "threshold"})
		}
	}
	return marks
}

// tone is that of the most cautious rule that turns on this answer and that the answers meet.
func (p DecisionPage) tone(answers systemone.Answers, question string) ui.Tone {
	pk := p.pack()
	if pk == nil {
		return ui.Accent
	}
	met := func(conditions []pack.Condition) bool {
		return slices.ContainsFunc(conditions, func(c pack.Condition) bool { return c.Question == question }) &&
			!slices.ContainsFunc(conditions, func(c pack.Condition) bool { return !c.Bind(p.Record.Score.Thresholds).Passes(answers) })
	}
	for _, verdict := range slices.Backward(pk.Verdicts) {
		if slices.ContainsFunc(pk.Rules, func(rule pack.Rule) bool { return met(rule.When[verdict]) }) {
			tone, _ := ui.VerdictLook(verdict)
			return tone
		}
	}
	if slices.ContainsFunc(pk.Eases, func(ease pack.Ease) bool { return met(ease.When) }) {
		return ui.Good
	}
	return ui.Neutral
}

// deciding reports whether this is the answer that the model's choice turned on.
func (p DecisionPage) deciding(trail decision.Trail, step endpoint.Step, question string) bool {
	source, _, _ := p.Record.Score.Source()
	return p.Record.Score.Deciding == decision.Pointer{Part: trail.Part, Question: question} && step.Profile == source.Profile
}

// optionName is an option's name, or a level's description.
func optionName(answer systemone.Answer, option string) string {
	answer.Choice = option
	return answer.Label()
}

func optionTone(answer systemone.Answer, option string) ui.Tone {
	if option == answer.Choice {
		return ui.Accent
	}
	return ui.Neutral
}

func describeAnswer(a systemone.Answer) string {
	if a.Type == systemone.Noul {
		lean := "No"
		if a.Choice == systemone.True {
			lean = "Yes"
		}
		return fmt.Sprintf("%s, %.2f", lean, a.Noul)
	}
	p, _ := a.Probabilities.Of(a.Choice)
	return fmt.Sprintf("%s, %.2f", a.Label(), p)
}

func describeCertainty(a systemone.Answer) string {
	text := "margin " + ui.Decimal(a.Margin(), 2) + " over the next answer"
	if a.Confidence != nil {
		text += ", endpoint's confidence " + ui.Decimal(*a.Confidence, 2)
	}
	return text
}

// comparison is the questions on which the models of one trail chose differently.
type comparison struct {
	steps     []endpoint.Step
	questions []string
}

func compare(trail decision.Trail) comparison {
	c := comparison{steps: slices.DeleteFunc(slices.Clone(trail.Steps), func(s endpoint.Step) bool { return len(s.Answers) == 0 })}
	if len(c.steps) == 0 {
		return c
	}
	for _, first := range c.steps[0].Answers {
		if slices.ContainsFunc(c.steps[1:], func(s endpoint.Step) bool {
			other, ok := s.Answers.Get(first.Question)
			return ok && other.Choice != first.Choice
		}) {
			c.questions = append(c.questions, first.Question)
		}
	}
	return c
}

func (c comparison) columns() []string {
	columns := []string{"Question"}
	for _, step := range c.steps {
		columns = append(columns, " "+step.Profile) // The space keeps a name from reading as a column's prefix.
	}
	return columns
}

func stepOf(trail decision.Trail, step endpoint.Step, aside templ.Component) ui.Step {
	s := ui.Step{Tone: ui.Accent, Icon: ui.IconModel, Title: cmp.Or(step.Profile, "The model") + " answered", Aside: aside}
	if step.Failure != nil {
		s.Tone, s.Icon, s.Title = ui.Bad, ui.IconAlert, cmp.Or(step.Profile, "The model")+" gave no answer"
	}
	if trail.Part != "" {
		s.Title += " (" + trail.Part + ")"
	}
	return s
}

// whyUnscored explains a decision that has no model step.
func whyUnscored(r *decision.Record) string {
	switch {
	case r.Shadow == decision.ShadowQueued:
		return "The model is asked after the reply in this mode. Its answer has not arrived, or the call was lost."
	case r.Shadow == decision.ShadowShed:
		return "Too many shadow calls were waiting, so this one was dropped."
	case r.Shadow == decision.ShadowNotSampled:
		return "This decision was not in the share that is scored in shadow."
	case r.Mode == decision.Off:
		return "The kind was off, so fixed rules alone decided."
	default:
		return "Fixed rules decided without a model."
	}
}

func (p DecisionPage) asJSON() string {
	// It was read from JSON, so it can be written.
	doc, _ := json.Marshal(p.Record.Decision(), jsontext.WithIndent("  "))
	return string(doc)
}
