package store_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"usher/engine/decision"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
	"usher/store"
	"usher/store/storetest"
)

const loggedRoom = 7

func openLog(t *testing.T) (*store.Store, *store.LogWriter, string) {
	t.Helper()
	url := storetest.URL(t)
	db := storetest.OpenURL(t, url)
	log := db.NewLogWriter()
	t.Cleanup(log.Close)
	return db, log, url
}

func recordAt(at time.Time) *decision.Record {
	id, bound := uuid.Must(uuid.NewV7()), decision.FirstIDAt(at)
	copy(id[:6], bound[:])
	return &decision.Record{ID: id, RoomKey: loggedRoom, Kind: "gate", Mode: decision.Enforce, Verdict: decision.Allow, Reasons: []decision.Reason{}}
}

func scoreBy(model string, would decision.Verdict) *decision.Score {
	step := endpoint.Step{Profile: "p", Model: model, ModelVersion: model + "-1", Answers: systemone.Answers{systemone.NoulAnswer("q", 0.123456789)}}
	return &decision.Score{Checked: true, Would: would, Trails: []decision.Trail{{Steps: []endpoint.Step{step}}}}
}

func TestARefusedRecordDoesNotFailItsNeighbours(t *testing.T) {
	t.Parallel()
	db, log, _ := openLog(t)
	errs := make([]error, 200)
	var writers sync.WaitGroup
	for i := range errs {
		record := recordAt(time.Now())
		if i%50 == 25 {
			record.SessionID = "PostgreSQL refuses \x00"
		}
		writers.Go(func() { errs[i] = log.Append(t.Context(), record) })
	}
	writers.Wait()
	for i, err := range errs {
		if (err != nil) != (i%50 == 25) {
			t.Errorf("record %d: %v", i, err)
		}
	}
	records, _, err := db.Decisions(t.Context(), loggedRoom, decision.Filter{Limit: 200})
	totals, _ := db.DecisionTotals(t.Context(), []int64{loggedRoom}, time.Time{})
	if err != nil || len(records) != 196 || totals[loggedRoom] != 196 {
		t.Errorf("%d records, counted as %d: %v", len(records), totals[loggedRoom], err)
	}
}

