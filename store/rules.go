package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jmoiron/sqlx"

	"usher/engine/rules"
)

// Rules implements rules.Store.
func (s *Store) Rules(ctx context.Context, roomKey int64, name string) ([]rules.Stored, error) {
	return selectRules(ctx, s.db, roomKey, name)
}

func selectRules(ctx context.Context, q sqlx.QueryerContext, roomKey int64, name string) ([]rules.Stored, error) {
	var rows []struct {
		RoomKey int64 `db:"room_key"`
		Rule    document[*rules.Rule]
	}
	err := sqlx.SelectContext(ctx, q, &rows, `
		SELECT room_key, rule FROM rules WHERE ($1::bigint = 0 OR room_key = $1) AND ($2 = '' OR name = $2) ORDER BY room_key, name`, roomKey, name)
	if err != nil {
		return nil, fmt.Errorf("read rules: %w", err)
	}
	stored := make([]rules.Stored, len(rows))
	for i, row := range rows {
		stored[i] = rules.Stored{RoomKey: row.RoomKey, Rule: row.Rule.V}
	}
	return stored, nil
}

// SaveRule implements rules.Store.
func (s *Store) SaveRule(ctx context.Context, roomKey int64, rule *rules.Rule) error {
	return s.inTx(ctx, func(tx *sqlx.Tx) error { return s.saveRule(ctx, tx, roomKey, rule) })
}

func (s *Store) saveRule(ctx context.Context, tx *sqlx.Tx, roomKey int64, rule *rules.Rule) error {
	_, err := tx.ExecContext(ctx, `
		INSERT INTO rules (room_key, name, rule) VALUES ($1, $2, $3)
		ON CONFLICT (room_key, name) DO UPDATE SET rule = $3, rests_until = DEFAULT`, roomKey, rule.Name, asDocument(rule))
	if err != nil {
		return fmt.Errorf("save rule: %w", err)
	}
	return s.notify(ctx, tx, rules.Topic, rules.NoticeID(roomKey, rule.Name))
}

// DeleteRule implements rules.Store.
func (s *Store) DeleteRule(ctx context.Context, roomKey int64, name string) error {
	return s.execAndNotify(ctx, rules.Topic, rules.NoticeID(roomKey, name), `DELETE FROM rules WHERE room_key = $1 AND name = $2`, roomKey, name)
}

// startCooldown locks the rule's row, so that racing events take turns. It locks the room first, as deleting a room does.
func startCooldown(ctx context.Context, tx *sqlx.Tx, roomKey int64, e *rules.Effects) error {
	if e.Rest == 0 {
		return nil
	}
	var won bool
	var seconds float64
	err := tx.QueryRowContext(ctx, `
		WITH before AS (
			SELECT rests_until <= now() AS rested FROM rules
			WHERE room_key = (SELECT key FROM rooms WHERE key = $1 FOR KEY SHARE) AND name = $2 FOR UPDATE)
		UPDATE rules SET rests_until = CASE WHEN rested THEN now() + make_interval(secs => $3) ELSE rests_until END
		FROM before WHERE room_key = $1 AND name = $2
		RETURNING rested, extract(epoch FROM rests_until - now())`, roomKey, e.Rule, e.Rest.Seconds()).Scan(&won, &seconds)
	// A rule that has just been deleted wins nothing.
	e.Forestalled, e.Rest = !won, time.Duration(seconds*float64(time.Second))
	return failedOr("start a rule's cooldown", err, nil)
}

// ClaimEventCall implements rules.Store.
func (s *Store) ClaimEventCall(ctx context.Context, roomKey int64, limit int) (allowed bool, err error) {
	err = s.db.GetContext(ctx, &allowed, `
		INSERT INTO event_calls AS c (room_key, calls, until) VALUES ($1, 1, now() + interval '1 minute')
		ON CONFLICT (room_key) DO UPDATE
		SET calls = CASE WHEN c.until <= now() THEN 1 ELSE c.calls + 1 END,
		    until = CASE WHEN c.until <= now() THEN excluded.until ELSE c.until END
		WHERE c.until <= now() OR c.calls < $2
		RETURNING calls <= $2`, roomKey, limit)
	return allowed, failedOr("count a rule's model call", err, nil)
}
