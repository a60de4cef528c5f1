package rules

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/pack/match"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

// Missing is the subject of a check on a field that the event lacks.
const Missing = "missing"

const maxShownValue = 200

func (r *run) test(ctx context.Context, e *evaluation, c Condition) Finding {
	if c.Type == SystemOneCondition {
		return r.consult(ctx, e, c)
	}
	got := e.cause.lookUp(c.Path)
	check := Check{On: c.Path, Check: match.Check{Subject: "value", Got: shown(got), Operator: c.Operator, Want: string(c.Value), Passed: c.passes(got)}}
	if got == nil && c.Operator != Exists {
		check.Subject = Missing
	}
	return Finding{Type: c.Type, Passed: check.Passed, Checks: []Check{check}}
}

func shown(value jsontext.Value) string {
	if len(value) > maxShownValue {
		return strings.ToValidUTF8(string(value[:maxShownValue]), "") + "…"
	}
	return string(value)
}

// passes compares a field. A field that is missing passes nothing, neq included, except a test of its absence.
func (c Condition) passes(got jsontext.Value) bool {
	field, want := gjson.ParseBytes(got), gjson.ParseBytes(c.Value)
	switch {
	case c.Operator == Exists:
		return (got != nil) == (want.Type != gjson.False)
	case got == nil:
		return false
	case c.Operator.Numeric():
		return field.Type == gjson.Number && c.Operator.Compare(field.Num, want.Num)
	case c.Operator != match.Contains:
		return sameValue(field, want) == (c.Operator == match.Eq)
	case field.IsArray():
		return slices.ContainsFunc(field.Array(), func(item gjson.Result) bool { return sameValue(item, want) })
	}
	return field.Type == gjson.String && strings.Contains(strings.ToLower(field.Str), strings.ToLower(want.String()))
}

// sameValue ignores spacing, the order of keys and how a number is spelt. Whole numbers keep every digit, as IDs need.
func sameValue(a, b gjson.Result) bool {
	if a.Type != b.Type {
		return false
	}
	if a.Type == gjson.Number && !strings.ContainsAny(a.Raw+b.Raw, ".eE") {
		return a.Raw == b.Raw
	}
	x, y := jsontext.Value(a.Raw), jsontext.Value(b.Raw)
	return x.Canonicalize() == nil && y.Canonicalize() == nil && bytes.Equal(x, y)
}

// decisionData is the data of the event that follows an answer.
type decisionData struct {
	ProfileID string            `json:"profileId"`
	Model     string            `json:"model"`
	Answers   systemone.Answers `json:"answers"`
	Usage     systemone.Usage   `json:"usage"`
	Input     Name              `json:"input"`
	Rule      string            `json:"rule"`
	Matched   bool              `json:"matched"`
}

func (r *run) consult(ctx context.Context, e *evaluation, c Condition) Finding {
	f := Finding{Type: c.Type}
	profile, err := r.models(r.room).profile(c.Profile)
	if err != nil {
		f.Failure = failureOf("no_model", err)
		return f
	}
	f.Profile, f.noTrain = profile.Name, profile.NoTrain || r.directory.NoTrain(r.room)
	request, err := (&filler{event: e.cause.Event}).request(c)
	if err != nil {
		f.Failure = failureOf("template_failed", err)
		return f
	}
	step := r.ask(ctx, profile, request)
	f.State, f.Model, f.LatencyMs = request.State, cmp.Or(step.ModelVersion, step.Model), step.LatencyMs
	if f.Failure = step.Failure; f.Failure != nil {
		return f
	}
	f.Answers, f.Simulated, f.Passed = step.Answers, step.Simulated(), match.All(c.Matches, step.Answers)
	for _, m := range c.Matches {
		for _, check := range m.Checks(step.Answers) {
			f.Checks = append(f.Checks, Check{On: m.Question, Check: check})
		}
	}
	e.follows = append(e.follows, occurrence{depth: e.Depth + 1, rehearsal: e.DryRun, Event: Event{
		Name: Name{DecisionSource, DecisionFeature, cmp.Or(c.DecisionEvent, e.rule.Name)},
		Data: kind.Result(decisionData{profile.Name, f.Model, step.Answers, step.Usage, e.cause.Name, e.rule.Name, f.Passed}),
	}})
	return f
}

// ask makes one call for all of a run's identical requests, within the room's cap.
func (r *run) ask(ctx context.Context, profile endpoint.Profile, request systemone.Request) endpoint.Step {
	doc, err := json.Marshal(request)
	if err != nil {
		return endpoint.Step{Failure: systemone.Fail("template_failed", "The filled request cannot be written as JSON.")}
	}
	call, _ := r.calls.LoadOrStore(sha256.Sum256(append(doc, profile.Name...)), sync.OnceValue(func() endpoint.Step {
		limit := r.room.Events.CallLimit()
		if allowed, err := r.store.ClaimEventCall(ctx, r.room.Key, limit); err != nil {
			return endpoint.Step{Failure: r.storeFailure(ctx, err)}
		} else if !allowed {
			return endpoint.Step{Failure: systemone.Fail("call_cap", fmt.Sprintf(
				"The room's rules have made their %d model calls for this minute. Give the rule a cooldown or a field condition, or raise the cap.", limit))}
		}
		// The run's ID scopes the cache, so each event gets an answer of its own.
		return r.pool.Ask(ctx, profile, endpoint.Call{Room: r.room.ID, Pack: r.id, Request: request, Unmetered: true})
	}))
	return call.(func() endpoint.Step)()
}

func (r *run) storeFailure(ctx context.Context, err error) *systemone.Failure {
	slog.ErrorContext(ctx, "event rule could not reach the database", "room", r.room.ID, "error", err)
	return systemone.Fail("database", "Usher's database did not answer in time.")
}

// failureOf words an error that holds nothing of the event.
func failureOf(code string, err error) *systemone.Failure {
	if f, ok := fault.As(err); ok {
		return systemone.Fail(code, f.Message)
	}
	return systemone.Fail(code, err.Error())
}

// verdict is the outcome of a rule that this finding stops. Its message is stored, so it says what was wanted and not what was found.
func (f Finding) verdict() (Outcome, string) {
	if f.Failure != nil {
		return Failed, f.Failure.Message
	}
	check := f.Checks[slices.IndexFunc(f.Checks, func(c Check) bool { return !c.Passed })]
	if check.Subject == Missing {
		return NotMatched, fmt.Sprintf("The event has nothing at %s.", check.On)
	}
	return NotMatched, "It needs: " + check.Demand() + "."
}

// Demand says what the check asks for, such as "is_death confidence is at least 0.8".
func (c Check) Demand() string {
	subject := c.On
	if c.Subject != "value" && c.Subject != Missing && c.Subject != "answer" {
		subject += "'s " + c.Subject
	}
	switch {
	case c.Operator != Exists:
		return subject + " " + Wording(c.Operator) + " " + c.Want
	case c.Want == "false":
		return subject + " is absent"
	}
	return subject + " exists"
}

// Wording is an operator in words.
func Wording(operator match.Operator) string {
	switch operator {
	case match.Eq:
		return "is"
	case match.Neq:
		return "is not"
	case match.Gt:
		return "is above"
	case match.Gte:
		return "is at least"
	case match.Lt:
		return "is below"
	case match.Lte:
		return "is at most"
	default:
		return string(operator)
	}
}
