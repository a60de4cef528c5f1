package jobs

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"usher/engine/rules/webhook"
)

// Delivery names a webhook's delivery, whose message is held elsewhere.
type Delivery struct {
	ID uuid.UUID `json:"id"`
}

// Kind implements river.JobArgs.
func (Delivery) Kind() string { return "webhook_delivery" }

// InsertOpts allows more attempts than fit in webhook.GiveUpAfter, which is what ends a delivery.
func (Delivery) InsertOpts() river.InsertOpts { return river.InsertOpts{MaxAttempts: 1000} }

// Webhooks delivers webhooks, with retries.
func Webhooks(service *webhook.Service) Job {
	return func(s *setup) { river.AddWorker(s.Workers, &deliveryWorker{service: service}) }
}

type deliveryWorker struct {
	river.WorkerDefaults[Delivery]
	service *webhook.Service
}

func (w *deliveryWorker) Work(ctx context.Context, job *river.Job[Delivery]) error {
	return w.service.Deliver(ctx, job.Args.ID)
}

func (*deliveryWorker) NextRetry(job *river.Job[Delivery]) time.Time {
	return time.Now().Add(webhook.Backoff(job.Attempt))
}
