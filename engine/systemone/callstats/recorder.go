// Package callstats counts each profile's model calls: how long they took, why they failed, the
// tokens that they used and the versions that answered.
package callstats

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"usher/engine/systemone/endpoint"
)

const (
	// Retention is how long counts are kept.
	Retention  = 90 * 24 * time.Hour
	flushEvery = 5 * time.Second
	// mostPending bounds memory while the store is down. Calls past it go uncounted.
	mostPending = 10_000
)

// The outcomes that are not the code of a failure.
const (
	Answered = "answered"
	Cached   = "cached"
)

// Key says which calls are counted together.
type Key struct {
	Profile      string    `json:"profile" db:"profile"`
	Hour         time.Time `json:"hour" db:"hour"`
	Outcome      string    `json:"outcome" db:"outcome"`
	ModelVersion string    `json:"model_version" db:"model_version"`
	// Bucket is the latency of answered calls, and zero for the others.
	Bucket int `json:"bucket" db:"bucket"`
}

// Totals are sums over calls.
type Totals struct {
	Calls        int64 `json:"calls" db:"calls"`
	InputTokens  int64 `json:"input_tokens" db:"input_tokens"`
	OutputTokens int64 `json:"output_tokens" db:"output_tokens"`
}

func (t Totals) plus(other Totals) Totals {
	return Totals{t.Calls + other.Calls, t.InputTokens + other.InputTokens, t.OutputTokens + other.OutputTokens}
}

// Count is the totals of one key.
type Count struct {
	Key
	Totals
}

// Store keeps counts.
type Store interface {
	// AddCallCounts adds to the counts of the profiles that still exist.
	AddCallCounts(ctx context.Context, counts []Count) error
	CallCounts(ctx context.Context, profile string, since time.Time) ([]Count, error)
	DeleteCallCounts(ctx context.Context, before time.Time) error
}

// Recorder sums calls in memory and stores the sums every few seconds, off any decision's time.
type Recorder struct {
	store Store
	// flushing makes a report wait for counts that are on their way to the store.
	flushing sync.Mutex
	mu       sync.Mutex
	pending  map[Key]Totals
}

// NewRecorder returns a Recorder. Run stores what it counts.
func NewRecorder(store Store) *Recorder {
	return &Recorder{store: store, pending: map[Key]Totals{}}
}

// Observe counts one call.
func (r *Recorder) Observe(call endpoint.Observation) {
	key := Key{Profile: call.Profile, Hour: call.At.UTC().Truncate(time.Hour), Outcome: call.Failure}
	switch {
	case call.Cached:
		key.Outcome = Cached
	case call.Failure == "":
		key.Outcome, key.ModelVersion, key.Bucket = Answered, call.ModelVersion, bucketOf(call.Latency)
	}
	r.add(Count{key, Totals{1, call.Usage.InputTokens, call.Usage.OutputTokens}})
}

func (r *Recorder) add(counts ...Count) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, count := range counts {
		if sum, known := r.pending[count.Key]; known || len(r.pending) < mostPending {
			r.pending[count.Key] = sum.plus(count.Totals)
		}
	}
}

// Run stores counts until ctx ends, and then those that are left.
func (r *Recorder) Run(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-time.After(flushEvery):
		case <-ctx.Done():
		}
		if err := r.flush(ctx); err != nil {
			slog.WarnContext(ctx, "call statistics not stored", "error", err)
		}
	}
}

func (r *Recorder) flush(ctx context.Context) error {
	r.flushing.Lock()
	defer r.flushing.Unlock()
	r.mu.Lock()
	counts := make([]Count, 0, len(r.pending))
	for key, totals := range r.pending {
		counts = append(counts, Count{key, totals})
	}
	clear(r.pending)
	r.mu.Unlock()
	if len(counts) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushEvery)
	defer cancel()
	err := r.store.AddCallCounts(ctx, counts)
	if err != nil {
		r.add(counts...)
	}
	return err
}

// Report sums up a profile's calls in n slots of whole hours, starting at since.
func (r *Recorder) Report(ctx context.Context, profile string, since time.Time, slot time.Duration, n int) (Report, error) {
	if err := r.flush(ctx); err != nil {
		return Report{}, err
	}
	counts, err := r.store.CallCounts(ctx, profile, since)
	return newReport(counts, since, slot, n), err
}

// Prune deletes the counts that are older than Retention.
func (r *Recorder) Prune(ctx context.Context) error {
	return r.store.DeleteCallCounts(ctx, time.Now().Add(-Retention))
}