func TestAppendKeepsItsDeadlineWhileTheLogIsLocked(t *testing.T) {
	t.Parallel()
	_, log, url := openLog(t)
	tx, err := storetest.Connect(t, url).Begin()
	if err != nil {
		t.Fatal(err)
	}
	defer tx.Rollback()
	if _, err := tx.Exec(`LOCK decisions`); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if err := log.Append(ctx, recordAt(time.Now())); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

// fillLog writes records of every sort across several partitions, and returns them newest first.
func fillLog(t *testing.T, log *store.LogWriter, url string, start time.Time) (records []*decision.Record) {
	t.Helper()
	direct := storetest.Connect(t, url)
	for i := range 60 {
		r, foreign := recordAt(start.Add(time.Duration(i)*12*time.Hour)), recordAt(start)
		foreign.RoomKey++
		r.Kind, r.Verdict = []string{"gate", "nlPolicy"}[i%2], []decision.Verdict{decision.Allow, decision.Ask, decision.Deny}[i%3]
		r.SessionID, r.Ref = fmt.Sprintf(`s"{,\%d`, i%4), "two\nlines"
		if i%5 < 2 {
			r.Mode = decision.Shadow
		} else {
			r.Score = scoreBy("clm", "")
		}
		err := log.Append(t.Context(), r, foreign)
		if i%5 == 0 {
			r.Score = scoreBy("jev", decision.Deny)
			err = errors.Join(err, log.AppendScores(t.Context(), r))
		}
		if i%7 == 0 && err == nil {
			r.Human = &decision.Human{Outcome: "approved", By: "mod-1", At: start}
			_, err = direct.Exec(`INSERT INTO decision_outcomes VALUES ($1, $2, 'approved', 'mod-1', $3)`, r.ID, loggedRoom, start)
		}
		if err != nil {
			t.Fatal(err)
		}
		records = append(records, r)
	}
	slices.Reverse(records)
	return records
}

func TestEachFilterPagesThroughExactlyItsRecords(t *testing.T) {
	t.Parallel()
	db, log, url := openLog(t)
	start := time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC)
	all := fillLog(t, log, url, start)
	byJev := func(r *decision.Record) bool { return r.Decision().Model == "jev" }
	for name, c := range map[string]struct {
		filter decision.Filter
		keep   func(*decision.Record) bool
	}{
		"none":          {decision.Filter{}, func(*decision.Record) bool { return true }},
		"kind":          {decision.Filter{Kind: "gate"}, func(r *decision.Record) bool { return r.Kind == "gate" }},
		"unknown kind":  {decision.Filter{Kind: "other"}, func(*decision.Record) bool { return false }},
		"verdict":       {decision.Filter{Verdict: decision.Deny}, func(r *decision.Record) bool { return r.Verdict == decision.Deny }},
		"mode":          {decision.Filter{Mode: decision.Shadow}, func(r *decision.Record) bool { return r.Mode == decision.Shadow }},
		"late model":    {decision.Filter{Model: "jev"}, byJev},
		"model version": {decision.Filter{Model: "clm-1"}, func(r *decision.Record) bool { return r.Mode == decision.Enforce }},
		"differs":       {decision.Filter{Differs: true}, func(r *decision.Record) bool { return r.Would() != "" }},
		"outcome":       {decision.Filter{Outcome: "approved"}, func(r *decision.Record) bool { return r.Human != nil }},
		"outcome and model": {decision.Filter{Outcome: "approved", Model: "jev"},
			func(r *decision.Record) bool { return r.Human != nil && byJev(r) }},
		"session and outcome": {decision.Filter{Session: `s"{,\0`, Outcome: "approved"},
			func(r *decision.Record) bool { return r.SessionID == `s"{,\0` && r.Human != nil }},
		"time": {decision.Filter{Since: start.AddDate(0, 0, 5), Until: start.AddDate(0, 0, 20)},
			func(r *decision.Record) bool { return r.CreatedAt().Day() >= 6 && r.CreatedAt().Day() < 21 }},
	} {
		var got, want []*decision.Record
		for _, r := range all {
			if c.keep(r) {
				want = append(want, r)
			}
		}
		for c.filter.Limit = 5; ; {
			page, next, err := db.Decisions(t.Context(), loggedRoom, c.filter)
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if got = append(got, page...); next == "" {
				break
			}
			c.filter.Cursor = uuid.MustParse(next)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestCountsAgreeWithTheLog(t *testing.T) {
	t.Parallel()
	db, log, url := openLog(t)
	start := time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC)
	fillLog(t, log, url, start)
	counts, err := db.DecisionCounts(t.Context(), []int64{loggedRoom}, start, 10*24*time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]int64{}
	for _, count := range counts {
		if !count.Late {
			got[count.Period.UTC().Format(time.DateOnly)] += count.Count
		}
		if count.Model != "" {
			got[count.Model] += count.Count
		}
	}
	if diff := cmp.Diff(map[string]int64{"2026-12-01": 20, "2026-12-11": 20, "2026-12-21": 20, "jev": 12, "clm": 36}, got); diff != "" {
		t.Error(diff)
	}
}

func TestTotalsOfManyRoomsFollowTheLatestHour(t *testing.T) {
	t.Parallel()
	db, log, _ := openLog(t)
	rooms, since := make([]int64, 50), time.Now().Add(-24*time.Hour).Truncate(time.Hour)
	for i := range rooms {
		rooms[i] = int64(i)
	}
	for want, at := range []time.Time{since, time.Now(), time.Now()} {
		if err := log.Append(t.Context(), recordAt(at)); err != nil {
			t.Fatal(err)
		}
		if totals, err := db.DecisionTotals(t.Context(), rooms, since); err != nil || totals[loggedRoom] != int64(want+1) {
			t.Errorf("after %d decisions: %v, %v", want+1, totals, err)
		}
	}
}
