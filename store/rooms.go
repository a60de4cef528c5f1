package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"

	"usher/engine/room"
	"usher/engine/room/directory"
	"usher/engine/support/notice"
)

// Rooms returns the rooms with the given IDs, or every room if none is given.
func (s *Store) Rooms(ctx context.Context, ids ...string) ([]*room.Room, error) {
	return selectRooms(ctx, s.db, ids...)
}

func selectRooms(ctx context.Context, q sqlx.QueryerContext, ids ...string) ([]*room.Room, error) {
	var rows []struct {
		ID           string
		Key, Version int64
		Settings     document[room.Settings]
		Members      document[[]room.Member]
	}
	err := sqlx.SelectContext(ctx, q, &rows, `
		SELECT id, key, version, settings,
		       (SELECT coalesce(json_agg(json_build_object('user', username, 'role', role) ORDER BY username), '[]')
		        FROM members WHERE room_id = rooms.id) AS members
		FROM rooms WHERE $1::text[] IS NULL OR id = ANY($1) ORDER BY id`, pq.StringArray(ids))
	if err != nil {
		return nil, fmt.Errorf("read rooms: %w", err)
	}
	rooms := make([]*room.Room, len(rows))
	for i, row := range rows {
		rooms[i] = &room.Room{ID: row.ID, Key: row.Key, Version: row.Version, Settings: row.Settings.V}
		rooms[i].Members = row.Members.V
	}
	return rooms, nil
}

// SaveRoom commits a room's new version together with its revision.
func (s *Store) SaveRoom(ctx context.Context, before, after *room.Room, revision room.Revision) error {
	return s.inTx(ctx, func(tx *sqlx.Tx) error { return s.saveRoom(ctx, tx, before, after, revision) })
}

func (s *Store) saveRoom(ctx context.Context, tx *sqlx.Tx, before, after *room.Room, revision room.Revision) error {
	var err error
	settings := asDocument(after.WithoutMembers())
	if before.Version == 0 {
		err = tx.GetContext(ctx, &after.Key, `
			INSERT INTO rooms (id, version, settings) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING key`,
			after.ID, after.Version, settings)
	} else {
		err = tx.GetContext(ctx, &after.Key, `
			UPDATE rooms SET version = $1, settings = $2 WHERE key = $3 AND version = $4 RETURNING key`,
			after.Version, settings, before.Key, before.Version)
	}
	if errors.Is(err, sql.ErrNoRows) {
		return directory.ErrStale
	} else if err != nil {
		return fmt.Errorf("save room: %w", err)
	}
	if err := saveMembers(ctx, tx, before, after); err != nil {
		return fmt.Errorf("save members: %w", err)
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO room_revisions (room_id, version, author, changes) VALUES ($1, $2, $3, $4)`,
		after.ID, after.Version, revision.Author, asDocument(revision.Changes))
	if err != nil {
		return fmt.Errorf("save revision: %w", err)
	}
	return s.notify(ctx, tx, directory.RoomTopic, after.ID)
}

func saveMembers(ctx context.Context, tx *sqlx.Tx, before, after *room.Room) error {
	const listed = `json_to_recordset($2) AS listed ("user" text, role text)`
	if gone := before.MembersNotIn(&after.Settings); len(gone) > 0 {
		_, err := tx.ExecContext(ctx, `DELETE FROM members USING `+listed+` WHERE room_id = $1 AND username = listed."user"`, after.ID, asDocument(gone))
		if err != nil {
			return err
		}
	}
	added := after.MembersNotIn(&before.Settings)
	if len(added) == 0 {
		return nil
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO members (room_id, username, role) SELECT $1, "user", role FROM `+listed, after.ID, asDocument(added))
	return err
}

// DeleteRoom removes a room and all that refers to it. Its part of the log stays until retention drops it.
func (s *Store) DeleteRoom(ctx context.Context, id string) error {
	return s.inTx(ctx, func(tx *sqlx.Tx) error {
		if _, err := tx.ExecContext(ctx, `DELETE FROM rooms WHERE id = $1`, id); err != nil {
			return fmt.Errorf("delete room: %w", err)
		}
		return errors.Join(s.notify(ctx, tx, directory.RoomTopic, id), s.notify(ctx, tx, directory.TokenTopic, notice.Everything))
	})
}

// RoomRevisions lists up to limit revisions older than the version before, newest first. A before of 0 starts at the newest.
func (s *Store) RoomRevisions(ctx context.Context, roomID string, before int64, limit int) ([]room.Revision, error) {
	var rows []struct {
		Version int64
		Author  string
		At      time.Time
		Changes document[[]room.Change]
	}
	err := s.db.SelectContext(ctx, &rows, `
		SELECT version, author, created_at AS at, changes FROM room_revisions
		WHERE room_id = $1 AND ($2 = 0 OR version < $2) ORDER BY version DESC LIMIT $3`, roomID, before, limit)
	if err != nil {
		return nil, fmt.Errorf("read revisions: %w", err)
	}
	revisions := make([]room.Revision, len(rows))
	for i, row := range rows {
		revisions[i] = room.Revision{Version: row.Version, Author: row.Author, At: row.At, Changes: row.Changes.V}
	}
	return revisions, nil
}
