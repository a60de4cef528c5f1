package rules

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/fault"
	"usher/engine/pack/match"
	"usher/engine/room"
	"usher/engine/rules/webhook"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

// Limits on rules.
const (
	MaxRules           = 2000 // in a room
	MaxSteps           = 16   // conditions of a rule, and also its actions
	MaxMatches         = 128
	MaxCooldownSeconds = 7 * 24 * 3600
	maxRuleBytes       = 256 << 10
	maxDescription     = 500
)

// Setting is what a room's rules can refer to.
type Setting struct {
	RoomID string
	// Cascade is the room's own profiles, and Profiles all of the server's.
	Cascade, Profiles []endpoint.Profile
	Webhooks          []webhook.Connection
}

// Connections names the webhooks that the room may send to.
func (s Setting) Connections() (names []string) {
	for _, c := range s.Webhooks {
		if len(c.Rooms) == 0 || slices.Contains(c.Rooms, s.RoomID) {
			names = append(names, c.Name)
		}
	}
	return names
}

func (s Setting) checkConnection(name string) error {
	if slices.Contains(s.Connections(), name) {
		return nil
	}
	return fault.Field("connection", "This room has no webhook %q. An admin of the server adds one under Connections → Webhooks.", name)
}

func (s Setting) profile(name string) (endpoint.Profile, error) {
	if name == "" && len(s.Cascade) > 0 {
		return s.Cascade[0], nil
	} else if name == "" {
		return endpoint.Profile{}, fault.Field("profile", "This room has no model. Name a profile here, or give the room one in its settings.")
	}
	if i := slices.IndexFunc(s.Profiles, func(p endpoint.Profile) bool { return p.Name == name }); i >= 0 {
		return s.Profiles[i], nil
	}
	return endpoint.Profile{}, fault.Field("profile", "There is no profile %q. Add it under Connections → LLMs.", name)
}

// Normalise puts a rule in its stored form, and finds every mistake that can be found before an event arrives.
// The error names each field; questions are counted from 0, as the items of a list are.
func (r *Rule) Normalise(s Setting) error {
	if err := r.Trigger.takeGame(r.Trigger.Game); err != nil {
		return fault.Under("trigger", err)
	}
	r.Enabled, r.Trigger.Game = new(r.On()), ""
	if err := fault.All(
		room.CheckID("name", r.Name), fault.CheckLine("description", r.Description, maxDescription),
		fault.Under("trigger", r.Trigger.checkParts()), r.checkCooldown(),
		checkList("conditions", r.Conditions, MaxSteps, func(c *Condition) error { return c.normalise(s) }),
		checkList("actions", r.Actions, MaxSteps, func(a *Action) error { return a.normalise(s) }),
	); err != nil {
		return err
	}
	doc, err := json.Marshal(r)
	if err == nil && len(doc) > maxRuleBytes {
		return fault.New(fault.ClassTooLarge, "rule_too_large", "A rule is at most %d KiB as JSON. Split it in two.", maxRuleBytes>>10)
	}
	return err
}

func (r *Rule) checkCooldown() error {
	if r.CooldownSeconds < 0 || r.CooldownSeconds > MaxCooldownSeconds {
		return fault.Field("cooldownSeconds", "Use a whole number from 0 to %d.", MaxCooldownSeconds)
	}
	return nil
}

func checkList[T any](name string, items []T, most int, check func(*T) error) error {
	if len(items) > most {
		return fault.Field(name, "Use at most %d %s.", most, name)
	}
	return fault.Items(name, items, check)
}

func (c *Condition) normalise(s Setting) error {
	switch c.Type = c.Kind(); c.Type {
	case FieldCondition:
		c.Operator = cmp.Or(c.Operator, match.Eq)
		return cmp.Or(onlyItsOwn(*c, Condition{Type: c.Type, Path: c.Path, Operator: c.Operator, Value: c.Value}, "path, operator and value"),
			fault.All(checkPath("path", c.Path), c.checkComparison()))
	case SystemOneCondition:
		own := *c
		own.Path, own.Operator, own.Value = "", "", nil
		return cmp.Or(onlyItsOwn(*c, own, "profile, decisionEvent, stateTemplate, questions and matches"), c.checkSystemOne(s))
	}
	return fault.Field("type", "%q is not a type of condition. Use field or systemOne.", c.Type)
}

// onlyItsOwn refuses the fields of another type, which would otherwise be ignored.
func onlyItsOwn[T Condition | Action](whole, own T, fields string) error {
	if reflect.DeepEqual(whole, own) {
		return nil
	}
	return fault.Field("type", "This type takes only %s.", fields)
}

