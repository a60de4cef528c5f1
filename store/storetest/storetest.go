// Package storetest gives each test a real PostgreSQL database of its own.
//
// The databases live on one throwaway cluster per test binary, or on the server that
// USHER_TEST_DATABASE_URL names. It imports store, so tests of store use package store_test.
package storetest

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"io/fs"
	"net/url"
	"strings"
	"sync"
	"testing"

	"usher/migrations"
	"usher/store"
)

// Open returns a store on a fresh database. Both are gone when the test ends.
func Open(t testing.TB) *store.Store {
	t.Helper()
	return OpenURL(t, URL(t))
}

// OpenURL returns a store on the given database, closed when the test ends.
func OpenURL(t testing.TB, url string) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// Connect returns a plain pool on the given database, to look at it or to break it.
func Connect(t testing.TB, url string) *sql.DB {
	t.Helper()
	db, err := sql.Open("postgres", url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

// URL returns the address of a fresh, migrated database, dropped when the test ends.
func URL(t testing.TB) string {
	t.Helper()
	template, err := migratedTemplate()
	if err != nil {
		t.Fatal(err)
	}
	return copyOf(t, template)
}

// EmptyURL is like URL, but the database has no schema yet.
func EmptyURL(t testing.TB) string {
	t.Helper()
	return copyOf(t, "template0")
}

func copyOf(t testing.TB, template string) string {
	t.Helper()
	server, err := sharedServer()
	if err != nil {
		t.Fatal(err)
	}
	name := "usher_test_" + strings.ToLower(rand.Text())
	if _, err := server.admin.ExecContext(t.Context(), "CREATE DATABASE "+name+" TEMPLATE "+template); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _, err := server.admin.Exec("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)"); err != nil {
			t.Error(err)
		}
	})
	return server.urlOf(name)
}

type server struct {
	url   url.URL
	admin *sql.DB
}

func (s server) urlOf(database string) string {
	s.url.Path = "/" + database
	return s.url.String()
}

// migratedTemplate is named after the migrations, so test binaries on a shared server make it once.
var migratedTemplate = sync.OnceValues(func() (string, error) {
	ctx := context.Background()
	server, err := sharedServer()
	if err != nil {
		return "", err
	}
	name, err := templateName()
	if err != nil {
		return "", err
	}
	lock, err := server.admin.BeginTx(ctx, nil)
	if err != nil {
		return "", err
	}
	defer lock.Rollback()
	if _, err := lock.ExecContext(ctx, `SELECT pg_advisory_xact_lock(hashtext($1))`, name); err != nil {
		return "", err
	}
	var exists bool
	if err := lock.QueryRowContext(ctx, `SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)`, name).Scan(&exists); err != nil || exists {
		return name, err
	}
	// The name is given last, so a failed migration leaves no template behind.
	draft := "usher_draft_" + strings.ToLower(rand.Text())
	if _, err := server.admin.ExecContext(ctx, "CREATE DATABASE "+draft); err != nil {
		return "", err
	}
	migrated, err := store.Open(ctx, server.urlOf(draft))
	if err != nil {
		return "", err
	}
	if err := migrated.Close(); err != nil {
		return "", err
	}
	_, err = server.admin.ExecContext(ctx, "ALTER DATABASE "+draft+" RENAME TO "+name)
	return name, err
})

func templateName() (string, error) {
	names, err := fs.Glob(migrations.Files, "*.sql")
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	for _, name := range names {
		text, err := migrations.Files.ReadFile(name)
		if err != nil {
			return "", err
		}
		sum.Write(text)
	}
	return fmt.Sprintf("usher_template_%x", sum.Sum(nil)[:8]), nil
}
