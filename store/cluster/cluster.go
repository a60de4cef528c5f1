// Package cluster runs Usher's own PostgreSQL inside a data directory.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/cenkalti/backoff/v5"
	postgres "github.com/fergusstrange/embedded-postgres/v2"
)

// SupervisorName is the file, shipped beside usher, that stops PostgreSQL when usher dies.
const SupervisorName = "usher-postgres"

const stopTimeout = 30 * time.Second

// Options say where and how a cluster runs. Only Dir is required.
type Options struct {
	// Dir is the data directory. It is created if it is missing.
	Dir string
	// Binaries is a PostgreSQL installation, the folder that holds bin/postgres.
	// By default an installed one is used, and one is downloaded if there is none.
	Binaries string
	// Supervisor is the path of the supervisor, by default SupervisorName beside the running program.
	Supervisor string
	// Settings replace PostgreSQL settings of the same name.
	Settings map[string]string
	Logger   *slog.Logger
}

// Cluster is a running PostgreSQL that is started again if it stops.
type Cluster struct {
	url     string
	stop    context.CancelFunc
	stopped chan error
	dir     *directory
}

// Start creates or reopens the cluster in the data directory, and returns once it accepts connections.
// The context bounds the start only. The error is ErrInUse if another process has the directory.
func Start(ctx context.Context, options Options) (_ *Cluster, err error) {
	logger := cmp.Or(options.Logger, slog.Default())
	supervisor, err := findSupervisor(options.Supervisor)
	if err != nil {
		return nil, err
	}
	dir, err := openDirectory(ctx, options.Dir)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, dir.close())
		}
	}()
	config, err := configure(ctx, dir, options, logger)
	if err != nil {
		return nil, err
	}
	config = config.Supervisor(supervisor)

	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, stop)()
	server := postgres.NewDatabase(config.Port(0))
	if err := server.StartContext(life); err != nil {
		stop()
		return nil, fmt.Errorf("start PostgreSQL in %s: %w", dir.path, err)
	}
	if err := dir.announce(server.ConnectionURL()); err != nil {
		stop()
		return nil, errors.Join(err, server.Close())
	}
	c := &Cluster{url: server.ConnectionURL(), stop: stop, stopped: make(chan error, 1), dir: dir}
	// The port stays the same across restarts, so that pools reconnect by themselves.
	config = config.Port(server.GetPort())
	go func() { c.stopped <- keepRunning(life, server, config, logger) }()
	return c, nil
}

// URL is the address of the cluster's database, password included.
func (c *Cluster) URL() string {
	return c.url
}

// Close shuts PostgreSQL down and frees the data directory. Call it once.
func (c *Cluster) Close() error {
	c.stop()
	return errors.Join(<-c.stopped, c.dir.close())
}

func configure(ctx context.Context, dir *directory, options Options, logger *slog.Logger) (postgres.Config, error) {
	password, err := dir.password()
	if err != nil {
		return postgres.Config{}, err
	}
	version, provider, err := chooseBinaries(ctx, dir, options.Binaries, logger)
	if err != nil {
		return postgres.Config{}, err
	}
	settings := defaultSettings()
	maps.Copy(settings, options.Settings)
	config := postgres.DefaultConfig().
		Version(version).Provider(provider).
		Username("usher").Password(password).Database("usher").
		Storage(postgres.Storage{WorkDir: dir.work, DataDir: dir.dataForPostgres()}).
		StartParameters(settings).
		StartTimeout(15 * time.Minute). // Recovery after a crash can take minutes.
		StopTimeout(stopTimeout)
	if dir.account != nil {
		config = config.RunAs(*dir.account)
	}
	return config, nil
}

// defaultSettings leave fsync and synchronous_commit on: an answered decision survives a power cut.
func defaultSettings() map[string]string {
	return map[string]string{
		// The log is written without pause. Rare checkpoints and roomy buffers keep commits even.
		"shared_buffers":     "256MB",
		"wal_buffers":        "16MB",
		"min_wal_size":       "256MB",
		"max_wal_size":       "2GB",
		"checkpoint_timeout": "10min",
		// Queries are short index scans, which compiling only slows down.
		"jit":              "off",
		"random_page_cost": "1.1",
		"timezone":         "UTC",
		// A failed statement and its detail can quote a held tool call.
		"log_min_error_statement": "panic",
		"log_error_verbosity":     "terse",
		"log_checkpoints":         "off",
	}
}

// keepRunning starts PostgreSQL again whenever it stops, until life ends.
func keepRunning(life context.Context, server *postgres.EmbeddedPostgres, config postgres.Config, logger *slog.Logger) error {
	for {
		<-server.Done()
		if life.Err() != nil {
			return server.Err()
		}
		logger.Error("PostgreSQL stopped; starting it again", "error", server.Err())
		server = postgres.NewDatabase(config)
		pauses := backoff.NewExponentialBackOff()
		pauses.InitialInterval, pauses.MaxInterval = 100*time.Millisecond, 5*time.Second
		_, err := backoff.Retry(life, func() (struct{}, error) { return struct{}{}, server.StartContext(life) },
			backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(0),
			backoff.WithNotify(func(err error, _ time.Duration) { logger.Error("PostgreSQL did not start", "error", err) }))
		if err != nil {
			return nil //nolint:nilerr // Only the end of life stops the retries, and then nothing is running.
		}
		logger.Info("PostgreSQL is running again")
	}
}

func findSupervisor(path string) (string, error) {
	if path != "" {
		return path, nil
	}
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if err != nil {
		return "", fmt.Errorf("find the running program: %w", err)
	}
	path = filepath.Join(filepath.Dir(program), SupervisorName)
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("the built-in database needs %s: keep it beside usher (`make build` writes both), or set DATABASE_URL", path)
	}
	return path, nil
}
