package store

import (
	"context"
	"time"

	"usher/engine/decision"
)

// partitionSpan keeps a year of the log in few enough tables to plan a query quickly.
// Truncating a time by it gives a Monday at midnight UTC.
const partitionSpan = 7 * 24 * time.Hour

func (s *Store) ensurePartition(ctx context.Context, start time.Time) error {
	_, err := s.db.ExecContext(ctx, `SELECT ensure_decision_partition($1, $2, $3)`,
		"decisions_"+start.Format("20060102"), decision.FirstIDAt(start), decision.FirstIDAt(start.Add(partitionSpan)))
	return failed("create a partition of the log", err)
}
