package review

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"usher/engine/calibrate"
	"usher/engine/calibrate/label"
	"usher/engine/decision"
	"usher/engine/room"
)

const (
	// The queue draws from the newest page of the log that has something left to label.
	queuePage, queuePages = 500, 20
	// uncertainEvery is the part of all decisions that is set aside for uncertain cases, and of the queue that shows them.
	uncertainEvery = 4
	// unclearMargin is the margin below which an answer is worth a person's look.
	unclearMargin = 0.6
)

// State is what the queue needs to know of a decision besides its record.
type State struct {
	// Source is that of its label, if it has one.
	Source   label.Source
	HasInput bool
	// Repeats has the sources of the labels of all decisions of its kind with the same input.
	Repeats []label.Source
}

// Progress counts a kind's labels.
type Progress struct {
	Random    int `json:"random"`
	Uncertain int `json:"uncertain"`
	// Unsettled are those of the random sample that name no right verdict, and so count for nothing.
	Unsettled int `json:"unsettled"`
	// Other are from approvals and marks.
	Other int `json:"other"`
}

// Item is the next decision to label. Record is nil if there is none.
type Item struct {
	Record   *decision.Record
	Input    jsontext.Value
	Progress Progress
}

// lot is a decision's place in the draw. It depends on the ID alone, and so on nothing that was asked or answered.
func lot(id uuid.UUID) uint64 {
	sum := sha256.Sum256(id[:])
	return binary.BigEndian.Uint64(sum[:])
}

// sourceOf says which part of the queue a decision belongs to. Keeping the two apart means that
// picking out the uncertain cases takes none of them from the random sample.
func sourceOf(id uuid.UUID) label.Source {
	if lot(id) > math.MaxUint64-math.MaxUint64/uncertainEvery {
		return label.FromUncertainReview
	}
	return label.FromRandomReview
}

// Label takes an approver's word on a decision that the queue gave them.
func (s *Service) Label(ctx context.Context, r *room.Room, id uuid.UUID, by string, mark label.Mark) (*decision.Record, error) {
	return s.Labels.Mark(ctx, r, id, by, sourceOf(id), mark)
}

// Next picks the decision to label now.
func (s *Service) Next(ctx context.Context, r *room.Room, kindName string) (item Item, err error) {
	if _, err := s.setup(r, kindName); err != nil {
		return item, err
	}
	if err := s.Labels.Policy(r).RequireLabels(); err != nil {
		return item, err
	}
	if item.Progress, err = s.Store.ReviewProgress(ctx, r.Key, kindName); err != nil {
		return item, err
	}
	uncertainsTurn := (item.Progress.Random+item.Progress.Uncertain+1)%uncertainEvery == 0
	filter := decision.Filter{Kind: kindName, Limit: queuePage}
	for range queuePages {
		records, next, err := s.Store.Decisions(ctx, r.Key, filter)
		if err != nil {
			return item, err
		}
		random, uncertain, err := s.heads(ctx, r, kindName, records)
		if err != nil {
			return item, err
		}
		if item.Record = cmp.Or(random, uncertain); uncertainsTurn {
			item.Record = cmp.Or(uncertain, random)
		}
		if item.Record != nil {
			evidence, err := s.Labels.Evidence(ctx, r, item.Record.ID)
			item.Input = evidence.Input
			return item, err
		}
		if next == "" {
			break
		}
		filter.Cursor = records[len(records)-1].ID
	}
	return item, nil
}

// heads finds among records the next of the random sample, and the most uncertain of the rest.
func (s *Service) heads(ctx context.Context, r *room.Room, kindName string, records []*decision.Record) (random, uncertain *decision.Record, err error) {
	ids := make([]uuid.UUID, len(records))
	for i, record := range records {
		ids[i] = record.ID
	}
	states, err := s.Store.ReviewState(ctx, r.Key, kindName, ids)
	if err != nil {
		return nil, nil, err
	}
	challenges, err := s.Store.Challenges(ctx, r.Key, ids)
	if err != nil {
		return nil, nil, err
	}
	// Where inputs are kept, a decision without its own cannot be judged.
	needsInput := s.Labels.Policy(r).InputDays > 0
	leastMargin := unclearMargin
	for _, record := range records {
		state, source := states[record.ID], sourceOf(record.ID)
		if state.Source == source || slices.Contains(state.Repeats, source) || !state.HasInput && (needsInput || answeredFromCache(record)) {
			continue
		}
		readings := s.readings(r, Labelled{Record: record, Challenge: challenges[record.ID]})
		switch {
		case len(readings) == 0:
		case source == label.FromRandomReview:
			// One that an approval or a mark has labelled is drawn too, or the sample would lack the very cases that get such labels.
			if random == nil || lot(record.ID) < lot(random.ID) {
				random = record
			}
		case state.Source == "" && len(state.Repeats) == 0 && margin(readings) < leastMargin:
			uncertain, leastMargin = record, margin(readings)
		}
	}
	return random, uncertain, nil
}

// margin is below zero where models disagree.
func margin(readings []calibrate.Reading) float64 {
	if slices.ContainsFunc(readings, func(r calibrate.Reading) bool { return r.Prediction != readings[0].Prediction }) {
		return -1
	}
	return readings[0].Margin
}

// answeredFromCache is the one sign of a repeated input in a room that keeps none.
func answeredFromCache(record *decision.Record) bool {
	return record.Score != nil && len(record.Score.Trails) > 0 && record.Score.Trails[0].Steps[0].Cached
}
