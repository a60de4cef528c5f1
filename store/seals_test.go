package store_test

import (
	"database/sql"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"usher/engine/decision"
	"usher/engine/decision/audit"
	"usher/engine/room/feed"
	"usher/store"
	"usher/store/storetest"
)

const day = 24 * time.Hour

// sealedLog has a decision on each of 30 days up to yesterday, in two rooms, and a seal for each day.
type sealedLog struct {
	*audit.Chain
	t     *testing.T
	store *store.Store
	db    *sql.DB
	now   time.Time
	ids   []uuid.UUID
}

func newSealedLog(t *testing.T) *sealedLog {
	t.Parallel()
	url := storetest.URL(t)
	l := &sealedLog{t: t, store: storetest.OpenURL(t, url), db: storetest.Connect(t, url), now: time.Now()}
	var err error
	l.Chain, err = audit.New(l.store, []byte("root key"), t.TempDir())
	l.check(err)
	for i := range 30 {
		at := l.now.Add(time.Duration(i-30) * day)
		l.ids = append(l.ids, l.record(at, int64(i%2+1)))
		l.check(l.Tend(t.Context(), at.Add(time.Hour)))
	}
	return l
}

func (l *sealedLog) check(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

func (l *sealedLog) record(at time.Time, room int64) uuid.UUID {
	id, first := decision.NewID(), decision.FirstIDAt(at)
	copy(id[:6], first[:6])
	writer := l.store.NewLogWriter()
	defer writer.Close()
	l.check(writer.Append(l.t.Context(), &decision.Record{ID: id, RoomKey: room, Kind: "gate", Mode: decision.Enforce, Verdict: decision.Deny}))
	return id
}

func (l *sealedLog) exec(statement string, id ...uuid.UUID) {
	l.t.Helper()
	if len(id) > 0 {
		statement += " WHERE id = '" + id[0].String() + "'"
	}
	_, err := l.db.Exec(statement)
	l.check(err)
}

// wantProblems takes each as its code and, for a row, its ID.
func (l *sealedLog) wantProblems(want ...string) *audit.Report {
	l.t.Helper()
	head, err := l.NotedHead()
	l.check(err)
	report, err := l.Verify(l.t.Context(), []string{head}, func(_, _ int64) {})
	l.check(err)
	var got []string
	for _, problem := range report.Problems {
		if got = append(got, problem.Code); problem.Decision != nil {
			got[len(got)-1] += " " + problem.Decision.String()
		}
	}
	if diff := cmp.Diff(want, got); diff != "" || report.Intact != (len(want) == 0) {
		l.t.Fatalf("intact: %t\n%s", report.Intact, diff)
	}
	return report
}

func TestAnUntouchedLogVerifiesAndReportsItsUnsealedTail(t *testing.T) {
	l := newSealedLog(t)
	l.record(l.now, 1)
	l.check(l.Tend(t.Context(), l.now))
	if report := l.wantProblems(); report.SealedRows != 30 || report.UnsealedRows != 1 {
		t.Errorf("%+v", report)
	}
}

func TestVerifyNamesEachEditedDeletedAndInsertedDecision(t *testing.T) {
	l := newSealedLog(t)
	l.exec(`UPDATE decisions SET body = replace(body::text, 'deny', 'allow')::json`, l.ids[0])
	l.exec(`UPDATE decisions SET room_key = 1`, l.ids[3])
	l.exec(`UPDATE decisions SET session_id = ''`, l.ids[4])
	l.exec(`UPDATE decisions SET facet = facet + 1`, l.ids[5])
	backdated := l.record(l.now.Add(-10*day-time.Hour), 1)
	l.exec(`DELETE FROM decisions`, l.ids[29])

	l.wantProblems("edited "+l.ids[0].String(), "edited "+l.ids[3].String(), "edited "+l.ids[4].String(), "edited "+l.ids[5].String(),
		"inserted "+backdated.String(), "deleted "+l.ids[29].String())
}

func TestADeletionCannotBeHiddenByChangingTheSeals(t *testing.T) {
	for name, test := range map[string]struct {
		row         int
		cover, want string
	}{
		"an emptied seal":     {9, `UPDATE audit_seals SET entries = '' WHERE number = 10`, "forged_seal"},
		"a removed seal":      {9, `DELETE FROM audit_seals WHERE number = 10`, "missing_seal"},
		"the first removed":   {0, `DELETE FROM audit_seals WHERE number = 1`, "missing_seal"},
		"the last removed":    {29, `DELETE FROM audit_seals WHERE number = 30`, "cut_short"},
		"all removed":         {9, `DELETE FROM audit_seals`, "cut_short"},
		"a forged checkpoint": {0, `DELETE FROM audit_seals WHERE number = 1; UPDATE audit_seals SET kept_from = now() WHERE number = 30`, "missing_seal forged_seal"},
	} {
		t.Run(name, func(t *testing.T) {
			l := newSealedLog(t)
			l.exec(`DELETE FROM decisions`, l.ids[test.row])
			l.exec(test.cover)
			// Sealing goes on, and must not launder the change.
			if err := l.Tend(t.Context(), l.now); (err != nil) != (test.want == "cut_short") {
				t.Errorf("tending: %v", err)
			}
			l.wantProblems(strings.Fields(test.want)...)
		})
	}
}

func TestRetentionDropsWholeOldWeeksSparesLabelsAndLeavesACheckpoint(t *testing.T) {
	l := newSealedLog(t)
	l.exec(`INSERT INTO rooms (id, key, version, settings) OVERRIDING SYSTEM VALUE VALUES ('ops', 1, 1, '{}')`)
	l.exec(`INSERT INTO labels SELECT id, room_key, 'gate', 'mark', 'allow', body FROM decisions`, l.ids[0])
	l.check(l.Tend(t.Context(), l.now))
	if report := l.wantProblems(); report.SealedRows != 30 {
		t.Fatalf("decisions went although retention is off: %+v", report)
	}

	l.check(l.SetRetention(t.Context(), "admin-1", new(10)))
	l.check(l.Tend(t.Context(), l.now))
	report := l.wantProblems()
	if age := l.now.Sub(report.KeptFrom); age < 10*day || age > 17*day {
		t.Errorf("kept from %s", report.KeptFrom)
	}
	kept := slices.DeleteFunc(slices.Clone(l.ids), func(id uuid.UUID) bool { return decision.CreatedAt(id).Before(report.KeptFrom) })
	var rows, counted, labels int
	l.check(l.db.QueryRow(`SELECT (SELECT count(*) FROM decisions), (SELECT sum(count) FROM decision_counts), (SELECT count(*) FROM labels)`).Scan(&rows, &counted, &labels))
	if rows != len(kept) || counted != rows || report.SealedRows != rows || labels != 1 {
		t.Errorf("%d rows, %d counted, %d sealed and %d labels; want %d and one label", rows, counted, report.SealedRows, labels, len(kept))
	}

	l.exec(`DELETE FROM decisions`, kept[0])
	l.wantProblems("deleted " + kept[0].String())
}

func TestRetentionShortensAFeedThatHasNoDecisions(t *testing.T) {
	l := newSealedLog(t)
	l.exec(`INSERT INTO rooms (id, key, version, settings) OVERRIDING SYSTEM VALUE VALUES ('ops', 3, 1, '{}')`)
	l.check(l.SetRetention(t.Context(), "admin-1", new(10)))
	l.check(l.Tend(t.Context(), l.now))
	for text, age := range map[string]time.Duration{"old": 18 * day, "recent": 9 * day} {
		l.check(l.store.AppendFeed(t.Context(), 3, feed.Entry{ID: decision.FirstIDAt(l.now.Add(-age)), Text: text}))
	}
	l.check(l.Tend(t.Context(), l.now))
	page, err := l.store.Feed(t.Context(), 3, feed.Query{Limit: 10})
	if err != nil || len(page.Entries) != 1 || page.Entries[0].Text != "recent" {
		t.Errorf("the feed has %+v: %v", page.Entries, err)
	}
}

func TestABacklogIsSealedInBoundedPieces(t *testing.T) {
	l := newSealedLog(t)
	const backlog = 60_000
	start := l.store.PartitionStart(l.now).Add(7 * day)
	l.record(start, 1)
	_, err := l.db.Exec(`
		INSERT INTO decisions SELECT (lpad(to_hex($1::bigint + n), 12, '0') || repeat('0', 20))::uuid, 1, 0, 0, NULL, '{}'
		FROM generate_series(1, $2::int) AS n`, start.UnixMilli(), backlog)
	l.check(err)
	l.check(l.Tend(t.Context(), start.Add(day)))

	var largest int
	l.check(l.db.QueryRow(`SELECT max(length(entries)) / $1 FROM audit_seals`, audit.EntryBytes).Scan(&largest))
	if report := l.wantProblems(); report.SealedRows != 31+backlog || largest >= backlog {
		t.Errorf("the largest seal has %d rows: %+v", largest, report)
	}
}
