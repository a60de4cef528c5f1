package app

import (
	"context"
	"time"

	"usher/engine/decision/audit"
	"usher/store"
	"usher/store/jobs"
	"usher/web"
	"usher/web/observe"
)

// newOperations wires the metrics and the audit chain, and returns the job that seals and shortens the log.
func newOperations(config Config, db *store.Store) (web.Operations, jobs.Job, error) {
	chain, err := audit.New(db, config.Keys.Root, config.DataDir)
	tend := jobs.Every("tend_log", time.Minute, func(ctx context.Context) error { return chain.Tend(ctx, time.Now()) })
	return web.Operations{Chain: chain, Metrics: observe.NewMetrics(config.Version)}, tend, err
}
