package app

import (
	"context"
	"slices"

	"usher/engine"
	"usher/engine/access"
	"usher/engine/access/account"
	"usher/engine/access/keyring"
	"usher/engine/approval"
	"usher/engine/calibrate/label"
	"usher/engine/calibrate/review"
	"usher/engine/chat"
	"usher/engine/check"
	"usher/engine/decision/audit"
	"usher/engine/decision/export"
	"usher/engine/decision/idempotency"
	"usher/engine/gate"
	"usher/engine/gate/resultcheck"
	"usher/engine/gate/session"
	"usher/engine/kind"
	"usher/engine/pack/shelf"
	"usher/engine/room"
	"usher/engine/room/config"
	"usher/engine/room/directory"
	"usher/engine/rules"
	"usher/engine/rules/webhook"
	"usher/engine/support/quota"
	"usher/engine/systemone/callstats"
	"usher/engine/systemone/dropin"
	"usher/engine/systemone/endpoint"
	"usher/web"
	"usher/web/observe"
)

// wire makes every service, each after those that it needs.
func (a *App) wire(ctx context.Context, c Config) (err error) {
	db := a.Store
	if c.Keys.Root, err = keyring.Open(ctx, db, c.Keys.Own()...); err != nil {
		return err
	}
	catalog, err := a.openKinds(ctx, c)
	if err != nil {
		return err
	}
	a.Calls = callstats.NewRecorder(db)
	pool := endpoint.NewPool(endpoint.Options{Observe: a.Calls.Observe})
	rooms, err := directory.Open(ctx, db, catalog, pool, c.Keys.Secret)
	if err != nil {
		return err
	}
	if a.Packs, err = shelf.Open(ctx, db, catalog, rooms); err != nil {
		return err
	}
	if a.Verifier, err = access.NewVerifier(c.Keys, rooms.TokenActive); err != nil {
		return err
	}
	if a.Rules, err = rules.Open(ctx, db, rooms, pool); err != nil {
		return err
	}
	if a.Webhooks, err = webhook.New(db, c.Keys.Root); err != nil {
		return err
	}
	if a.Chain, err = audit.New(db, c.Keys.Root, c.DataDir); err != nil {
		return err
	}
	a.Accounts, a.Metrics = account.New(db), observe.NewMetrics(c.Version)
	a.Intake, a.Idempotency = quota.New(web.IntakeBytes), &idempotency.Keys{Store: db, Secret: c.Keys.Root}
	a.Labels = label.New(db, rooms, catalog)
	a.Approvals = approval.New(approval.Options{
		Store: db, Directory: rooms, Defaults: c.Defaults, Labels: a.Labels, Secret: c.Keys.Root, PublicURL: c.PublicURL,
	})
	a.Approvals.Announced = a.Rules.Announced
	a.Review = &review.Service{Store: db, Directory: rooms, Catalog: catalog, Labels: a.Labels, Announce: a.Rules.Announce}
	a.Exports = export.New(db, a.Labels, catalog)
	a.Config = &config.Service{Store: db, Directory: rooms, Catalog: catalog, Rules: a.Rules, Packs: a.Packs}

	a.log = db.NewLogWriter()
	a.Engine = engine.New(engine.Options{
		Catalog: catalog, Directory: rooms, Pool: pool, Log: a.Metrics.Watch(a.log), Strained: a.Intake.Strained,
		BeforeRecord: []engine.Stage{a.Idempotency.BeforeRecord, a.Approvals.Stage},
		AfterRecord:  []engine.Stage{a.Idempotency.AfterRecord, a.Labels.KeepInput, a.Rules.Decided},
	})
	return nil
}

// openKinds lists every kind of decision. A new kind is added here.
func (a *App) openKinds(ctx context.Context, c Config) (catalog *kind.Catalog, err error) {
	if a.Ledger, err = session.Open(ctx, a.Store); err != nil {
		return nil, err
	}
	if a.Chat, err = chat.Open(ctx, a.Store, a.Ledger); err != nil {
		return nil, err
	}
	tools := []*kind.Kind{gate.NewGate(a.Ledger, c.DataDir), resultcheck.New(a.Ledger), gate.NewApproveTool(a.Ledger, c.DataDir)}
	checks := check.Kinds(func(r *room.Room, name string) (*kind.Setup, error) { return catalog.Setup(r, name) })
	return kind.NewCatalog(c.Defaults, slices.Concat(tools, a.Chat.Kinds(), checks, []*kind.Kind{dropin.New()})...)
}
