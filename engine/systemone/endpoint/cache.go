package endpoint

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"time"

	"usher/engine/support/crash"
	"usher/engine/systemone"
	"usher/engine/systemone/provider"
)

const (
	cacheLifetime = 15 * time.Second
	cacheBytes    = 8 << 20
)

// callKey is a digest of everything that an answer depends on, so the cache holds no state text.
type callKey [sha256.Size]byte

// weigh estimates the bytes that a step keeps alive.
func weigh(step Step) uint32 {
	bytes := 256
	for _, answer := range step.Answers {
		bytes += 128 + len(answer.Question)
		for _, p := range answer.Probabilities {
			bytes += 24 + len(p.Option)
		}
		for _, level := range answer.Legend {
			bytes += 24 + len(level)
		}
	}
	return uint32(min(bytes, cacheBytes)) //nolint:gosec // It is positive and bounded.
}

// digest hashes values with their lengths, so that no two sequences run together.
type digest []byte

func (d *digest) count(n int) { *d = binary.AppendVarint(*d, int64(n)) }

func (d *digest) text(values ...string) {
	for _, value := range values {
		d.count(len(value))
		*d = append(*d, value...)
	}
}

func (d *digest) blob(value []byte) {
	sum := sha256.Sum256(value)
	*d = append(*d, sum[:]...)
}

func keyOf(l *link, call Call) callKey {
	d := make(digest, 0, 2048)
	d.text(l.id, call.Room, call.Pack)
	d.blob(call.Request.State)
	d.count(len(call.Optional))
	d.text(call.Optional...)
	d.count(len(call.Request.Questions))
	for _, q := range call.Request.Questions {
		d.text(q.Name, string(q.Type))
		d.blob(q.Instructions)
		d.count(len(q.Options))
		for _, option := range q.Options {
			d.text(option.Name)
			d.blob(option.Description)
		}
	}
	d.count(len(call.Request.Images))
	for _, media := range call.Request.Media() {
		d.text(media.ContentType, media.Ref)
		d.blob(media.Data)
	}
	return sha256.Sum256(d)
}

// askOnce answers from the cache, joins an identical call under way, or makes the call.
func (p *Pool) askOnce(ctx context.Context, l *link, call Call) Step {
	if ctx.Err() != nil {
		return newStep(l.profile, provider.Result{Failure: provider.Interrupted(ctx)})
	}
	if len(call.Request.Questions) == 0 {
		return newStep(l.profile, provider.Result{Failure: systemone.Fail(systemone.Unsupported, "There is no question to ask. Add one to the pack or the request.")})
	}
	key := keyOf(l, call)
	if step, found := p.cache.GetIfPresent(key); found {
		step.Cached = true
		return step
	}
	made := false
	// An awaited call must not inherit a background call's place in the queue, nor another cap.
	flight := p.flights.DoChan(fmt.Sprint(string(key[:]), call.Background, call.Cap), func() (any, error) {
		made = true
		var step Step
		// A flight raises a panic again where nobody can catch it.
		err := crash.Caught(func() error {
			if step = newStep(l.profile, l.call(call)); step.Failure == nil {
				p.cache.Set(key, step)
			}
			return nil
		})()
		return step, err
	})
	select {
	case landed := <-flight:
		crash.Resume(landed.Err)
		step, _ := landed.Val.(Step)
		step.Cached = !made && step.Failure == nil
		return step
	case <-ctx.Done():
		return newStep(l.profile, provider.Result{Failure: provider.Interrupted(ctx)})
	}
}
