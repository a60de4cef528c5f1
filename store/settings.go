package store

import (
	"context"
	"fmt"

	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"

	"usher/engine/pack/shelf"
	"usher/engine/room"
	"usher/engine/room/config"
	"usher/engine/room/directory"
	"usher/engine/rules"
	"usher/engine/support/notice"
	"usher/engine/systemone/endpoint"
)

// Settings implements config.Store.
func (s *Store) Settings(ctx context.Context) (file *config.File, err error) {
	err = s.inTx(ctx, func(tx *sqlx.Tx) error {
		if _, err := tx.ExecContext(ctx, `SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY`); err != nil {
			return fmt.Errorf("read settings: %w", err)
		}
		file, err = selectSettings(ctx, tx)
		return err
	})
	return file, err
}

func selectSettings(ctx context.Context, tx *sqlx.Tx) (file *config.File, err error) {
	file = &config.File{Version: config.Version}
	if file.Profiles, err = selectDocuments[endpoint.Profile](ctx, tx, `SELECT settings FROM profiles ORDER BY name`); err != nil {
		return nil, fmt.Errorf("read profiles: %w", err)
	}
	if file.Webhooks, err = selectDocuments[config.Webhook](ctx, tx, `SELECT settings FROM webhooks ORDER BY name`); err != nil {
		return nil, fmt.Errorf("read webhooks: %w", err)
	}
	var packs []shelf.Saved
	if err := tx.SelectContext(ctx, &packs, `SELECT name, version, kind, source, deleted FROM pack_versions ORDER BY name, version`); err != nil {
		return nil, fmt.Errorf("read packs: %w", err)
	}
	file.SetPacks(packs)
	rooms, err := selectRooms(ctx, tx)
	if err != nil {
		return nil, err
	}
	stored, err := selectRules(ctx, tx, 0, "")
	if err != nil {
		return nil, err
	}
	byRoom := map[int64][]rules.Rule{}
	for _, each := range stored {
		byRoom[each.RoomKey] = append(byRoom[each.RoomKey], *each.Rule)
	}
	for _, r := range rooms {
		file.Rooms = append(file.Rooms, config.Room{ID: r.ID, Key: r.Key, Version: r.Version, Settings: r.Settings, Rules: byRoom[r.Key]})
	}
	return file, nil
}

// ChangeSettings implements config.Store.
func (s *Store) ChangeSettings(ctx context.Context, author string, plan func(*config.File) (*config.Plan, error)) error {
	return s.inTx(ctx, func(tx *sqlx.Tx) error {
		// This mode lets readers and foreign keys through, so decisions go on. Members change only with their room.
		if _, err := tx.ExecContext(ctx, `LOCK TABLE profiles, rooms, webhooks, rules, pack_versions IN SHARE ROW EXCLUSIVE MODE`); err != nil {
			return fmt.Errorf("lock settings: %w", err)
		}
		current, err := selectSettings(ctx, tx)
		if err != nil {
			return err
		}
		planned, err := plan(current)
		if err != nil {
			return err
		}
		if err := s.applyPlan(ctx, tx, author, planned); err != nil {
			return fmt.Errorf("import settings: %w", err)
		}
		return nil
	})
}

func (s *Store) applyPlan(ctx context.Context, tx *sqlx.Tx, author string, plan *config.Plan) error {
	// Notices arrive in this order, so a replica knows a profile or pack before the room that uses it.
	// They come from no replica, so that this one heeds them too.
	for _, topic := range []string{directory.ProfileTopic, shelf.Topic, directory.TokenTopic, directory.RoomTopic, rules.Topic} {
		if err := notifyFrom(ctx, tx, "", topic, notice.Everything); err != nil {
			return err
		}
	}
	_, err := tx.ExecContext(ctx, `
		WITH gone_rooms AS (DELETE FROM rooms WHERE id = ANY($1)), gone_profiles AS (DELETE FROM profiles WHERE name = ANY($2)),
		     gone_webhooks AS (DELETE FROM webhooks WHERE name = ANY($3))
		UPDATE pack_versions SET deleted = true WHERE name = ANY($4)`,
		pq.StringArray(plan.DeleteRooms), pq.StringArray(plan.DeleteProfiles), pq.StringArray(plan.DeleteWebhooks), pq.StringArray(plan.DeletePacks))
	if err != nil {
		return err
	}
	for _, profile := range plan.Profiles {
		if _, err := tx.ExecContext(ctx, upsertProfile, profile.Name, asDocument(profile)); err != nil {
			return err
		}
	}
	for _, connection := range plan.Webhooks {
		if err := saveWebhookSettings(ctx, tx, connection); err != nil {
			return err
		}
	}
	for _, version := range plan.Packs {
		_, err := tx.ExecContext(ctx, `
			INSERT INTO pack_versions (name, version, kind, source, author, created_at) VALUES ($1, $2, $3, $4, $5, now())
			ON CONFLICT (name, version) DO UPDATE SET deleted = false`, version.Name, version.Number, version.Kind, version.Source, author)
		if err != nil {
			return err
		}
	}
	for _, r := range plan.Rooms {
		if err := s.applyRoomPlan(ctx, tx, author, r); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) applyRoomPlan(ctx context.Context, tx *sqlx.Tx, author string, plan config.RoomPlan) error {
	if len(plan.Changes) > 0 {
		if err := s.saveRoom(ctx, tx, plan.Before, plan.After, room.Revision{Author: author, Changes: plan.Changes}); err != nil {
			return err
		}
	}
	for _, rule := range plan.Rules {
		if err := s.saveRule(ctx, tx, plan.After.Key, rule); err != nil {
			return err
		}
	}
	if len(plan.DeleteRules) == 0 {
		return nil
	}
	_, err := tx.ExecContext(ctx, `DELETE FROM rules WHERE room_key = $1 AND name = ANY($2)`, plan.After.Key, pq.StringArray(plan.DeleteRules))
	return err
}
