package store

import (
	"context"
	"time"

	"usher/engine/systemone/callstats"
)

// AddCallCounts adds to the counts of the profiles that still exist.
func (s *Store) AddCallCounts(ctx context.Context, counts []callstats.Count) error {
	// Replicas lock rows in one order, so that they cannot deadlock.
	_, err := s.db.ExecContext(ctx, `
		INSERT INTO profile_calls AS sum
		SELECT added.* FROM json_populate_recordset(NULL::profile_calls, $1) AS added JOIN profiles ON name = profile
		ORDER BY profile, hour, outcome, model_version, bucket
		ON CONFLICT (profile, hour, outcome, model_version, bucket) DO UPDATE SET
			calls = sum.calls + excluded.calls,
			input_tokens = sum.input_tokens + excluded.input_tokens,
			output_tokens = sum.output_tokens + excluded.output_tokens`, asDocument(counts))
	return failed("add call counts", err)
}

// CallCounts returns a profile's counts from an hour on.
func (s *Store) CallCounts(ctx context.Context, profile string, since time.Time) ([]callstats.Count, error) {
	var counts []callstats.Count
	err := s.db.SelectContext(ctx, &counts, `
		SELECT profile, hour, outcome, model_version, bucket, calls, input_tokens, output_tokens
		FROM profile_calls WHERE profile = $1 AND hour >= $2`, profile, since)
	return counts, failed("read call counts", err)
}

// DeleteCallCounts removes the counts of earlier hours.
func (s *Store) DeleteCallCounts(ctx context.Context, before time.Time) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM profile_calls WHERE hour < $1`, before)
	return failed("delete call counts", err)
}
