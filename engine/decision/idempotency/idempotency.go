// Package idempotency answers a retried request with the reply that it got the first time.
//
// A reply can hold text derived from the input, which must not be readable from the
// database. So it is sealed under a key that only the same request can produce again.
package idempotency

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"time"

	"github.com/google/uuid"

	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/support/timely"
)

const (
	// Lifetime is how long a key is remembered.
	Lifetime = time.Hour
	// Lease is how long a claim outlives a server that stopped renewing it.
	Lease        = 5 * time.Second
	storeTimeout = time.Second
	lookAgain    = 25 * time.Millisecond
)

// Entry is what the store knows of a key.
type Entry struct {
	// Claimed says that the caller now holds the key, and must make the reply.
	Claimed     bool
	Fingerprint []byte
	// Reply is sealed, and nil until there is one.
	Reply []byte
	// Logged is a decision that an earlier holder recorded without storing its reply.
	Logged uuid.NullUUID
}

// Store keeps the keys.
type Store interface {
	// ClaimKey takes a key that is new, or whose lease ran out with no reply.
	ClaimKey(ctx context.Context, id, fingerprint []byte, roomKey int64) (Entry, error)
	// LeaseKey makes the claim last so much longer.
	LeaseKey(ctx context.Context, id []byte, lease time.Duration) error
	NoteKeyDecision(ctx context.Context, id []byte, decision uuid.UUID) error
	SaveKeyReply(ctx context.Context, id, reply []byte) error
	DeleteKey(ctx context.Context, id []byte) error
}

// Keys is safe for concurrent use.
type Keys struct {
	Store  Store
	Secret []byte
}

// Request is a request that carries a key. A key belongs to one requester in one room.
type Request struct {
	RoomKey              int64
	Requester, Key, Path string
	Body                 []byte
}

type claimKey struct{}

// claim follows the decisions that are made under a key.
type claim struct {
	id                 []byte
	decided, uncertain bool
}

// Once returns the reply that is stored for the request, or else runs work and stores its reply.
// If the database does not answer, work still runs: its static rules need none, and it can allow nothing.
func (k *Keys) Once(ctx context.Context, r Request, work func(context.Context) ([]byte, error)) (reply []byte, replayed bool, err error) {
	id := digest(k.Secret, fmt.Appendf(nil, "idempotency %d %q %q", r.RoomKey, r.Requester, r.Key))
	sealKey := digest(k.Secret, id, fmt.Appendf(nil, "%q", r.Path), r.Body)
	fingerprint := digest(sealKey)
	for {
		entry, err := timely.Get(ctx, storeTimeout, func(ctx context.Context) (Entry, error) {
			return k.Store.ClaimKey(ctx, id, fingerprint, r.RoomKey)
		})
		switch {
		case ctx.Err() != nil:
			return nil, false, ctx.Err()
		case err != nil:
			slog.WarnContext(ctx, "idempotency key not claimed", "error", err)
			reply, err = work(ctx)
			return reply, false, err
		case entry.Fingerprint != nil && !hmac.Equal(entry.Fingerprint, fingerprint):
			return nil, false, fault.New(fault.ClassConflict, "idempotency_key_reused", "This Idempotency-Key came with another request before. Use a new key for each request.")
		case entry.Reply != nil:
			reply, err = sealer(sealKey).Open(nil, nil, entry.Reply, nil)
			return reply, true, err
		case entry.Logged.Valid:
			return nil, false, fault.New(fault.ClassConflict, "reply_lost",
				"This request was decided as %s, but its reply was lost. Fetch that decision from the log, or ask again with a new Idempotency-Key.", entry.Logged.UUID)
		case entry.Claimed:
			// The work goes on if the caller hangs up, so that the retry finds its reply.
			reply, err = k.hold(context.WithoutCancel(ctx), &claim{id: id}, sealKey, work)
			return reply, false, err
		}
		time.Sleep(lookAgain)
	}
}

func (k *Keys) hold(ctx context.Context, c *claim, sealKey []byte, work func(context.Context) ([]byte, error)) ([]byte, error) {
	working, done := context.WithCancel(context.WithValue(ctx, claimKey{}, c))
	defer done()
	go k.renew(working, c.id)
	reply, err := work(working)
	done()
	k.try(ctx, func(ctx context.Context) error {
		switch {
		case c.uncertain:
			// The record may yet commit. A retry looks for it, and decides afresh if it is not there.
			return k.Store.LeaseKey(ctx, c.id, 0)
		case err == nil:
			return k.Store.SaveKeyReply(ctx, c.id, sealer(sealKey).Seal(nil, nil, reply, nil))
		}
		// A failure does not spend the key, even one that was recorded, as the System One route's are.
		return k.Store.DeleteKey(ctx, c.id)
	})
	return reply, err
}

func (k *Keys) renew(ctx context.Context, id []byte) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(Lease / 3):
			k.try(ctx, func(ctx context.Context) error { return k.Store.LeaseKey(ctx, id, Lease) })
		}
	}
}

// BeforeRecord ties the key to its decision, so that a crash before the reply is stored cannot lead to a second.
func (k *Keys) BeforeRecord(ctx context.Context, draft *kind.Draft) {
	if c, ok := ctx.Value(claimKey{}).(*claim); ok && !c.decided {
		c.decided = true
		id := draft.Record.ID
		k.try(ctx, func(ctx context.Context) error { return k.Store.NoteKeyDecision(ctx, c.id, id) })
	}
}

// AfterRecord keeps a reply that says "not recorded" from being replayed.
func (k *Keys) AfterRecord(ctx context.Context, draft *kind.Draft) {
	if c, ok := ctx.Value(claimKey{}).(*claim); ok && !draft.Recorded {
		c.uncertain = true
	}
}

func (k *Keys) try(ctx context.Context, change func(context.Context) error) {
	if err := timely.Do(ctx, storeTimeout, change); err != nil && ctx.Err() == nil {
		slog.WarnContext(ctx, "idempotency key not updated", "error", err)
	}
}

func digest(key []byte, parts ...[]byte) []byte {
	mac := hmac.New(sha256.New, key)
	for _, part := range parts {
		mac.Write(part)
	}
	return mac.Sum(nil)
}

// sealer cannot fail with a key of 32 bytes.
func sealer(key []byte) cipher.AEAD {
	block, _ := aes.NewCipher(key)
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return aead
}
