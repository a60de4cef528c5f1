package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"
	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"

	"usher/engine/decision"
	"usher/engine/room"
	"usher/engine/rules"
)

// CommitEffects implements rules.Store.
func (s *Store) CommitEffects(ctx context.Context, r *room.Room, effects []*rules.Effects, activity func() []rules.Activity) error {
	if len(effects) == 0 {
		return insertActivity(ctx, s.db, r.Key, activity())
	}
	// Rules are locked in one order, and before the rooms and webhooks that an import would wait for.
	slices.SortStableFunc(effects, func(a, b *rules.Effects) int { return cmp.Compare(a.Rule, b.Rule) })
	return s.inTx(ctx, func(tx *sqlx.Tx) error {
		for _, e := range effects {
			if err := startCooldown(ctx, tx, r.Key, e); err != nil {
				return err
			}
		}
		for _, e := range effects {
			if err := applyEffects(ctx, tx, r, e); err != nil {
				return err
			}
		}
		return insertActivity(ctx, tx, r.Key, activity())
	})
}

func applyEffects(ctx context.Context, tx *sqlx.Tx, r *room.Room, e *rules.Effects) (err error) {
	if e.Forestalled {
		return nil
	}
	for _, note := range e.Notes {
		if err := appendFeed(ctx, tx, r.Key, note); err != nil {
			return err
		}
	}
	for _, hook := range e.Hooks {
		if *hook.DeliveryID, err = queueDelivery(ctx, tx, hook.Connection, r.ID, hook.Message); err != nil {
			return err
		}
	}
	return nil
}

func insertActivity(ctx context.Context, q sqlx.ExecerContext, roomKey int64, activity []rules.Activity) error {
	var bodies pq.StringArray
	var troubled pq.BoolArray
	for _, a := range activity {
		body, err := json.Marshal(a)
		if err != nil {
			return fmt.Errorf("encode activity: %w", err)
		}
		bodies, troubled = append(bodies, string(body)), append(troubled, a.Troubled())
	}
	_, err := q.ExecContext(ctx, `
		INSERT INTO rule_activity (room_key, id, rule, outcome, troubled, body)
		SELECT $1, (body->>'id')::uuid, coalesce(body->>'rule', ''), body->>'outcome', troubled, body
		FROM unnest($2::json[], $3::boolean[]) AS given (body, troubled)`, roomKey, bodies, troubled)
	return failed("record activity", err)
}

// Activity returns a page of a room's activity.
func (s *Store) Activity(ctx context.Context, roomKey int64, q rules.Query) (page rules.Page, err error) {
	page.Activity, err = selectDocuments[rules.Activity](ctx, s.db, `
		SELECT body FROM rule_activity
		WHERE room_key = $1 AND id < $2 AND id > $3 AND $4 IN ('', rule) AND ($5 IN ('', outcome) OR $5 = 'failed' AND troubled)
		ORDER BY id DESC LIMIT $6`, roomKey, cmp.Or(q.Cursor, uuid.Max), q.After, q.Rule, q.Outcome, q.Limit+1)
	if err != nil {
		return page, fmt.Errorf("read activity: %w", err)
	}
	if len(page.Activity) > q.Limit {
		page.Activity = page.Activity[:q.Limit]
		page.NextCursor = decision.Text(page.Activity[q.Limit-1].ID.String())
	}
	return page, nil
}

// RuleStandings sums up the kept activity of a room's rules.
func (s *Store) RuleStandings(ctx context.Context, roomKey int64) (standings []rules.Standing, err error) {
	err = s.db.SelectContext(ctx, &standings, `
		SELECT rule, max(at) FILTER (WHERE outcome = 'matched') AS last_match,
		       count(*) FILTER (WHERE troubled AND at > now() - interval '1 day') AS failures
		FROM rule_activity WHERE room_key = $1 GROUP BY rule`, roomKey)
	return standings, failed("sum up activity", err)
}

// TrimActivity forgets activity that is old, or beyond what one room keeps.
func (s *Store) TrimActivity(ctx context.Context) error {
	_, err := s.db.ExecContext(ctx, `
		DELETE FROM rule_activity a USING (
			SELECT key, greatest($1, (SELECT id FROM rule_activity WHERE room_key = key ORDER BY id DESC OFFSET $2 LIMIT 1)) AS last FROM rooms
		) gone WHERE a.room_key = gone.key AND a.id <= gone.last`, decision.FirstIDAt(time.Now().Add(-rules.KeepActivityFor)), rules.MaxActivity)
	return failed("trim activity", err)
}
