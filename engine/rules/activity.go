package rules

import (
	"cmp"
	"net/url"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/pack/match"
	"usher/engine/room"
	"usher/engine/room/feed"
	"usher/engine/systemone"
)

// How much of a room's activity is kept.
const (
	KeepActivityFor = 7 * 24 * time.Hour
	MaxActivity     = 10_000
)

// Outcome is what a rule made of an event.
type Outcome string

// The outcomes. Only Matched leads to actions.
const (
	Matched    Outcome = "matched"
	NotMatched Outcome = "not_matched"
	// Failed could not tell: a request failed, or a path did not resolve.
	Failed Outcome = "failed"
	// Skipped did not look: it was resting, or may not run on this event.
	Skipped Outcome = "skipped"
	// NoRule is an event that triggered nothing.
	NoRule Outcome = "no_rule"
)

// Outcomes lists them all.
func Outcomes() []Outcome { return []Outcome{Matched, NotMatched, Failed, Skipped, NoRule} }

// Activity is one rule's handling of one event.
type Activity struct {
	ID    uuid.UUID     `json:"id"`
	Rule  decision.Text `json:"rule"`
	Event Name          `json:"event"`
	// Depth is 0 for an event that was posted, and one more for each event that follows from another.
	Depth   int     `json:"depth"`
	Outcome Outcome `json:"outcome"`
	DryRun  bool    `json:"dryRun"`
	// Message says why, in a sentence.
	Message string `json:"message"`
	// Conditions are those that were tested, in that order.
	Conditions []Finding `json:"conditions"`
	Actions    []Effect  `json:"actions"`
	CreatedAt  time.Time `json:"createdAt"`
}

// Finding is how one condition went.
type Finding struct {
	Type   ConditionType `json:"type"`
	Passed bool          `json:"passed"`
	Checks []Check       `json:"checks"`
	// Failure is why the condition could not be tested.
	Failure *systemone.Failure `json:"failure,omitzero"`

	Profile   string  `json:"profile,omitzero"`
	Model     string  `json:"model,omitzero"`
	Simulated bool    `json:"simulated,omitzero"`
	LatencyMs float64 `json:"latencyMs,omitzero"`
	// State and Answers are in the reply only.
	State   jsontext.Value    `json:"state,omitzero"`
	Answers systemone.Answers `json:"answers,omitzero"`

	noTrain bool
}

// Check is one comparison. On is the field's path, or the question's name.
type Check struct {
	On string `json:"on"`
	match.Check
}

// EffectStatus is what became of an action.
type EffectStatus string

// A webhook is Done once it is queued for good.
const (
	Done         EffectStatus = "done"
	Rehearsed    EffectStatus = "dry_run"
	ActionFailed EffectStatus = "failed"
)

// Effect is how one action went.
type Effect struct {
	Type   ActionType   `json:"type"`
	Status EffectStatus `json:"status"`
	// Target is the webhook's connection, or the emitted event as the rule names it.
	Target     string    `json:"target,omitzero"`
	Failure    string    `json:"failure,omitzero"`
	DeliveryID uuid.UUID `json:"deliveryId,omitzero"`
	// Filled is the text, body or data with the event filled in. It is in the reply only.
	Filled jsontext.Value `json:"filled,omitzero"`
}

// Troubled reports whether a condition or an action failed.
func (a *Activity) Troubled() bool {
	return a.Outcome == Failed || slices.ContainsFunc(a.Actions, func(e Effect) bool { return e.Status == ActionFailed })
}

// stored is the activity less all that derives from the event's payload, and less a noTrain model's numbers.
func (e *evaluation) stored() Activity {
	a := e.Activity
	a.Event.Event = cmp.Or(e.cause.template, a.Event.Event)
	a.Conditions, a.Actions = slices.Clone(a.Conditions), slices.Clone(a.Actions)
	for i := range a.Conditions {
		f := &a.Conditions[i]
		f.State, f.Answers, f.Checks = nil, nil, slices.Clone(f.Checks)
		for j, check := range f.Checks {
			// A level's label, which contains looks in, can be filled from the event.
			if f.Type == FieldCondition || f.noTrain || check.Operator == match.Contains {
				f.Checks[j].Got = ""
			}
		}
	}
	for i := range a.Actions {
		a.Actions[i].Filled = nil
	}
	return a
}

// Reply answers an event.
type Reply struct {
	// Matched names each rule that matched, the event's consequences included.
	Matched  []string   `json:"matched"`
	Activity []Activity `json:"activity"`
}

// Page is one page of a room's activity, newest first.
type Page struct {
	Activity   []Activity    `json:"activity"`
	NextCursor decision.Text `json:"nextCursor"`
}

// Query selects activity. The outcome Failed also selects matches with an action that failed.
type Query struct {
	feed.Query
	Rule    string
	Outcome Outcome
}

// ParseQuery reads a query string. A parameter that is not among others must be a filter.
func ParseQuery(values url.Values, others ...string) (q Query, err error) {
	paging := url.Values{}
	for name, value := range values {
		switch {
		case name == "cursor" || name == "after" || name == "limit":
			paging[name] = value
		case name != "rule" && name != "outcome" && !slices.Contains(others, name):
			return q, fault.Field(name, "This is not a filter. Use rule, outcome, cursor, after or limit.")
		}
	}
	q.Rule, q.Outcome = values.Get("rule"), Outcome(values.Get("outcome"))
	if q.Outcome != "" && !slices.Contains(Outcomes(), q.Outcome) {
		return q, fault.Field("outcome", "Use one of %v.", Outcomes())
	}
	if q.Rule != "" {
		if err := room.CheckID("rule", q.Rule); err != nil {
			return q, err
		}
	}
	q.Query, err = feed.ParseQuery(paging)
	return q, err
}

// Standing sums up a rule's kept activity.
type Standing struct {
	Rule      string     `db:"rule"`
	LastMatch *time.Time `db:"last_match"`
	// Failures counts those of the last day.
	Failures int `db:"failures"`
}
