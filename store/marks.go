package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/jmoiron/sqlx"

	"usher/engine/chat"
)

// ClaimMark implements chat.MarkStore. The row's lock makes racing claims take turns.
func (s *Store) ClaimMark(ctx context.Context, id chat.MarkID, limit int, span time.Duration) (*chat.Mark, error) {
	mark := &chat.Mark{MarkID: id}
	err := s.inTx(ctx, func(tx *sqlx.Tx) error {
		err := tx.GetContext(ctx, &mark.Until, `
			INSERT INTO chat_marks AS m (room_key, name, claims, until) VALUES ($1, $2, 1, now() + make_interval(secs => $4))
			ON CONFLICT (room_key, name) DO UPDATE
			SET claims = CASE WHEN m.until <= now() THEN 1 ELSE m.claims + 1 END, until = excluded.until
			WHERE m.until <= now() OR m.claims < $3
			RETURNING until`, id.RoomKey, id.Name, limit, span.Seconds())
		if err != nil {
			return err
		}
		return s.announceMark(ctx, tx, *mark)
	})
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("claim a mark: %w", err)
	}
	return mark, nil
}

// ReleaseMark implements chat.MarkStore.
func (s *Store) ReleaseMark(ctx context.Context, id chat.MarkID) error {
	return s.inTx(ctx, func(tx *sqlx.Tx) error {
		if _, err := tx.ExecContext(ctx, `DELETE FROM chat_marks WHERE room_key = $1 AND name = $2`, id.RoomKey, id.Name); err != nil {
			return fmt.Errorf("release a mark: %w", err)
		}
		return s.announceMark(ctx, tx, chat.Mark{MarkID: id})
	})
}

func (s *Store) announceMark(ctx context.Context, tx *sqlx.Tx, mark chat.Mark) error {
	mark.Until = mark.Until.UTC()
	doc, err := json.Marshal(mark)
	if err != nil {
		return err
	}
	return s.notify(ctx, tx, chat.MarkTopic, string(doc))
}

// Marks implements chat.MarkStore.
func (s *Store) Marks(ctx context.Context) ([]chat.Mark, error) {
	var marks []chat.Mark
	err := s.db.SelectContext(ctx, &marks, `SELECT room_key, name, until FROM chat_marks WHERE until > now()`)
	return marks, failed("read marks", err)
}
