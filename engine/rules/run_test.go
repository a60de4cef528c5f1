package rules

import (
	"context"
	"testing"

	"usher/engine/room"
	"usher/engine/rules/webhook"
)

// lateStore refuses work whose time is up, as a database driver does.
type lateStore struct{ Store }

func (lateStore) Webhooks(ctx context.Context, _ ...string) ([]webhook.Connection, error) {
	return []webhook.Connection{{Name: "app"}}, ctx.Err()
}

func (lateStore) CommitEffects(ctx context.Context, _ *room.Room, _ []*Effects, _ func() []Activity) error {
	return ctx.Err()
}

func TestARuleStillActsWhenOthersHaveUsedUpTheRunsTime(t *testing.T) {
	spent, cancel := context.WithCancel(t.Context())
	cancel()
	run := (&Service{store: lateStore{}}).newRun(spent, &room.Room{ID: "arena"})
	rule := &Rule{Name: "tell", CooldownSeconds: 60, Actions: []Action{{Type: WebhookAction, Connection: "app"}}}
	e := newEvaluation(&live{Rule: rule}, occurrence{Event: sampleEvent()})
	run.evaluate(spent, e)
	if err := run.commit(spent, []*evaluation{e}); err != nil || e.Outcome != Matched || len(e.effects.Hooks) != 1 {
		t.Errorf("got %+v, %v", e.Activity, err)
	}
}
