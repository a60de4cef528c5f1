package rules

import (
	"context"
	"time"
)

// commit has the evaluations that matched act, and stores the whole wave or none of it. A cooldown starts
// in the same transaction, so an event that could not be stored can be sent again.
func (r *run) commit(ctx context.Context, evaluations []*evaluation) error {
	if len(evaluations) == 0 {
		return nil
	}
	effects := r.actOnMatches(evaluations)
	ctx, cancel := forStore(ctx)
	defer cancel()
	err := r.store.CommitEffects(ctx, r.room, effects, func() []Activity {
		stored := make([]Activity, len(evaluations))
		for i, e := range evaluations {
			if e.effects.Forestalled {
				e.rest(e.effects.Rest)
			}
			stored[i] = e.stored()
		}
		return stored
	})
	for _, e := range evaluations {
		if err == nil && e.effects.Rest > 0 {
			e.rule.restsUntil.Store(time.Now().Add(e.effects.Rest).UnixNano())
		}
	}
	return err
}

// actOnMatches lets a rule with a cooldown act only once, however many of the wave's events it matched.
func (r *run) actOnMatches(evaluations []*evaluation) (effects []*Effects) {
	resting := map[*live]bool{}
	for _, e := range evaluations {
		if e.Outcome != Matched {
			continue
		}
		if span := time.Duration(e.rule.CooldownSeconds) * time.Second; span > 0 && !e.cause.rehearsal {
			if resting[e.rule] {
				e.rest(span)
				continue
			}
			resting[e.rule], e.effects.Rest = true, span
		}
		r.act(e)
		if e.effects.Rule = e.rule.Name; e.effects.Rest > 0 || len(e.effects.Notes)+len(e.effects.Hooks) > 0 {
			effects = append(effects, &e.effects)
		}
	}
	return effects
}
