// Package app wires Usher's parts into a server.
package app

import (
	"context"
	"net/http"
	"sync"
	"time"

	"usher/engine/access"
	"usher/engine/room"
	"usher/store"
	"usher/store/jobs"
	"usher/web"
)

// Config is the server's settings.
type Config struct {
	Version string
	// PublicURL is where people reach the server, for the links that it hands out.
	PublicURL string
	// Command and SessionCookie are as in console.Site.
	Command, SessionCookie string
	// DataDir is absolute. Agents may not touch it.
	DataDir     string
	Keys        access.Keys
	CORSOrigins []string
	Defaults    *room.Defaults
}

// App is a running server, less its listener.
type App struct {
	Handler http.Handler
	web.Services

	log        *store.LogWriter
	stop       context.CancelFunc
	background sync.WaitGroup
	// headroom is never touched, so it takes no memory. The collector counts it as live, and
	// runs a third as often as a heap this small would make it; a large heap hardly notices.
	headroom []byte
}

// New loads the settings from db and starts the background work.
func New(ctx context.Context, config Config, db *store.Store) (*App, error) {
	a := &App{Services: web.Services{
		Version: config.Version, PublicURL: config.PublicURL, CORSOrigins: config.CORSOrigins, Command: config.Command, SessionCookie: config.SessionCookie, Store: db,
	}}
	a.headroom = make([]byte, 24<<20)
	if err := a.wire(ctx, config); err != nil {
		return nil, err
	}
	runner, err := db.Jobs(a.jobs()...)
	if err != nil {
		return nil, err
	}
	a.Handler = web.New(&a.Services)
	a.start(db.Listen, a.Ledger.Run, a.Labels.Run, a.Rules.Run, a.Calls.Run, runner.Run)
	return a, nil
}

// jobs lists the work that one replica does for all.
func (a *App) jobs() []jobs.Job {
	const day = 24 * time.Hour
	return []jobs.Job{
		jobs.Webhooks(a.Webhooks),
		jobs.Every("expire_approvals", 15*time.Second, a.Approvals.Expire),
		jobs.Every("expire_idempotency_keys", time.Minute, a.Store.ExpireKeys),
		jobs.Every("tend_log", time.Minute, func(ctx context.Context) error { return a.Chain.Tend(ctx, time.Now()) }),
		jobs.Every("tidy_evidence", time.Minute, a.Labels.Tidy),
		jobs.Every("trim_activity", time.Minute, a.Store.TrimActivity),
		jobs.Every("refresh_readings", time.Minute, a.Review.RefreshReadings),
		jobs.Every("watch_calibrations", 5*time.Minute, a.Review.Watch),
		jobs.Every("expire_deliveries", 10*time.Minute, a.Store.ExpireDeliveries),
		jobs.Every("forget_sessions", day, a.Ledger.ForgetIdle),
		jobs.Every("prune_call_counts", day, a.Calls.Prune),
	}
}

// start runs each task until the app is closed.
func (a *App) start(tasks ...func(context.Context)) {
	ctx, stop := context.WithCancel(context.Background())
	a.stop = stop
	for _, task := range tasks {
		a.background.Go(func() { task(ctx) })
	}
}

// Close finishes shadow calls until ctx ends, and stops the background work. Drain the listener first.
func (a *App) Close(ctx context.Context) {
	a.Engine.Close(ctx)
	a.stop()
	a.background.Wait()
	a.Engine.Pool.Close()
	a.log.Close()
}
