package store

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"github.com/lib/pq"

	"usher/engine/calibrate/label"
	"usher/engine/calibrate/review"
)

// ReviewState implements review.Store, for decisions of one kind.
func (s *Store) ReviewState(ctx context.Context, roomKey int64, kind string, ids []uuid.UUID) (map[uuid.UUID]review.State, error) {
	var rows []struct {
		ID       uuid.UUID
		Source   label.Source
		HasInput bool
		Repeats  document[[]label.Source]
	}
	err := s.db.SelectContext(ctx, &rows, `
		WITH labelled AS (
			SELECT md5(request::text) AS input, json_agg(DISTINCT source) AS sources
			FROM labels JOIN kept_inputs USING (room_key, decision_id) WHERE room_key = $1 AND kind = $2 GROUP BY 1
		)
		SELECT id, coalesce(source, '') AS source, request IS NOT NULL AS hasinput, coalesce(sources, '[]') AS repeats
		FROM unnest($3::uuid[]) AS id
		LEFT JOIN labels ON labels.decision_id = id
		LEFT JOIN kept_inputs kept ON kept.room_key = $1 AND kept.decision_id = id
		LEFT JOIN labelled ON input = md5(request::text)`, roomKey, kind, pq.Array(ids))
	if err != nil {
		return nil, fmt.Errorf("read what has been reviewed: %w", err)
	}
	states := make(map[uuid.UUID]review.State, len(rows))
	for _, row := range rows {
		states[row.ID] = review.State{Source: row.Source, HasInput: row.HasInput, Repeats: row.Repeats.V}
	}
	return states, nil
}

// ReviewProgress counts a kind's labels.
func (s *Store) ReviewProgress(ctx context.Context, roomKey int64, kind string) (progress review.Progress, err error) {
	err = s.db.GetContext(ctx, &progress, `
		SELECT count(*) FILTER (WHERE source = $3) AS random, count(*) FILTER (WHERE source = $3 AND verdict = '') AS unsettled,
		       count(*) FILTER (WHERE source = $4) AS uncertain, count(*) FILTER (WHERE source NOT IN ($3, $4)) AS other
		FROM labels WHERE room_key = $1 AND kind = $2`, roomKey, kind, label.FromRandomReview, label.FromUncertainReview)
	return progress, failed("count labels", err)
}
