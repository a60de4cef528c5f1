package rules

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"usher/engine/decision"
	"usher/engine/room"
	"usher/engine/rules/webhook"
	"usher/engine/support/crash"
)

// Limits on all that follows from one event.
const (
	MaxDepth       = 5
	MaxEmits       = 100
	MaxEvaluations = 10_000
	runTimeout     = time.Minute
	storeTimeout   = 10 * time.Second
	sideBySide     = 64
)

// run is one event's way through a room's rules, with the events that follow from it.
type run struct {
	*Service
	id    string
	room  *room.Room
	rules *book

	webhooks func() ([]webhook.Connection, error)
	// calls holds a func() endpoint.Step for each distinct request.
	calls sync.Map

	emits, evaluations int
}

// occurrence is an event within a run.
type occurrence struct {
	Event
	depth int
	// rehearsal passes a dry run on to the events that follow from it, so that it causes no action at any remove.
	rehearsal bool
	// template is set if the event's name was filled from a payload, and is stored in its place.
	template string
}

func (o occurrence) fromPayload(path string) bool {
	return strings.HasPrefix(path, "data") || path == "event" && o.template != ""
}

// evaluation is one rule at work on one occurrence.
type evaluation struct {
	Activity
	rule  *live
	cause occurrence

	// answered are the events of its model's answers, and emitted those of its actions.
	answered, emitted []occurrence
	effects           Effects
}

func (s *Service) newRun(ctx context.Context, r *room.Room) *run {
	return &run{
		Service: s, id: decision.NewID().String(), room: r, rules: s.book(r.Key),
		webhooks: sync.OnceValues(func() ([]webhook.Connection, error) {
			ctx, cancel := forStore(ctx)
			defer cancel()
			return s.store.Webhooks(ctx)
		}),
	}
}

// forStore gives the database time of its own. Slow models may have used up the run's, and the rules that matched must still act.
func forStore(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
}

func newEvaluation(rule *live, cause occurrence) *evaluation {
	id := decision.NewID()
	e := &evaluation{rule: rule, cause: cause, Activity: Activity{ID: id, Event: cause.Name, Depth: cause.depth, CreatedAt: decision.CreatedAt(id)}}
	if rule != nil {
		e.Rule = decision.Text(rule.Name)
	}
	return e
}

func (e *evaluation) end(outcome Outcome, format string, args ...any) *evaluation {
	e.Outcome, e.Message = outcome, fmt.Sprintf(format, args...)
	return e
}

// Post runs a room's rules on an event, and on the events that follow from it. When it returns, every action is committed.
func (s *Service) Post(ctx context.Context, r *room.Room, event Event, dryRun bool) (Reply, error) {
	// A sender who hangs up must not leave the rules half run.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), runTimeout)
	defer cancel()
	run, reply := s.newRun(ctx, r), Reply{}
	for wave := []occurrence{{Event: event, rehearsal: dryRun}}; len(wave) > 0; {
		evaluations := run.evaluateAll(ctx, wave)
		if err := run.commit(ctx, evaluations); err != nil {
			return Reply{}, err
		}
		wave = nil
		for _, e := range evaluations {
			reply.Activity = append(reply.Activity, e.Activity)
			wave = append(wave, e.answered...)
			if e.Outcome == Matched {
				reply.Matched = append(reply.Matched, e.rule.Name)
				wave = append(wave, e.emitted...)
			}
		}
	}
	slices.Sort(reply.Matched)
	reply.Matched = slices.Compact(reply.Matched)
	return reply, nil
}

// Try validates a rule that need not be saved, and gives it a dry run. It makes real model calls, and records nothing.
func (s *Service) Try(ctx context.Context, r *room.Room, rule *Rule, event Event) (*Activity, error) {
	rule.Name = cmp.Or(rule.Name, "unnamed")
	if err := s.normalise(ctx, r, rule); err != nil {
		return nil, err
	}
	e := newEvaluation(&live{Rule: rule}, occurrence{Event: event, rehearsal: true})
	if !slices.Contains(event.triggers(), rule.Trigger.Name) {
		return &e.end(NoRule, "This event does not fit the rule's trigger.").Activity, nil
	}
	run := s.newRun(ctx, r)
	if run.evaluate(ctx, e); e.Outcome == Matched {
		run.act(e)
	}
	return &e.Activity, nil
}

// evaluateAll tests the conditions of every rule that a wave of events triggers, side by side.
func (r *run) evaluateAll(ctx context.Context, wave []occurrence) (evaluations []*evaluation) {
	var group errgroup.Group
	group.SetLimit(sideBySide)
	defer func() { crash.Resume(group.Wait()) }()
	for _, cause := range wave {
		rules := slices.DeleteFunc(r.rules.triggered(cause.Name), func(rule *live) bool {
			// Otherwise a rule with an open trigger would report being skipped after each of its own answers.
			return cause.Source == DecisionSource && rule.AsksModel() && rule.Trigger.Source != DecisionSource && cause.depth > 0
		})
		if len(rules) == 0 && cause.depth == 0 {
			evaluations = append(evaluations, newEvaluation(nil, cause).end(NoRule, "No enabled rule has a trigger that fits this event."))
		}
		for _, rule := range rules {
			e := newEvaluation(rule, cause)
			evaluations = append(evaluations, e)
			if r.evaluations++; r.evaluations > MaxEvaluations {
				e.end(Failed, "One event led to over %d evaluations, so this rule and the rest were not run.", MaxEvaluations)
				return evaluations
			}
			group.Go(crash.Caught(func() error {
				r.evaluate(ctx, e)
				return nil
			}))
		}
	}
	return evaluations
}

// evaluate sets the outcome. Field conditions go first, and the first condition that does not pass ends it.
func (r *run) evaluate(ctx context.Context, e *evaluation) {
	e.DryRun = e.cause.rehearsal || e.rule.DryRun || r.room.Events.DryRun
	if e.cause.Source == DecisionSource && e.rule.AsksModel() {
		e.end(Skipped, "A System One condition never runs on a decision event.")
		return
	}
	if left := time.Until(time.Unix(0, e.rule.restsUntil.Load())); left > 0 {
		e.rest(left)
		return
	}
	for _, c := range e.rule.Conditions {
		if c.Type == FieldCondition && !e.found(c.inspect(e.cause.Event)) {
			return
		}
	}
	for _, c := range e.rule.Conditions {
		if c.Type == SystemOneCondition && !e.found(r.consult(ctx, e, c)) {
			return
		}
	}
	e.match()
}

// found notes a finding, and reports whether the evaluation goes on.
func (e *evaluation) found(f Finding) bool {
	if e.Conditions = append(e.Conditions, f); !f.Passed {
		e.Outcome, e.Message = f.verdict()
	}
	return f.Passed
}

func (e *evaluation) rest(left time.Duration) {
	e.Actions = nil
	e.end(Skipped, "The rule is in its cooldown for another %s.", (left + time.Second - 1).Truncate(time.Second))
}

func (e *evaluation) match() {
	if e.end(Matched, "Every condition passed."); len(e.Conditions) == 0 {
		e.Message = "The trigger fits, and the rule has no condition."
	}
	if e.DryRun && e.rule.AsksModel() {
		e.Message += " Dry run: the model was really asked, but no action was performed."
	} else if e.DryRun {
		e.Message += " Dry run: no action was performed."
	}
}
