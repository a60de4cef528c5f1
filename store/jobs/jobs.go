// Package jobs runs background work on River. Job arguments are stored and logged, so they hold IDs and never input.
package jobs

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
)

const (
	// The database/sql driver cannot listen, so this is how late a job can start.
	pollInterval = 200 * time.Millisecond
	// A job that was running when its replica died is started again after this, unless it has a longer timeout of its own.
	jobTimeout = 20 * time.Second
	// periodicQueue keeps upkeep from waiting behind slow receivers of webhooks.
	periodicQueue = "periodic"
)

// Job adds one sort of work to a Runner.
type Job func(*setup)

type setup struct {
	river.Config
	periodic periodicWorker
}

// Runner works the jobs of every replica.
type Runner struct{ client *river.Client[*sql.Tx] }

// New returns a runner. Every replica must be given the same jobs.
func New(db *sql.DB, jobs ...Job) (*Runner, error) {
	s := &setup{Config: river.Config{
		Workers: river.NewWorkers(),
		Queues: map[string]river.QueueConfig{
			river.QueueDefault: {MaxWorkers: 32, FetchPollInterval: pollInterval},
			periodicQueue:      {MaxWorkers: 4},
		},
		FetchCooldown: 20 * time.Millisecond, JobTimeout: jobTimeout, RescueStuckJobsAfter: jobTimeout,
		CompletedJobRetentionPeriod: time.Hour, SoftStopTimeout: 2 * time.Second,
		Logger: slog.New(warningsOnly{slog.Default().Handler()}),
	}}
	s.periodic.tasks = map[string]func(context.Context) error{}
	river.AddWorker(s.Workers, &s.periodic)
	for _, add := range jobs {
		add(s)
	}
	client, err := river.NewClient(riverdatabasesql.New(db), &s.Config)
	if err != nil {
		return nil, fmt.Errorf("set up background jobs: %w", err)
	}
	return &Runner{client}, nil
}

// Run works until ctx ends, and then gives running jobs a moment to finish.
func (r *Runner) Run(ctx context.Context) {
	for {
		err := r.client.Start(ctx)
		if err == nil {
			<-r.client.Stopped()
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
			slog.WarnContext(ctx, "background jobs not started; trying again", "error", err)
		}
	}
}

// inserter has no pool of its own: it works within its callers' transactions.
var inserter = sync.OnceValues(func() (*river.Client[*sql.Tx], error) {
	return river.NewClient(riverdatabasesql.New(nil), &river.Config{})
})

// Insert queues a job if and when tx commits, and returns its ID.
func Insert(ctx context.Context, tx *sql.Tx, args river.JobArgs) (int64, error) {
	client, err := inserter()
	if err != nil {
		return 0, err
	}
	inserted, err := client.InsertTx(ctx, tx, args, nil)
	if err != nil {
		return 0, fmt.Errorf("queue a %s job: %w", args.Kind(), err)
	}
	return inserted.Job.ID, nil
}

// Hasten starts a job that is waiting for its next attempt, if and when tx commits.
func Hasten(ctx context.Context, tx *sql.Tx, id int64) error {
	client, err := inserter()
	if err == nil {
		_, err = client.JobRetryTx(ctx, tx, id)
	}
	return err
}

// warningsOnly leaves out River's reports of routine.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
