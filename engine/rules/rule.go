package rules

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/pack/match"
	"usher/engine/systemone"
)

// Rule is one of a room's rules. Its JSON form is the API's and the stored one. A saved rule never changes.
type Rule struct {
	Name        string `json:"name"`
	Description string `json:"description,omitzero"`
	// Enabled is true unless it is set.
	Enabled *bool `json:"enabled"`
	// DryRun evaluates the rule, with real model calls, and performs no action.
	DryRun bool `json:"dryRun"`
	// CooldownSeconds is how long the rule rests after a match.
	CooldownSeconds int         `json:"cooldownSeconds"`
	Trigger         Trigger     `json:"trigger"`
	Conditions      []Condition `json:"conditions"`
	Actions         []Action    `json:"actions"`
}

// On reports whether the rule is enabled.
func (r *Rule) On() bool { return r.Enabled == nil || *r.Enabled }

// AsksModel reports whether the rule has a System One condition.
func (r *Rule) AsksModel() bool {
	return slices.ContainsFunc(r.Conditions, func(c Condition) bool { return c.Kind() == SystemOneCondition })
}

// Trigger selects the events that a rule looks at.
type Trigger struct {
	Name
	// Game is another word for Source, which takes its place on saving.
	Game string `json:"game,omitzero"`
}

// ConditionType says what a condition tests.
type ConditionType string

// The types of condition.
const (
	FieldCondition     ConditionType = "field"
	SystemOneCondition ConditionType = "systemOne"
)

// Exists is the one operator of fields that matches do not have. With the value false it tests for absence.
const Exists match.Operator = "exists"

// FieldOperators lists the operators of a field condition.
func FieldOperators() []match.Operator {
	return append(match.Operators(systemone.Score), Exists)
}

// Condition has the fields of one type.
type Condition struct {
	Type ConditionType `json:"type"`

	Path     string         `json:"path,omitzero"`
	Operator match.Operator `json:"operator,omitzero"`
	Value    jsontext.Value `json:"value,omitzero"`

	// Profile is the room's first unless it is set, and DecisionEvent the rule's name.
	Profile       string              `json:"profile,omitzero"`
	DecisionEvent string              `json:"decisionEvent,omitzero"`
	StateTemplate jsontext.Value      `json:"stateTemplate,omitzero"`
	Questions     systemone.Questions `json:"questions,omitzero"`
	Matches       []match.Match       `json:"matches,omitzero"`
}

// Kind is the condition's type, or without one, the type that its fields imply.
func (c Condition) Kind() ConditionType {
	if c.Questions != nil || c.StateTemplate != nil {
		return cmp.Or(c.Type, SystemOneCondition)
	}
	return cmp.Or(c.Type, FieldCondition)
}

// SeesEvent reports whether anything of the event reaches the model.
func (c Condition) SeesEvent() bool {
	// Questions that cannot be written, as with a name used twice, count as holding no placeholder.
	questions, _ := json.Marshal(c.Questions)
	return len(placeholders(c.StateTemplate))+len(placeholders(questions)) > 0
}

// ActionType says what an action does.
type ActionType string

// The types of action.
const (
	FeedAction    ActionType = "feed"
	WebhookAction ActionType = "webhook"
	EmitAction    ActionType = "emit"
)

// Action has the fields of one type.
type Action struct {
	Type ActionType `json:"type"`
	// Text goes to the room's feed, where it is stored.
	Text string `json:"text,omitzero"`
	// Connection gets Body, or without one, a standard message that holds the event.
	Connection string         `json:"connection,omitzero"`
	Body       jsontext.Value `json:"body,omitzero"`
	// Event is emitted with Data, or without any, with the data of the event that matched.
	Event string         `json:"event,omitzero"`
	Data  jsontext.Value `json:"data,omitzero"`
}
