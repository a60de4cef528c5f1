package store

import (
	"context"
	"fmt"

	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"

	"usher/engine/access/keyring"
)

// RootKeys implements keyring.Store.
func (s *Store) RootKeys(ctx context.Context) ([]keyring.Stored, error) {
	return rootKeys(ctx, s.db)
}

func rootKeys(ctx context.Context, q sqlx.QueryerContext) ([]keyring.Stored, error) {
	var rows []struct {
		ID      int64
		Wrapped pq.ByteaArray
	}
	if err := sqlx.SelectContext(ctx, q, &rows, `SELECT id, wrapped FROM root_keys ORDER BY id`); err != nil {
		return nil, fmt.Errorf("read root keys: %w", err)
	}
	keys := make([]keyring.Stored, len(rows))
	for i, row := range rows {
		keys[i] = keyring.Stored{ID: row.ID, Wrapped: row.Wrapped}
	}
	return keys, nil
}

// SaveRootKey implements keyring.Store.
func (s *Store) SaveRootKey(ctx context.Context, choose func([]keyring.Stored) keyring.Stored) error {
	return s.inTx(ctx, func(tx *sqlx.Tx) error {
		if _, err := tx.ExecContext(ctx, `LOCK root_keys IN EXCLUSIVE MODE`); err != nil {
			return fmt.Errorf("lock root keys: %w", err)
		}
		stored, err := rootKeys(ctx, tx)
		if err != nil {
			return err
		}
		chosen := choose(stored)
		_, err = tx.ExecContext(ctx, `
			WITH updated AS (UPDATE root_keys SET wrapped = $2 WHERE id = $1)
			INSERT INTO root_keys (wrapped) SELECT $2 WHERE $1 = 0`, chosen.ID, pq.ByteaArray(chosen.Wrapped))
		if err != nil {
			return fmt.Errorf("save the root key: %w", err)
		}
		return nil
	})
}
