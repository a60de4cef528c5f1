package store

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/lib/pq"

	"usher/engine/decision"
)

// The rows that a decision can have in the log.
const (
	seqDecision = 0
	seqScore    = 1
	// seqChallenge rows are left out of the log's filters and counts.
	seqChallenge = 2
)

// facet is a row of decision_facets.
type facet struct {
	RoomKey      int64            `db:"room_key"`
	Seq          int              `db:"seq"`
	Kind         string           `db:"kind"`
	Mode         decision.Mode    `db:"mode"`
	Verdict      decision.Verdict `db:"verdict"`
	Would        decision.Verdict `db:"would"`
	Model        string           `db:"model"`
	ModelVersion string           `db:"model_version"`
}

func facetOf(r *decision.Record, seq int) facet {
	f := facet{RoomKey: r.RoomKey, Seq: seq, Kind: r.Kind, Mode: r.Mode, Verdict: r.Verdict, Would: r.Would()}
	if r.Score != nil {
		if step, _, ok := r.Score.Source(); ok {
			f.Model, f.ModelVersion = step.Model, step.ModelVersion
		}
	}
	return f
}

// saveFacet returns the facet's ID. That is a hash, so replicas agree on it without asking.
func (s *Store) saveFacet(ctx context.Context, f facet) (int64, error) {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %d %q %q %q %q %q %q", f.RoomKey, f.Seq, f.Kind, f.Mode, f.Verdict, f.Would, f.Model, f.ModelVersion))
	id := int64(binary.BigEndian.Uint64(sum[:]) >> 1)
	_, err := s.db.ExecContext(ctx, `
		INSERT INTO decision_facets (facet, room_key, seq, kind, mode, verdict, would, model, model_version)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING`,
		id, f.RoomKey, f.Seq, f.Kind, f.Mode, f.Verdict, f.Would, f.Model, f.ModelVersion)
	return id, failed("save facet", err)
}

// facetsFor finds the facets that a filter selects, so that each decision has at most one row among them.
// Only a score knows its model and what enforce would do, so only those filters look at late rows.
func (s *Store) facetsFor(ctx context.Context, roomKey int64, f decision.Filter) (pq.Int64Array, error) {
	facets := pq.Int64Array{}
	err := s.db.SelectContext(ctx, &facets, `
		SELECT facet FROM decision_facets
		WHERE room_key = $1 AND $2 IN ('', kind) AND $3 IN ('', mode) AND $4 IN ('', verdict)
		  AND $5 IN ('', model, model_version) AND (would <> '' OR NOT $6)
		  AND (seq = 0 OR seq = 1 AND ($5 <> '' OR $6))`,
		roomKey, f.Kind, f.Mode, f.Verdict, f.Model, f.Differs)
	return facets, failed("read facets", err)
}