func (c *Condition) checkComparison() error {
	switch kind := c.Value.Kind(); {
	case !slices.Contains(FieldOperators(), c.Operator):
		return fault.Field("operator", "%q is not an operator. Use one of %v.", c.Operator, FieldOperators())
	case c.Operator == Exists:
		if c.Value != nil && kind != jsontext.KindTrue && kind != jsontext.KindFalse {
			return fault.Field("value", "Use true, false or no value.")
		}
	case c.Operator.Numeric() && kind != jsontext.KindNumber:
		return fault.Field("value", "Give a number to compare with.")
	case c.Value == nil:
		return fault.Field("value", "Give the value to compare with.")
	}
	return nil
}

func (c *Condition) checkSystemOne(s Setting) error {
	profile, err := s.profile(c.Profile)
	return fault.All(err, fault.CheckLine("decisionEvent", c.DecisionEvent, maxNameLength), c.checkState(), c.checkQuestionsAndMatches(profile))
}

func (c *Condition) checkState() error {
	if kind := c.StateTemplate.Kind(); kind != jsontext.KindString && kind != jsontext.KindBeginObject && kind != jsontext.KindBeginArray {
		return fault.Field("stateTemplate", "Say what the model reads, as text, an object or a list, such as \"{{data}}\".")
	}
	return checkTemplate("stateTemplate", c.StateTemplate)
}

// checkQuestionsAndMatches holds matches only against sound questions, so that one mistake is not reported twice.
func (c *Condition) checkQuestionsAndMatches(profile endpoint.Profile) error {
	if len(c.Questions) == 0 || len(c.Questions) > systemone.MaxQuestions {
		return fault.Field("questions", "Ask 1 to %d questions.", systemone.MaxQuestions)
	}
	if err := fault.Items("questions", c.Questions, func(q *systemone.Question) error { return c.checkQuestion(*q, profile) }); err != nil {
		return err
	}
	return checkList("matches", c.Matches, MaxMatches, func(m *match.Match) error { return m.Validate(c.Questions) })
}

func (c *Condition) checkQuestion(q systemone.Question, profile endpoint.Profile) error {
	alone := systemone.Questions{q}
	switch {
	case !systemone.PortableName(q.Name):
		return fault.Field("name", "%q cannot name a question. Use letters, digits, _, . and -.", q.Name)
	case len(q.Options) == 0 && q.Type == systemone.Noul && strings.TrimSpace(systemone.Plain(q.Instructions)) == "":
		return fault.Field("instructions", "Write the question here. The model does not see its name.")
	}
	if err := cmp.Or(checkTemplate("instructions", q.Instructions), alone.Validate()); err != nil {
		return err
	}
	for i, option := range q.Options {
		if err := checkTemplate(fmt.Sprintf("criteria.%d.description", i), option.Description); err != nil {
			return err
		}
	}
	if _, failure := profile.Effective().Limits.Split(systemone.Request{State: c.StateTemplate, Questions: alone}, nil); failure != nil {
		return fault.Field("", "This does not suit the profile %s. %s", profile.Name, failure.Message)
	}
	return nil
}

func (a *Action) normalise(s Setting) error {
	for _, value := range []*jsontext.Value{&a.Body, &a.Data} {
		if systemone.Absent(*value) {
			*value = nil
		}
	}
	switch a.Type {
	case FeedAction:
		if strings.TrimSpace(a.Text) == "" {
			return fault.Field("text", "Write what the feed should say.")
		}
		return cmp.Or(onlyItsOwn(*a, Action{Type: a.Type, Text: a.Text}, "text"), checkTemplate("text", systemone.Text(a.Text)))
	case WebhookAction:
		return cmp.Or(onlyItsOwn(*a, Action{Type: a.Type, Connection: a.Connection, Body: a.Body}, "connection and body"),
			fault.All(s.checkConnection(a.Connection), checkTemplate("body", a.Body)))
	case EmitAction:
		return cmp.Or(onlyItsOwn(*a, Action{Type: a.Type, Event: a.Event, Data: a.Data}, "event and data"),
			fault.All(Event{Name: Name{Event: a.Event}}.Check(), checkTemplate("event", systemone.Text(a.Event)), checkTemplate("data", a.Data)))
	}
	return fault.Field("type", "%q is not a type of action. Use feed, webhook or emit.", a.Type)
}
