package export

import (
	"context"
	"io"
	"maps"
	"net/url"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"usher/engine/calibrate"
	"usher/engine/calibrate/label"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/systemone"
)

const labelRows = 256

// Labelled is a decision with the label that stands.
type Labelled struct {
	Record *decision.Record
	Label  label.Label
	Input  jsontext.Value
}

// LabelQuery selects some of a room's labels, oldest first.
type LabelQuery struct {
	RoomKey int64
	Kind    string
	After   uuid.UUID
	Limit   int
	// InputsAfter bounds the decisions whose kept input is wanted.
	InputsAfter uuid.UUID
}

// example is a row of the training set.
type example struct {
	ID    uuid.UUID     `json:"id"`
	Room  string        `json:"room"`
	Kind  string        `json:"kind"`
	Class decision.Text `json:"class"`

	// Label and Prediction are in the same terms, and Probability is the model's for Prediction.
	Label       decision.Text `json:"label"`
	Prediction  decision.Text `json:"prediction"`
	Probability *float64      `json:"probability"`
	Model       decision.Text `json:"model"`
	PackVersion decision.Text `json:"packVersion"`

	// Verdict is the right one, and GivenVerdict the one that the host got.
	Verdict      decision.Text    `json:"verdict"`
	GivenVerdict decision.Verdict `json:"givenVerdict"`
	Outcome      string           `json:"outcome"`
	Source       label.Source     `json:"source"`
	Comment      decision.Text    `json:"comment"`
	LabelledBy   string           `json:"labelledBy"`
	LabelledAt   time.Time        `json:"labelledAt"`
	CreatedAt    time.Time        `json:"createdAt"`

	ToolName decision.Text      `json:"toolName"`
	Facts    jsontext.Value     `json:"facts"`
	Answers  *systemone.Answers `json:"answers"`
	Input    jsontext.Value     `json:"input"`
}

type labelOptions struct {
	format Format
	kind   string
	inputs bool
}

func parseLabelOptions(query url.Values) (o labelOptions, err error) {
	for _, name := range slices.Sorted(maps.Keys(query)) {
		switch value := query.Get(name); {
		case value == "" || name == "format":
		case name == "kind":
			o.kind, err = value, room.CheckID(name, value)
		case name == "inputs":
			o.inputs, err = fault.ParseBool(name, value)
		default:
			return o, fault.Field(name, "Labels are exported with format, kind and inputs, and nothing else.")
		}
		if err != nil {
			return o, err
		}
	}
	o.format, err = parseFormat(query)
	return o, err
}

// RoomLabels prepares the export of one room's labels. The query holds format, kind and inputs.
func (s *Service) RoomLabels(r *room.Room, query url.Values) (File, error) {
	if policy := s.labels.Policy(r); policy.NoTrain {
		return File{}, policy.Veto()
	}
	return s.labelFile(r.ID, []*room.Room{r}, query)
}

// Labels is RoomLabels for several rooms. It passes over those that are linked to a noTrain connection.
func (s *Service) Labels(rooms []*room.Room, query url.Values) (File, error) {
	return s.labelFile("usher", rooms, query)
}

func (s *Service) labelFile(owner string, rooms []*room.Room, query url.Values) (File, error) {
	options, err := parseLabelOptions(query)
	if err != nil {
		return File{}, err
	}
	return s.file(owner, "labels", options.format, func(ctx context.Context, to io.Writer) error {
		rows, err := newTable[example](options.format)
		if err != nil {
			return err
		}
		for _, r := range rooms {
			if err := s.writeLabels(ctx, to, rows, r, options); err != nil {
				return err
			}
		}
		return rows.flush(to)
	}), nil
}

func (s *Service) writeLabels(ctx context.Context, to io.Writer, rows *table, r *room.Room, options labelOptions) error {
	policy := s.labels.Policy(r)
	if policy.NoTrain {
		return nil
	}
	query := LabelQuery{RoomKey: r.Key, Kind: options.kind, Limit: labelRows, InputsAfter: uuid.Max}
	if options.inputs && policy.InputDays > 0 {
		query.Limit, query.InputsAfter = batchBytes/label.MaxInputBytes*2, decision.FirstIDAt(time.Now().UTC().AddDate(0, 0, -policy.InputDays))
	}
	for {
		batch, err := s.store.ReadLabels(ctx, query)
		if err != nil || len(batch) == 0 {
			return err
		}
		for _, labelled := range batch {
			_, values, err := split(s.example(r, labelled))
			if err != nil {
				return err
			}
			rows.add(values)
		}
		if err := rows.flush(to); err != nil {
			return err
		}
		query.After = batch[len(batch)-1].Record.ID
	}
}

func (s *Service) example(r *room.Room, labelled Labelled) *example {
	record, mark, d := labelled.Record, labelled.Label, labelled.Record.Decision()
	e := &example{
		ID: d.ID, Room: r.ID, Kind: d.Kind, Class: decision.Text(record.Class), PackVersion: d.PackVersion,
		Verdict: mark.Verdict, GivenVerdict: d.Verdict, Outcome: mark.Outcome, Source: mark.Source, Comment: mark.Comment,
		LabelledBy: mark.By, LabelledAt: mark.At, CreatedAt: d.CreatedAt,
		ToolName: d.ToolName, Facts: record.Facts, Answers: d.Answers, Input: labelled.Input,
	}
	// A kind that has left the catalog has no reading, and neither has a decision that no model scored.
	if setup, err := s.catalog.Setup(r, d.Kind); err == nil {
		if readings := calibrate.Readings(setup, record, decision.Verdict(mark.Verdict)); len(readings) > 0 {
			first := readings[0]
			e.Label, e.Prediction, e.Probability, e.Model = decision.Text(first.Label), decision.Text(first.Prediction), &first.Probability, decision.Text(first.Model)
		}
	}
	return e
}
