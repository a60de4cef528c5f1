package store

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/lib/pq"

	"usher/engine/decision"
)

const (
	// settleTime is how long after its end an hour can still gain a late score.
	settleTime = 5 * time.Minute
	// With fewer rooms than this, summing every hour afresh costs next to nothing.
	manyRooms      = 20
	maxSettledSums = 32
	countsInHours  = `decision_facets JOIN decision_counts USING (facet) WHERE room_key = ANY($1) AND hour >= $2 AND hour < $3`
)

// settledSums remembers sums over hours that can no longer change.
type settledSums struct {
	mu     sync.Mutex
	byHash map[[sha256.Size]byte]any
}

// sumCounts runs a query over countsInHours, whose rows the caller adds up. For many rooms it
// reads only the latest hour or two, and takes the hours before from memory.
func sumCounts[T any](ctx context.Context, s *Store, query string, roomKeys []int64, since time.Time, more ...any) ([]T, error) {
	read := func(from, to time.Time) (rows []T, err error) {
		if err := s.db.SelectContext(ctx, &rows, query, append([]any{pq.Int64Array(roomKeys), from, to}, more...)...); err != nil {
			return nil, fmt.Errorf("count decisions: %w", err)
		}
		return rows, nil
	}
	settled, end := time.Now().Add(-settleTime).Truncate(time.Hour), time.Now().Add(24*time.Hour)
	if len(roomKeys) < manyRooms || !since.Before(settled) {
		return read(since, end)
	}
	hash := sha256.Sum256(fmt.Append(nil, query, roomKeys, since.Unix(), settled.Unix(), more))
	s.sums.mu.Lock()
	earlier, known := s.sums.byHash[hash].([]T)
	s.sums.mu.Unlock()
	if !known {
		var err error
		if earlier, err = read(since, settled); err != nil {
			return nil, err
		}
		s.sums.remember(hash, earlier)
	}
	latest, err := read(settled, end)
	return slices.Concat(earlier, latest), err
}

func (s *settledSums) remember(hash [sha256.Size]byte, rows any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byHash == nil || len(s.byHash) >= maxSettledSums {
		s.byHash = map[[sha256.Size]byte]any{}
	}
	s.byHash[hash] = rows
}

// DecisionCounts counts the decisions of some rooms since a time, in periods that start there. One sort
// of decision may have two counts in a period. Counts are kept by the hour, so since and period are whole hours.
func (s *Store) DecisionCounts(ctx context.Context, roomKeys []int64, since time.Time, period time.Duration) ([]decision.Count, error) {
	return sumCounts[decision.Count](ctx, s, `
		SELECT date_bin(make_interval(secs => $4), hour, to_timestamp($5)) AS period,
		       kind, mode, verdict, would, model, model_version, seq > 0 AS late, sum(count) AS count
		FROM `+countsInHours+` AND seq <= 1 GROUP BY 1, 2, 3, 4, 5, 6, 7, 8 ORDER BY 1, 2, 3, 4`,
		roomKeys, since, period.Seconds(), since.Unix())
}

// DecisionTotals counts each room's decisions since a whole hour, by room key.
func (s *Store) DecisionTotals(ctx context.Context, roomKeys []int64, since time.Time) (map[int64]int64, error) {
	rows, err := sumCounts[struct{ Key, Total int64 }](ctx, s,
		`SELECT room_key AS key, sum(count) AS total FROM `+countsInHours+` AND seq = 0 GROUP BY 1`, roomKeys, since)
	totals := make(map[int64]int64, len(roomKeys))
	for _, row := range rows {
		totals[row.Key] += row.Total
	}
	return totals, err
}
