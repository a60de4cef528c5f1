package store

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"
	"github.com/lib/pq"

	"usher/engine/decision"
	"usher/engine/fault"
)

// Decision returns one record of a room.
func (s *Store) Decision(ctx context.Context, roomKey int64, id uuid.UUID) (*decision.Record, error) {
	records, err := s.DecisionsByID(ctx, roomKey, []uuid.UUID{id})
	if err != nil {
		return nil, err
	}
	if len(records) == 0 {
		return nil, fault.NotFound("decision", id.String())
	}
	return records[0], nil
}

// Decisions returns a page of a room's log, newest first, with the cursor of the next page, if there is one.
func (s *Store) Decisions(ctx context.Context, roomKey int64, f decision.Filter) (records []*decision.Record, next string, err error) {
	ids, err := s.DecisionIDs(ctx, roomKey, f, f.Limit+1)
	if err != nil {
		return nil, "", err
	}
	if len(ids) > f.Limit {
		ids, next = ids[:f.Limit], ids[f.Limit-1].String()
	}
	records, err = s.DecisionsByID(ctx, roomKey, ids)
	return records, next, err
}

// idRange turns a filter's times and cursors into bounds on IDs, both exclusive.
func idRange(f decision.Filter) (after, before uuid.UUID) {
	after, before = f.After, uuid.Max
	if !f.Since.IsZero() {
		after = slices.MaxFunc([]uuid.UUID{after, decision.FirstIDAt(f.Since)}, compareIDs)
	}
	if !f.Until.IsZero() {
		before = decision.FirstIDAt(f.Until)
	}
	if f.Cursor != uuid.Nil {
		before = slices.MinFunc([]uuid.UUID{before, f.Cursor}, compareIDs)
	}
	return after, before
}

func compareIDs(a, b uuid.UUID) int { return bytes.Compare(a[:], b[:]) }

// DecisionIDs finds the newest decisions that a filter selects. Each way in follows
// an index in order, so the work depends on limit and not on the size of the log.
func (s *Store) DecisionIDs(ctx context.Context, roomKey int64, f decision.Filter, limit int) (ids []uuid.UUID, err error) {
	after, before := idRange(f)
	byFacet := f.Kind != "" || f.Mode != "" || f.Verdict != "" || f.Model != "" || f.Differs
	var facets pq.Int64Array
	if byFacet || f.Outcome != "" || f.Session != "" {
		if facets, err = s.facetsFor(ctx, roomKey, f); err != nil || len(facets) == 0 {
			return nil, err
		}
	}
	switch {
	case f.Outcome != "" || f.Session != "":
		// A late row carries no session, so the other filters are tested decision by decision.
		source, value := `decision_outcomes, LATERAL (SELECT decision_id AS id) d WHERE outcome = $6`, f.Outcome
		if f.Session != "" {
			source, value = `decisions d WHERE session_id = $6`, f.Session
		}
		err = s.db.SelectContext(ctx, &ids, `
			SELECT d.id FROM `+source+` AND room_key = $1 AND d.id > $2 AND d.id < $3
			  AND (SELECT bool_or(facet = ANY($5)) FROM decisions WHERE room_key = $1 AND id = d.id)
			  AND ($7 = '' OR $7 = (SELECT outcome FROM decision_outcomes WHERE decision_id = d.id))
			ORDER BY d.id DESC LIMIT $4`, roomKey, after, before, limit, facets, value, f.Outcome)
	case byFacet:
		err = s.db.SelectContext(ctx, &ids, `
			SELECT newest.id FROM unnest($1::bigint[]) AS wanted (facet), LATERAL (
				SELECT id FROM decisions WHERE facet = wanted.facet AND id > $2 AND id < $3 ORDER BY id DESC LIMIT $4
			) newest ORDER BY id DESC LIMIT $4`, facets, after, before, limit)
	default:
		err = s.db.SelectContext(ctx, &ids, `
			SELECT id FROM decisions WHERE room_key = $1 AND id > $2 AND id < $3 AND seq = 0 ORDER BY id DESC LIMIT $4`,
			roomKey, after, before, limit)
	}
	return ids, failed("search the log", err)
}

// DecisionsByID returns those of the IDs that are in a room's log, newest first,
// each with its late score and a person's outcome.
func (s *Store) DecisionsByID(ctx context.Context, roomKey int64, ids []uuid.UUID) ([]*decision.Record, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	var rows []struct {
		ID                 uuid.UUID
		Seq                int
		Body               []byte
		Outcome, DecidedBy string
		DecidedAt          *time.Time
	}
	err := s.db.SelectContext(ctx, &rows, `
		SELECT id, seq, body, coalesce(outcome, '') AS outcome, coalesce(decided_by, '') AS decidedby, decided_at AS decidedat
		FROM decisions d LEFT JOIN decision_outcomes ON decision_id = id
		WHERE d.room_key = $1 AND id = ANY($2) AND id BETWEEN $3 AND $4 AND seq <= 1 ORDER BY id DESC, seq`,
		roomKey, pq.Array(ids), slices.MinFunc(ids, compareIDs), slices.MaxFunc(ids, compareIDs))
	if err != nil {
		return nil, fmt.Errorf("read the log: %w", err)
	}
	records := make([]*decision.Record, 0, len(ids))
	for _, row := range rows {
		switch last := len(records) - 1; {
		case row.Seq == seqDecision:
			record := &decision.Record{ID: row.ID, RoomKey: roomKey}
			if row.DecidedAt != nil {
				record.Human = &decision.Human{Outcome: row.Outcome, By: row.DecidedBy, At: row.DecidedAt.UTC()}
			}
			records, err = append(records, record), json.Unmarshal(row.Body, record)
		case last >= 0 && records[last].ID == row.ID:
			err = json.Unmarshal(row.Body, &records[last].Score)
		}
		if err != nil {
			return nil, fmt.Errorf("read decision %s: %w", row.ID, err)
		}
	}
	return records, nil
}
