package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/lib/pq"

	"usher/engine/decision"
)

// insertLog is one round trip and one commit. Bodies travel as lines of one text,
// which costs neither side the escaping of an array; JSON has no raw line breaks.
const insertLog = `
	WITH logged AS (
		INSERT INTO decisions (id, room_key, facet, seq, session_id, body)
		SELECT id, room_key, facet, seq, nullif(session_id, ''), body::json
		FROM unnest($1::uuid[], $2::bigint[], $3::bigint[], $4::smallint[], $5::text[], string_to_array($6, E'\n'))
		     AS batch (id, room_key, facet, seq, session_id, body)
	)
	INSERT INTO decision_counts AS counts (facet, hour, count)
	SELECT facet, to_timestamp(hour), count FROM unnest($7::bigint[], $8::bigint[], $9::bigint[]) AS batch (facet, hour, count)
	ON CONFLICT (facet, hour) DO UPDATE SET count = counts.count + excluded.count`

// maxKnownFacets bounds the cache. Forgetting a facet costs one harmless insert.
const maxKnownFacets = 100_000

type logRow struct {
	id      uuid.UUID
	facet   facet
	session string
	body    []byte
}

// inserter writes batches for one goroutine, and remembers which facets and partitions exist.
type inserter struct {
	store      *Store
	statement  *sql.Stmt
	facets     map[facet]int64
	partitions map[time.Time]bool
}

type facetHour struct{ facet, hour int64 }

func (in *inserter) insert(batch []*submission) error {
	// The statement's own timeout bounds this. A context that can end would cost the driver a goroutine a call.
	ctx := context.Background()
	var (
		ids, sessions       pq.StringArray
		rooms, facets, seqs pq.Int64Array
		bodies              []byte
		counts              = map[facetHour]int64{}
	)
	for _, s := range batch {
		for _, row := range s.rows {
			created := decision.CreatedAt(row.id)
			facetID, err := in.prepareFor(ctx, row.facet, created)
			if err != nil {
				return err
			}
			ids, sessions = append(ids, row.id.String()), append(sessions, row.session)
			rooms, facets, seqs = append(rooms, row.facet.RoomKey), append(facets, facetID), append(seqs, int64(row.facet.Seq))
			bodies = append(append(bodies, row.body...), '\n')
			counts[facetHour{facetID, created.Truncate(time.Hour).Unix()}]++
		}
	}
	// Replicas update counts in one order, so that they cannot deadlock.
	var counted, hours, totals pq.Int64Array
	for _, key := range slices.SortedFunc(maps.Keys(counts), func(a, b facetHour) int {
		return cmp.Or(cmp.Compare(a.facet, b.facet), cmp.Compare(a.hour, b.hour))
	}) {
		counted, hours, totals = append(counted, key.facet), append(hours, key.hour), append(totals, counts[key])
	}
	if _, err := in.statement.ExecContext(ctx, ids, rooms, facets, seqs, sessions, string(bodies[:len(bodies)-1]), counted, hours, totals); err != nil {
		// Retention may have dropped what is remembered here.
		clear(in.partitions)
		return fmt.Errorf("append to the log: %w", err)
	}
	return nil
}

// prepareFor makes sure of all that a row needs, and returns its facet's ID.
func (in *inserter) prepareFor(ctx context.Context, f facet, created time.Time) (id int64, err error) {
	if in.statement == nil {
		if in.statement, err = in.store.db.PrepareContext(ctx, insertLog); err != nil {
			return 0, fmt.Errorf("prepare to append to the log: %w", err)
		}
	}
	if start := created.Truncate(partitionSpan); !in.partitions[start] {
		if err := in.store.ensurePartition(ctx, start); err != nil {
			return 0, err
		}
		in.partitions[start] = true
	}
	if id, known := in.facets[f]; known {
		return id, nil
	}
	if id, err = in.store.saveFacet(ctx, f); err != nil {
		return 0, err
	}
	if len(in.facets) >= maxKnownFacets {
		clear(in.facets)
	}
	in.facets[f] = id
	return id, nil
}

func (in *inserter) close() {
	if in.statement != nil {
		_ = in.statement.Close()
	}
}
