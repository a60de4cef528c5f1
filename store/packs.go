package store

import (
	"context"
	"fmt"

	"github.com/jmoiron/sqlx"

	"usher/engine/pack/shelf"
)

// PackVersions returns every saved version of every pack, oldest first.
func (s *Store) PackVersions(ctx context.Context) ([]shelf.Saved, error) {
	var versions []shelf.Saved
	err := s.db.SelectContext(ctx, &versions, `
		SELECT name, version, kind, source, author, created_at, deleted FROM pack_versions ORDER BY name, version`)
	return versions, failed("read packs", err)
}

// AddPackVersion stores a version, or returns shelf.ErrStale if its number is taken.
func (s *Store) AddPackVersion(ctx context.Context, saved shelf.Saved) error {
	return s.inTx(ctx, func(tx *sqlx.Tx) error { return s.addPackVersion(ctx, tx, saved) })
}

func (s *Store) addPackVersion(ctx context.Context, tx *sqlx.Tx, saved shelf.Saved) error {
	result, err := tx.NamedExecContext(ctx, `
		INSERT INTO pack_versions (name, version, kind, source, author, created_at)
		VALUES (:name, :version, :kind, :source, :author, :created_at) ON CONFLICT DO NOTHING`, saved)
	if err != nil {
		return fmt.Errorf("save a pack: %w", err)
	}
	if added, _ := result.RowsAffected(); added == 0 { // This driver always knows the count.
		return shelf.ErrStale
	}
	return s.notify(ctx, tx, shelf.Topic, saved.Name)
}

// DeletePack marks every version of a pack as deleted.
func (s *Store) DeletePack(ctx context.Context, name string) error {
	return s.execAndNotify(ctx, shelf.Topic, name, `UPDATE pack_versions SET deleted = true WHERE name = $1`, name)
}
