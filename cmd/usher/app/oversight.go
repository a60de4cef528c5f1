package app

import (
	"time"

	"usher/engine/approval"
	"usher/engine/calibrate/label"
	"usher/engine/calibrate/review"
	"usher/engine/kind"
	"usher/engine/room/directory"
	"usher/engine/rules/webhook"
	"usher/store"
	"usher/store/jobs"
	"usher/web"
)

// newOversight wires approvals, labels, review and webhooks, and lists the background work that they need.
func newOversight(config Config, db *store.Store, rooms *directory.Directory, catalog *kind.Catalog) (web.Oversight, []jobs.Job, error) {
	webhooks, err := webhook.New(db, config.Keys.Root)
	if err != nil {
		return web.Oversight{}, nil, err
	}
	labels := label.New(db, rooms, catalog)
	approvals := approval.New(approval.Options{
		Store: db, Directory: rooms, Defaults: config.Defaults, Labels: labels, Secret: config.Keys.Root, PublicURL: config.PublicURL,
	})
	reviews := &review.Service{Store: db, Directory: rooms, Catalog: catalog, Labels: labels}
	return web.Oversight{Approvals: approvals, Labels: labels, Webhooks: webhooks, Review: reviews}, []jobs.Job{
		jobs.Webhooks(webhooks),
		jobs.Every("expire_approvals", 15*time.Second, approvals.Expire),
		jobs.Every("expire_deliveries", 10*time.Minute, db.ExpireDeliveries),
		jobs.Every("tidy_evidence", time.Minute, labels.Tidy),
		jobs.Every("refresh_readings", time.Minute, reviews.RefreshReadings),
		jobs.Every("watch_calibrations", 5*time.Minute, reviews.Watch),
	}, nil
}
