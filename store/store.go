// Package store keeps Usher's settings and decision log in PostgreSQL, with a file per noun.
package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/jmoiron/sqlx"
	"github.com/lib/pq"
	"golang.org/x/sync/singleflight"

	"usher/store/jobs"
)

const (
	// Three replicas fit in PostgreSQL's default of 100 connections.
	maxConnections = 24
	// The driver sets no read deadline, so the server has to end a runaway statement.
	statementTimeout = 30 * time.Second
	connectTimeout   = 5 * time.Second
)

// Store is a pool of connections to one migrated database. It is safe for concurrent use.
type Store struct {
	db  *sqlx.DB
	url string
	// replica tells this process's notices from those of others.
	replica     string
	subscribers subscribers
	sums        settledSums
	pings       singleflight.Group
}

// Open connects to the database at url and brings its schema up to date.
// Replicas may call it at the same moment. Its errors never contain the password.
func Open(ctx context.Context, url string) (*Store, error) {
	config, err := pq.NewConfig(url)
	if err != nil {
		// The parser's message can quote the URL, password included.
		return nil, errors.New("the database URL is not valid: write it as postgres://user:password@host:5432/database?sslmode=require, " +
			"with special characters in the password percent-encoded")
	}
	if err := migrate(ctx, config); err != nil {
		address := net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port)))
		return nil, fmt.Errorf("database %q at %s: %w", config.Database, address, err)
	}
	db, err := newPool(config, statementTimeout)
	if err != nil {
		return nil, err
	}
	return &Store{db: sqlx.NewDb(db, "postgres"), url: url, replica: rand.Text()}, nil
}

// newPool returns a pool whose statements end after timeout, or never if it is zero.
func newPool(config pq.Config, timeout time.Duration) (*sql.DB, error) {
	config = config.Clone()
	if config.Runtime == nil {
		config.Runtime = map[string]string{}
	}
	config.Runtime["statement_timeout"] = strconv.FormatInt(timeout.Milliseconds(), 10)
	config.ApplicationName = cmp.Or(config.ApplicationName, "usher")
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	connector, err := pq.NewConnectorConfig(config)
	if err != nil {
		return nil, fmt.Errorf("configure the database connection: %w", err)
	}
	db := sql.OpenDB(connector)
	db.SetMaxOpenConns(maxConnections)
	db.SetMaxIdleConns(maxConnections)
	db.SetConnMaxIdleTime(5 * time.Minute)
	return db, nil
}

// Close waits for running queries and closes the pool.
func (s *Store) Close() error {
	return s.db.Close()
}

// Ping reports whether the database answers before ctx ends, which the driver alone cannot promise.
func (s *Store) Ping(ctx context.Context) error {
	select {
	case result := <-s.pings.DoChan("", func() (any, error) { return nil, s.db.PingContext(context.WithoutCancel(ctx)) }):
		return result.Err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// inTx commits what work does, or none of it if work fails. The error of work is returned as it is.
func (s *Store) inTx(ctx context.Context, work func(*sqlx.Tx) error) error {
	tx, err := s.db.BeginTxx(ctx, nil)
	if err != nil {
		return fmt.Errorf("begin transaction: %w", err)
	}
	defer tx.Rollback()
	if err := work(tx); err != nil {
		return err
	}
	err = tx.Commit()
	return failed("commit", err)
}

// deleteInBatches deletes the rows of a table whose ctid a query selects, in statements that end well inside their timeout.
func (s *Store) deleteInBatches(ctx context.Context, table, selection string, args ...any) error {
	const batch = 20_000
	query := fmt.Sprintf(`WITH gone AS (DELETE FROM %s WHERE ctid = ANY(ARRAY(%s LIMIT %d)) RETURNING 1) SELECT count(*) FROM gone`, table, selection, batch)
	for deleted := batch; deleted == batch; {
		if err := s.db.GetContext(ctx, &deleted, query, args...); err != nil {
			return fmt.Errorf("delete from %s: %w", table, err)
		}
	}
	return nil
}

// Jobs returns a runner of background work on this database.
func (s *Store) Jobs(work ...jobs.Job) (*jobs.Runner, error) { return jobs.New(s.db.DB, work...) }
