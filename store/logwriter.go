package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/lib/pq"

	"usher/engine/decision"
)

const (
	logQueueLength = 4096
	maxBatchRows   = 1024
	maxBatchBytes  = 4 << 20
)

var errLogClosed = errors.New("the log is closed")

// LogWriter commits records in groups: all that arrive during one commit share the next.
type LogWriter struct {
	inserter inserter
	queue    chan *submission
	stop     context.CancelFunc
	stopped  chan struct{}
}

// submission is the rows of one caller, which are committed together or not at all.
type submission struct {
	ctx  context.Context
	rows []logRow
	done chan error
}

// NewLogWriter starts a writer. Close it before the store.
func (s *Store) NewLogWriter() *LogWriter {
	ctx, stop := context.WithCancel(context.Background())
	w := &LogWriter{
		inserter: inserter{store: s, facets: map[facet]int64{}, partitions: map[time.Time]bool{}},
		queue:    make(chan *submission, logQueueLength), stop: stop, stopped: make(chan struct{}),
	}
	go w.run(ctx)
	return w
}

// Close stops the writer. Callers who still wait get an error.
func (w *LogWriter) Close() { w.stop() }

// Append implements engine.Log.
func (w *LogWriter) Append(ctx context.Context, records ...*decision.Record) error {
	return w.submit(ctx, seqDecision, records)
}

// AppendScores implements engine.Log.
func (w *LogWriter) AppendScores(ctx context.Context, records ...*decision.Record) error {
	return w.submit(ctx, seqScore, records)
}

// AppendChallenges implements engine.Log.
func (w *LogWriter) AppendChallenges(ctx context.Context, records ...*decision.Record) error {
	return w.submit(ctx, seqChallenge, records)
}

// submit keeps the deadline itself, because the driver cannot keep one against a database that hangs.
func (w *LogWriter) submit(ctx context.Context, seq int, records []*decision.Record) error {
	s := &submission{ctx: ctx, rows: make([]logRow, len(records)), done: make(chan error, 1)}
	for i, record := range records {
		row := logRow{id: record.ID, facet: facetOf(record, seq)}
		var err error
		if seq == seqDecision {
			row.session = record.Session()
			row.body, err = json.Marshal(record)
		} else {
			row.body, err = json.Marshal(record.Score)
		}
		if err != nil {
			return fmt.Errorf("encode a record: %w", err)
		}
		s.rows[i] = row
	}
	for queue := w.queue; ; queue = nil {
		select {
		case queue <- s:
		case err := <-s.done:
			return err
		case <-ctx.Done():
			return fmt.Errorf("wait for the log: %w", ctx.Err())
		case <-w.stopped:
			return errLogClosed
		}
	}
}

func (w *LogWriter) run(ctx context.Context) {
	defer close(w.stopped)
	defer w.inserter.close()
	for {
		select {
		case <-ctx.Done():
			return
		case first := <-w.queue:
			w.commit(w.gather(first))
		}
	}
}

// gather takes what is waiting. It leaves out callers who gave up, since they answered that nothing was recorded.
func (w *LogWriter) gather(next *submission) (batch []*submission) {
	for rows, size := 0, 0; ; {
		if next.ctx.Err() == nil {
			batch = append(batch, next)
			for _, row := range next.rows {
				rows, size = rows+1, size+len(row.body)
			}
		}
		if rows >= maxBatchRows || size >= maxBatchBytes || len(w.queue) == 0 {
			return batch
		}
		next = <-w.queue
	}
}

// commit halves a batch whose data PostgreSQL refuses, until the fault lies with one caller alone.
func (w *LogWriter) commit(batch []*submission) {
	if len(batch) == 0 {
		return
	}
	err := w.inserter.insert(batch)
	if len(batch) > 1 && refusedData(err) {
		w.commit(batch[:len(batch)/2])
		w.commit(batch[len(batch)/2:])
		return
	}
	for _, s := range batch {
		s.done <- err
	}
}

// refusedData is true of bad data, a broken constraint, an exceeded limit and a trigger's exception.
func refusedData(err error) bool {
	refusal, ok := errors.AsType[*pq.Error](err)
	if !ok {
		return false
	}
	class := refusal.Code.Class()
	return class == "22" || class == "23" || class == "54" || class == "P0"
}
