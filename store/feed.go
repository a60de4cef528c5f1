package store

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jmoiron/sqlx"

	"usher/engine/decision"
	"usher/engine/room/feed"
)

// AppendFeed implements feed.Writer.
func (s *Store) AppendFeed(ctx context.Context, roomKey int64, e feed.Entry) error {
	return appendFeed(ctx, s.db, roomKey, e)
}

func appendFeed(ctx context.Context, q sqlx.ExecerContext, roomKey int64, e feed.Entry) error {
	_, err := q.ExecContext(ctx, `INSERT INTO feed (room_key, id, type, text, bot, decision_id) VALUES ($1, $2, $3, $4, $5, $6)`,
		roomKey, e.ID, e.Type, e.Text, e.Bot, e.DecisionID)
	return failed("write to the feed", err)
}

// Feed returns a page of a room's feed.
func (s *Store) Feed(ctx context.Context, roomKey int64, q feed.Query) (page feed.Page, err error) {
	err = s.db.SelectContext(ctx, &page.Entries, `
		SELECT id, type, text, bot, decision_id FROM feed WHERE room_key = $1 AND id < $2 AND id > $3 ORDER BY id DESC LIMIT $4`,
		roomKey, cmp.Or(q.Cursor, uuid.Max), q.After, q.Limit+1)
	if err != nil {
		return page, fmt.Errorf("read the feed: %w", err)
	}
	if len(page.Entries) > q.Limit {
		page.Entries = page.Entries[:q.Limit]
		page.NextCursor = decision.Text(page.Entries[q.Limit-1].ID.String())
	}
	for i, entry := range page.Entries {
		page.Entries[i].CreatedAt = decision.CreatedAt(entry.ID)
	}
	return page, nil
}

// trimFeed deletes every room's entries from before a time.
func (s *Store) trimFeed(ctx context.Context, before time.Time) error {
	// The feed's key begins with the room, so it goes room by room.
	return s.deleteInBatches(ctx, "feed", `
		SELECT old.ctid FROM rooms, LATERAL (SELECT ctid FROM feed WHERE room_key = key AND id < $1 OFFSET 0) old`, decision.FirstIDAt(before))
}
