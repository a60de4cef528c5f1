package label

import (
	"context"
	"log/slog"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"
	"golang.org/x/sync/semaphore"

	"usher/engine/approval/held"
	"usher/engine/kind"
)

const (
	// MaxInputBytes is the largest request that is kept. A larger one is left out, never cut.
	MaxInputBytes = 256 << 10
	queueBytes    = 8 << 20
	queueLength   = 4096
	writeTimeout  = 5 * time.Second
)

// Input is the request behind one decision.
type Input struct {
	DecisionID uuid.UUID
	RoomKey    int64
	Request    jsontext.Value
}

// inputQueue holds requests, not yet masked, on their way to the store.
type inputQueue struct {
	waiting chan Input
	bytes   *semaphore.Weighted
}

func newInputQueue() inputQueue {
	return inputQueue{waiting: make(chan Input, queueLength), bytes: semaphore.NewWeighted(queueBytes)}
}

// KeepInput is the stage, after the record, that has a decision's input kept where the room wants it.
// The work is done off the caller's time, and shed if the store falls behind.
func (s *Service) KeepInput(_ context.Context, d *kind.Draft) {
	r, body := d.Input.Room, d.Input.Body
	if s.catalog.Defaults().KeepInputsDays(r) == 0 || !d.Recorded || len(body) > MaxInputBytes || s.Policy(r).InputDays == 0 {
		return
	}
	if !s.inputs.bytes.TryAcquire(int64(len(body))) {
		return
	}
	select {
	case s.inputs.waiting <- Input{DecisionID: d.Record.ID, RoomKey: r.Key, Request: body}:
	default:
		s.inputs.bytes.Release(int64(len(body)))
	}
}

// Run stores inputs until ctx ends, and then those that still wait.
func (s *Service) Run(ctx context.Context) {
	for {
		select {
		case first := <-s.inputs.waiting:
			s.write(first)
		case <-ctx.Done():
			s.write()
			return
		}
	}
}

// write stores batch together with all that is waiting.
func (s *Service) write(batch ...Input) {
	for range len(s.inputs.waiting) {
		batch = append(batch, <-s.inputs.waiting)
	}
	masked, size := batch[:0], 0
	for _, input := range batch {
		size += len(input.Request)
		var err error
		if input.Request, err = held.Mask(input.Request); err == nil {
			masked = append(masked, input)
		}
	}
	defer s.inputs.bytes.Release(int64(size))
	if len(masked) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	if err := s.store.KeepInputs(ctx, masked); err != nil {
		slog.Warn("inputs not kept", "count", len(masked), "error", err)
	}
}

// Tidy deletes the inputs that their rooms may keep no longer, and completes labels with late answers.
func (s *Service) Tidy(ctx context.Context) error {
	rooms, err := s.store.RoomsWithInputs(ctx)
	if err != nil {
		return err
	}
	for _, id := range rooms {
		// A room that this replica has not heard of yet is left for the next round.
		if r := s.directory.Room(id); r != nil {
			if err := s.store.DeleteInputs(ctx, r.Key, s.Policy(r).oldestInput()); err != nil {
				return err
			}
		}
	}
	return s.store.CopyLateScores(ctx)
}
