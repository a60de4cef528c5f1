package store

import (
	"context"
	"time"

	"github.com/google/uuid"

	"usher/engine/decision/idempotency"
)

// ClaimKey implements idempotency.Store. An empty entry means that another request is claiming the key just now.
func (s *Store) ClaimKey(ctx context.Context, id, fingerprint []byte, roomKey int64) (entry idempotency.Entry, err error) {
	const logged = `EXISTS (SELECT FROM decisions d WHERE d.room_key = k.room_key AND d.id = k.decision_id)`
	err = s.db.GetContext(ctx, &entry, `
		WITH claimed AS (
			INSERT INTO idempotency_keys AS k (id, fingerprint, room_key, leased_until) VALUES ($1, $2, $3, now() + make_interval(secs => $4))
			ON CONFLICT (id) DO UPDATE SET leased_until = excluded.leased_until
			WHERE k.reply IS NULL AND k.leased_until < now() AND k.fingerprint = excluded.fingerprint AND NOT `+logged+`
			RETURNING fingerprint
		)
		SELECT true AS claimed, fingerprint, NULL::bytea AS reply, NULL::uuid AS logged FROM claimed
		UNION ALL
		SELECT false, fingerprint, reply, CASE WHEN leased_until < now() AND `+logged+` THEN decision_id END
		FROM idempotency_keys k WHERE id = $1 AND NOT EXISTS (SELECT FROM claimed)`,
		id, fingerprint, roomKey, idempotency.Lease.Seconds())
	return entry, failedOr("claim an idempotency key", err, nil)
}

// LeaseKey implements idempotency.Store.
func (s *Store) LeaseKey(ctx context.Context, id []byte, lease time.Duration) error {
	return s.changeKeys(ctx, `UPDATE idempotency_keys SET leased_until = now() + make_interval(secs => $2) WHERE id = $1`, id, lease.Seconds())
}

// NoteKeyDecision implements idempotency.Store.
func (s *Store) NoteKeyDecision(ctx context.Context, id []byte, decision uuid.UUID) error {
	return s.changeKeys(ctx, `UPDATE idempotency_keys SET decision_id = $2 WHERE id = $1`, id, decision)
}

// SaveKeyReply implements idempotency.Store.
func (s *Store) SaveKeyReply(ctx context.Context, id, reply []byte) error {
	return s.changeKeys(ctx, `UPDATE idempotency_keys SET reply = $2 WHERE id = $1`, id, reply)
}

// DeleteKey implements idempotency.Store.
func (s *Store) DeleteKey(ctx context.Context, id []byte) error {
	return s.changeKeys(ctx, `DELETE FROM idempotency_keys WHERE id = $1`, id)
}

// ExpireKeys forgets the idempotency keys that have had their lifetime.
func (s *Store) ExpireKeys(ctx context.Context) error {
	return s.changeKeys(ctx, `DELETE FROM idempotency_keys WHERE created_at < now() - make_interval(secs => $1)`, idempotency.Lifetime.Seconds())
}

func (s *Store) changeKeys(ctx context.Context, query string, args ...any) error {
	_, err := s.db.ExecContext(ctx, query, args...)
	return failed("change idempotency keys", err)
}
