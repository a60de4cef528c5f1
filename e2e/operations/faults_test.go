package operations

import (
	"net/http"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/lib/pq"

	"usher/e2e/harness"
	"usher/engine/sim"
	"usher/store/storetest"
)

// steadyLoad asks for decisions on a few connections, and remembers what it was told.
type steadyLoad struct {
	t *testing.T
	s *harness.Server

	mu       sync.Mutex
	recorded pq.StringArray
}

// during keeps the load up while fault runs, which it does once decisions are flowing.
func (l *steadyLoad) during(fault func()) {
	var stop atomic.Bool
	var callers sync.WaitGroup
	defer callers.Wait()
	defer stop.Store(true)
	agent := l.s.As("agent-1")
	for range 8 {
		callers.Go(func() {
			for !stop.Load() {
				reply, err := agent.Try(http.MethodPost, "/rooms/ops/decisions/gate", harness.ShellCall("ls"))
				if err == nil {
					l.note(reply)
				}
			}
		})
	}
	l.awaitMore()
	fault()
}

func (l *steadyLoad) note(reply harness.Reply) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if reply.Field("recorded").Bool() {
		l.recorded = append(l.recorded, reply.Field("id").Str)
	} else if reply.Field("verdict").Str == "allow" {
		l.t.Errorf("allowed without a record: %s", reply.Body)
	}
}

func (l *steadyLoad) count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.recorded)
}

func (l *steadyLoad) awaitMore() {
	goal := l.count() + 25
	harness.Eventually(l.t, "more recorded decisions", func() bool { return l.count() >= goal })
}

func (l *steadyLoad) wantEachRecordedOnce() {
	var found, rows, counted int
	err := storetest.Connect(l.t, l.s.DatabaseURL).QueryRow(`
		SELECT count(*) FILTER (WHERE id = ANY($1::uuid[])), count(*), (SELECT sum(count) FROM decision_counts) FROM decisions`,
		l.recorded).Scan(&found, &rows, &counted)
	if err != nil || found != len(l.recorded) || counted != rows {
		l.t.Errorf("%d were answered as recorded and %d of them are in the log; it has %d rows and counts %d; error %v", len(l.recorded), found, rows, counted, err)
	}
}

func TestNoRecordedDecisionIsLostWhenTheServerIsKilledUnderLoad(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Admin().Put("/rooms/ops", staticRoom).OK()
	load := &steadyLoad{t: t, s: s}
	for range 20 {
		load.during(s.Kill)
		s.StartAgain()
	}
	load.wantEachRecordedOnce()
}

func TestNoRecordedDecisionIsLostWhenPostgreSQLCrashesUnderLoad(t *testing.T) {
	t.Parallel()
	s := harness.StartWith(t, harness.Options{Embedded: true})
	s.Admin().Put("/rooms/ops", staticRoom).OK()
	load := &steadyLoad{t: t, s: s}
	load.during(func() {
		signalProcess(t, postmasterOf(t, s), syscall.SIGKILL)
		if _, err := s.Await("PostgreSQL is running again"); err != nil {
			t.Fatal(err)
		}
		load.awaitMore()
	})
	load.wantEachRecordedOnce()
	harness.Eventually(t, "readiness", func() bool { return s.WithToken("").Get("/readyz").Status == http.StatusOK })
}

func TestStoppingFinishesAndRecordsTheDecisionsUnderWay(t *testing.T) {
	t.Parallel()
	s := harness.StartWith(t, harness.Options{Embedded: true})
	model := s.Connect("gpu", sim.Script{DelayMs: 700})
	s.Admin().Put("/rooms/ops", `{"profiles": ["gpu"]}`).OK()

	var reply harness.Reply
	var err error
	var caller sync.WaitGroup
	caller.Go(func() {
		reply, err = s.Admin().Try(http.MethodPost, "/rooms/ops/decisions/gate", harness.ShellCall("ls"))
	})
	harness.Eventually(t, "the model to be asked", func() bool { return model.Requests() > 0 })
	s.Stop()
	if caller.Wait(); err != nil {
		t.Fatal(err)
	}
	reply.WantField("verdict", "allow").WantField("checked", "true").WantField("recorded", "true")
}
