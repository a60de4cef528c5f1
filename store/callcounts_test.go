package store_test

import (
	"errors"
	"testing"
	"time"

	"usher/engine/systemone/callstats"
	"usher/engine/systemone/endpoint"
	"usher/store/storetest"
)

func TestCallCountsAddUpAndGoWithTheirProfile(t *testing.T) {
	s, ctx, hour := storetest.Open(t), t.Context(), time.Now().Truncate(time.Hour)
	count := func(profile string, at time.Time) callstats.Count {
		return callstats.Count{Key: callstats.Key{Profile: profile, Hour: at, Outcome: callstats.Answered}, Totals: callstats.Totals{Calls: 2, InputTokens: 5}}
	}
	counts := []callstats.Count{count("local", hour), count("local", hour.Add(-time.Hour)), count("deleted", hour)}
	err := errors.Join(s.SaveProfile(ctx, endpoint.Profile{Name: "local"}), s.AddCallCounts(ctx, counts), s.AddCallCounts(ctx, counts), s.DeleteCallCounts(ctx, hour))
	if err != nil {
		t.Fatal(err)
	}
	if kept, err := s.CallCounts(ctx, "local", time.Time{}); len(kept) != 1 || kept[0].Totals != (callstats.Totals{Calls: 4, InputTokens: 10}) {
		t.Errorf("kept %+v, %v", kept, err)
	}
	if err := s.DeleteProfile(ctx, "local"); err != nil {
		t.Fatal(err)
	}
	if kept, err := s.CallCounts(ctx, "local", time.Time{}); len(kept) > 0 || err != nil {
		t.Errorf("kept %+v, %v", kept, err)
	}
}
