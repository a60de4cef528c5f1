package store

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"

	"github.com/lib/pq"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/rivermigrate"

	"usher/migrations"
)

const (
	oldestPostgres = 15
	// migrationLock is "usher" in ASCII.
	migrationLock = 0x7573686572
)

// migrate applies Usher's migrations and River's, on connections of its own with no statement timeout.
func migrate(ctx context.Context, config pq.Config) error {
	db, err := newPool(config, 0)
	if err != nil {
		return err
	}
	// Closing the pool ends the session that holds the lock.
	defer db.Close()

	// One lock covers both sets of migrations: River has none of its own.
	session, err := db.Conn(ctx)
	if err != nil {
		return fmt.Errorf("connect: %w", err)
	}
	defer session.Close()
	if err := checkServerVersion(ctx, session); err != nil {
		return err
	}
	if _, err := session.ExecContext(ctx, `SELECT pg_advisory_lock($1)`, int64(migrationLock)); err != nil {
		return fmt.Errorf("wait for other replicas to migrate: %w", err)
	}
	if err := migrateSchema(ctx, db); err != nil {
		return err
	}
	return migrateJobQueue(ctx, db)
}

func checkServerVersion(ctx context.Context, session *sql.Conn) error {
	var major int
	if err := session.QueryRowContext(ctx, `SELECT current_setting('server_version_num')::int / 10000`).Scan(&major); err != nil {
		return fmt.Errorf("read the server's version: %w", err)
	}
	if major < oldestPostgres {
		return fmt.Errorf("it runs PostgreSQL %d, and Usher needs %d or newer", major, oldestPostgres)
	}
	return nil
}

func migrateSchema(ctx context.Context, db *sql.DB) error {
	provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files,
		goose.WithAllowOutofOrder(true), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return fmt.Errorf("read migrations: %w", err)
	}
	current, known, err := provider.GetVersions(ctx)
	if err != nil {
		return fmt.Errorf("read the schema's version: %w", err)
	}
	if current > known {
		return fmt.Errorf("a newer Usher has moved its schema to version %d, and this one knows up to %d: upgrade Usher, or restore a backup", current, known)
	}
	_, err = provider.Up(ctx)
	return failed("migrate", err)
}

func migrateJobQueue(ctx context.Context, db *sql.DB) error {
	migrator, err := rivermigrate.New(riverdatabasesql.New(db), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return fmt.Errorf("read the job queue's migrations: %w", err)
	}
	_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return failed("migrate the job queue", err)
}
