package export

import (
	"cmp"
	"context"
	"io"
	"math"
	"net/url"
	"strconv"

	"github.com/google/uuid"

	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/support/crash"
)

const (
	// batchBytes is the stored text at which a batch is full.
	batchBytes = 2 << 20
	batchRows  = 2500
	// Each write to the reader is about this long, so that its text is still in the processor's cache.
	flushBytes = 256 << 10
)

// Stored is a decision as the log holds it: the JSON of its decision.Record and, if one came later, of its Score.
type Stored struct {
	ID                uuid.UUID
	Record, LateScore []byte
	Human             *decision.Human
}

// Batch is a run of the log, newest first. Its memory is used again and again.
type Batch struct {
	Decisions []Stored
	text      []byte
}

func newBatch() *Batch {
	return &Batch{Decisions: make([]Stored, 0, batchRows), text: make([]byte, 0, batchBytes)}
}

// Keep returns a copy of text that lasts as long as the batch's decisions.
func (b *Batch) Keep(text []byte) []byte {
	b.text = append(b.text, text...)
	return b.text[len(b.text)-len(text):]
}

// Full reports whether the batch should take no further decision.
func (b *Batch) Full() bool { return len(b.text) >= batchBytes }

// Decisions prepares the export of a room's log, newest first. The query holds format, requester and the log's filters.
func (s *Service) Decisions(r *room.Room, query url.Values) (File, error) {
	format, err := parseFormat(query)
	if err != nil {
		return File{}, err
	}
	filter, err := decision.ParseFilter(query, "format", "limit", "requester")
	if err != nil {
		return File{}, err
	}
	if filter.Limit = math.MaxInt; query.Get("limit") != "" {
		if filter.Limit, err = strconv.Atoi(query.Get("limit")); err != nil || filter.Limit < 1 {
			return File{}, fault.Field("limit", "Use a whole number from 1, or leave it out to export every decision.")
		}
	}
	open := newTable[decision.Decision]
	if whoAsked, err := fault.ParseBool("requester", cmp.Or(query.Get("requester"), "false")); err != nil {
		return File{}, err
	} else if whoAsked {
		open = newTable[withRequester]
	}
	rows, err := open(format)
	if err != nil {
		return File{}, err
	}
	return s.file(r.ID, "decisions", format, func(ctx context.Context, to io.Writer) error {
		if err := s.catalog.CheckFilter(ctx, s.store, r.Key, filter); err != nil {
			return err
		}
		return s.writeDecisions(ctx, to, rows, r.Key, filter)
	}), nil
}

// writeDecisions writes one batch while the next is read.
func (s *Service) writeDecisions(ctx context.Context, to io.Writer, rows *table, roomKey int64, filter decision.Filter) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	batches := make(chan *Batch)
	var readErr error
	go func() {
		defer close(batches)
		readErr = crash.Caught(func() error { return s.readLog(ctx, roomKey, filter, batches) })()
	}()
	var splicer splicer
	for batch := range batches {
		for i := range batch.Decisions {
			if rows.add(splicer.splice(&batch.Decisions[i])); len(rows.text) >= flushBytes {
				if err := rows.flush(to); err != nil {
					return err
				}
			}
		}
	}
	if readErr != nil {
		return readErr
	}
	return rows.flush(to)
}

// readLog fills two batches in turn. The channel is unbuffered, so when one is taken the other has been written.
func (s *Service) readLog(ctx context.Context, roomKey int64, filter decision.Filter, batches chan<- *Batch) (err error) {
	batch, spare := newBatch(), newBatch()
	for limit := batchRows / 16; ; batch, spare = spare, batch {
		batch.Decisions, batch.text = batch.Decisions[:0], batch.text[:0]
		if filter.Cursor, err = s.store.ReadLog(ctx, roomKey, filter, limit, batch); err != nil {
			return err
		}
		// Rows that do not fit are sent by the database all the same, so ask for fewer where they are large.
		if limit = min(2*limit, batchRows); batch.Full() {
			limit = len(batch.Decisions) + 1
		}
		batch.Decisions = batch.Decisions[:min(len(batch.Decisions), filter.Limit)]
		filter.Limit -= len(batch.Decisions)
		select {
		case batches <- batch:
		case <-ctx.Done():
			return ctx.Err()
		}
		if filter.Cursor == uuid.Nil || filter.Limit == 0 {
			return nil
		}
	}
}
