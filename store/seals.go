package store

import (
	"context"
	"fmt"
	"time"

	"usher/engine/decision"
	"usher/engine/decision/audit"
)

// logSpan is the rows with IDs from $1 up to $2. The log's key begins with the room, so it goes room by room;
// deleted rooms are known by their facets. OFFSET keeps the planner from scanning a whole partition instead.
const logSpan = `
	(SELECT room_key AS key FROM decision_facets UNION SELECT key FROM rooms) AS every_room,
	LATERAL (SELECT * FROM decisions WHERE room_key = every_room.key AND id >= $1 AND id < $2 OFFSET 0) AS span`

// CountLogRows implements audit.Store.
func (s *Store) CountLogRows(ctx context.Context, since, until time.Time, limit int) (rows int, err error) {
	err = s.db.GetContext(ctx, &rows, `SELECT count(*) FROM (SELECT FROM `+logSpan+` LIMIT $3) AS counted`,
		decision.FirstIDAt(since), decision.FirstIDAt(until), limit)
	return rows, failed("count rows of the log", err)
}

// LogEntries implements audit.Store. Existing seals depend on exactly what is hashed here.
func (s *Store) LogEntries(ctx context.Context, since, until time.Time) (entries []byte, err error) {
	err = s.db.GetContext(ctx, &entries, `
		SELECT string_agg(entry, ''::bytea ORDER BY entry) FROM (
			SELECT uuid_send(id) || int2send(seq) || substr(sha256(
				int8send(room_key) || int8send(facet) || convert_to(quote_nullable(session_id) || body::text, 'UTF8')), 1, 14) AS entry
			FROM `+logSpan+`
		) AS entries`, decision.FirstIDAt(since), decision.FirstIDAt(until))
	return entries, failed("digest rows of the log", err)
}

// LastSeal implements audit.Store.
func (s *Store) LastSeal(ctx context.Context) (seal audit.Seal, err error) {
	err = s.db.GetContext(ctx, &seal, `SELECT * FROM audit_seals ORDER BY number DESC LIMIT 1`)
	return seal, failedOr("read the last seal", err, nil)
}

// SealsAfter implements audit.Store.
func (s *Store) SealsAfter(ctx context.Context, number int64, bytes int) (seals []audit.Seal, err error) {
	err = s.db.SelectContext(ctx, &seals, `
		SELECT number, since, until, kept_from, entries, previous, mac FROM (
			SELECT *, sum(length(entries)) OVER (ORDER BY number) - length(entries) AS bytes_before
			FROM audit_seals WHERE number > $1 ORDER BY number LIMIT 1000
		) AS next WHERE bytes_before <= $2 ORDER BY number`, number, bytes)
	return seals, failed("read seals", err)
}

// AddSeal implements audit.Store. Of two replicas that extend the chain at once, one fails.
func (s *Store) AddSeal(ctx context.Context, seal audit.Seal) error {
	_, err := s.db.NamedExecContext(ctx, `
		INSERT INTO audit_seals (number, since, until, kept_from, entries, previous, mac)
		VALUES (:number, :since, :until, :kept_from, coalesce(:entries, bytea ''), coalesce(:previous, bytea ''), :mac)`, seal)
	if err != nil {
		return fmt.Errorf("add seal %d: %w", seal.Number, err)
	}
	return nil
}
