// Package app wires Usher's parts into a server.
package app

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"usher/engine"
	"usher/engine/access"
	"usher/engine/access/account"
	"usher/engine/access/keyring"
	"usher/engine/chat"
	"usher/engine/check"
	"usher/engine/decision/idempotency"
	"usher/engine/gate"
	"usher/engine/gate/resultcheck"
	"usher/engine/gate/session"
	"usher/engine/kind"
	"usher/engine/pack/shelf"
	"usher/engine/room"
	"usher/engine/room/directory"
	"usher/engine/rules"
	"usher/engine/support/quota"
	"usher/engine/systemone/callstats"
	"usher/engine/systemone/dropin"
	"usher/engine/systemone/endpoint"
	"usher/store"
	"usher/store/jobs"
	"usher/web"
)

// Config is the server's settings.
type Config struct {
	Version string
	// PublicURL is where people reach the server, for the links that it hands out.
	PublicURL string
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
	a := &App{Services: web.Services{Version: config.Version, PublicURL: config.PublicURL, CORSOrigins: config.CORSOrigins, Store: db}}
	a.headroom = make([]byte, 24<<20)
	var err error
	if config.Keys.Root, err = keyring.Open(ctx, db, config.Keys.Own()...); err != nil {
		return nil, err
	}
	var tendLog jobs.Job
	if a.Operations, tendLog, err = newOperations(config, db); err != nil {
		return nil, err
	}
	if a.Ledger, err = session.Open(ctx, db); err != nil {
		return nil, err
	}
	if a.Chat, err = chat.Open(ctx, db, a.Ledger); err != nil {
		return nil, err
	}
	tools := []*kind.Kind{gate.NewGate(a.Ledger, config.DataDir), resultcheck.New(a.Ledger), gate.NewApproveTool(a.Ledger, config.DataDir)}
	var catalog *kind.Catalog
	checks := check.Kinds(func(r *room.Room, name string) (*kind.Setup, error) { return catalog.Setup(r, name) })
	catalog, err = kind.NewCatalog(config.Defaults, slices.Concat(tools, a.Chat.Kinds(), checks, []*kind.Kind{dropin.New()})...)
	if err != nil {
		return nil, err
	}
	a.Calls = callstats.NewRecorder(db)
	pool := endpoint.NewPool(endpoint.Options{Observe: a.Calls.Observe})
	rooms, err := directory.Open(ctx, db, catalog, pool, config.Keys.Secret)
	if err != nil {
		return nil, err
	}
	if a.Packs, err = shelf.Open(ctx, db, catalog, rooms); err != nil {
		return nil, err
	}
	if a.Verifier, err = access.NewVerifier(config.Keys, rooms.TokenActive); err != nil {
		return nil, err
	}
	var work []jobs.Job
	if a.Oversight, work, err = newOversight(config, db, rooms, catalog); err != nil {
		return nil, err
	}
	if a.Rules, err = rules.Open(ctx, db, rooms, pool); err != nil {
		return nil, err
	}
	a.Approvals.Announced, a.Review.Announce = a.Rules.Announced, a.Rules.Announce
	runner, err := db.Jobs(append(work, tendLog,
		jobs.Every("trim_activity", time.Minute, db.TrimActivity),
		jobs.Every("forget_sessions", 24*time.Hour, a.Ledger.ForgetIdle),
		jobs.Every("expire_idempotency_keys", time.Minute, db.ExpireKeys),
		jobs.Every("prune_call_counts", 24*time.Hour, a.Calls.Prune),
	)...)
	if err != nil {
		return nil, err
	}
	a.Accounts = account.New(db)
	a.Intake, a.Idempotency = quota.New(web.IntakeBytes), &idempotency.Keys{Store: db, Secret: config.Keys.Root}
	a.log = db.NewLogWriter()
	a.Engine = engine.New(engine.Options{
		Catalog: catalog, Directory: rooms, Pool: pool, Log: a.Metrics.Watch(a.log), Strained: a.Intake.Strained,
		BeforeRecord: []engine.Stage{a.Idempotency.BeforeRecord, a.Approvals.Stage},
		AfterRecord:  []engine.Stage{a.Idempotency.AfterRecord, a.Labels.KeepInput, a.Rules.Decided},
	})
	a.Portability = newPortability(&a.Services)
	a.Handler = web.New(&a.Services)
	a.start(db.Listen, a.Ledger.Run, a.Labels.Run, a.Rules.Run, a.Calls.Run, runner.Run)
	return a, nil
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
