package store

import (
	"context"
	"fmt"

	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"

	"usher/engine/rules/webhook"
)

// Webhooks implements webhook.Store.
func (s *Store) Webhooks(ctx context.Context, names ...string) ([]webhook.Connection, error) {
	var rows []struct {
		Settings document[webhook.Connection]
		Sealed   []byte
	}
	err := s.db.SelectContext(ctx, &rows, `SELECT settings, sealed FROM webhooks WHERE $1::text[] IS NULL OR name = ANY($1) ORDER BY name`, pq.StringArray(names))
	if err != nil {
		return nil, fmt.Errorf("read webhooks: %w", err)
	}
	connections := make([]webhook.Connection, len(rows))
	for i, row := range rows {
		connections[i] = row.Settings.V
		connections[i].Sealed = row.Sealed
	}
	return connections, nil
}

// SaveWebhook creates a connection or replaces it.
func (s *Store) SaveWebhook(ctx context.Context, c webhook.Connection) error {
	_, err := s.db.ExecContext(ctx, `
		INSERT INTO webhooks (name, settings, sealed) VALUES ($1, $2, $3) ON CONFLICT (name) DO UPDATE SET settings = $2, sealed = $3`,
		c.Name, asDocument(c), c.Sealed)
	return failed("save webhook", err)
}

// DeleteWebhook removes a connection with its deliveries.
func (s *Store) DeleteWebhook(ctx context.Context, name string) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM webhooks WHERE name = $1`, name)
	return failed("delete webhook", err)
}

func saveWebhookSettings(ctx context.Context, tx *sqlx.Tx, c webhook.Connection) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO webhooks (name, settings, sealed) VALUES ($1, $2, '') ON CONFLICT (name) DO UPDATE SET settings = $2`, c.Name, asDocument(c))
	return err
}
