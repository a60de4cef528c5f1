package review

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"usher/engine/approval"
	"usher/engine/calibrate"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/room"
)

const (
	// DefaultMaxError is the bound where a proposal names none.
	DefaultMaxError = 0.05
	// MaxReplayed and MaxSample are how many of the latest decisions and random labels a trial uses.
	MaxReplayed, MaxSample = 2000, 5000
	maxExamples            = 20
)

// Proposal is thresholds to try. What it leaves out stays as it is.
type Proposal struct {
	Thresholds map[string]*float64 `json:"thresholds"`
	MarginMin  *float64            `json:"marginMin"`
	// MaxError is the share of automatic decisions that may be wrong.
	MaxError *float64 `json:"maxError"`
}

// Change counts the decisions that were answered From, and would be answered To.
type Change struct {
	From  decision.Verdict `json:"from"`
	To    decision.Verdict `json:"to"`
	Count int              `json:"count"`
	// Examples are the latest of them.
	Examples []uuid.UUID `json:"examples"`
}

// Unknown counts the decisions that cannot be replayed for one reason.
type Unknown struct {
	Why   string `json:"why"`
	Count int    `json:"count"`
}

// Trial is what enforce would do under a proposal, and what the labels guarantee of it.
type Trial struct {
	Replayed  int       `json:"replayed"`
	Unchanged int       `json:"unchanged"`
	Changes   []Change  `json:"changes"`
	Unknown   []Unknown `json:"unknown"`

	// Model is the version in use, or empty if it has not answered lately. Sample counts its random labels under Pack.
	Model        string                  `json:"model"`
	Pack         string                  `json:"pack"`
	Sample       int                     `json:"sample"`
	MaxError     float64                 `json:"maxError"`
	Certificates []calibrate.Certificate `json:"certificates"`

	// Setup is the kind as proposed.
	Setup *kind.Setup `json:"-"`
	// answers is how the model has answered lately.
	answers []float64
}

// Certified reports whether the main dial is within the bound as proposed.
func (t *Trial) Certified() bool { return t.Certificates[0].Current.Certified }

// applyTo changes a room's own settings for a kind.
func (p Proposal) applyTo(settings *room.KindSettings) {
	if len(p.Thresholds) > 0 {
		merged := map[string]*float64{}
		maps.Copy(merged, settings.Thresholds)
		maps.Copy(merged, p.Thresholds)
		settings.Thresholds = merged
	}
	settings.MarginMin = cmp.Or(p.MarginMin, settings.MarginMin)
}

// Try replays the latest decisions under a proposal and tests it against the random sample. It calls no model and changes nothing.
func (s *Service) Try(ctx context.Context, r *room.Room, kindName string, p Proposal) (*Trial, error) {
	setup, err := s.setup(r, kindName)
	if err != nil {
		return nil, err
	}
	setup = calibrate.Enforced(setup)
	t := &Trial{Setup: setup, Pack: setup.Pack.Ref(), MaxError: *cmp.Or(p.MaxError, new(DefaultMaxError))}
	if t.MaxError <= 0 || t.MaxError >= 1 {
		return nil, fault.Field("maxError", "Use a share above 0 and below 1, such as 0.02 for 2%%.")
	}
	if err := setup.Check(room.KindSettings{Thresholds: p.Thresholds, MarginMin: p.MarginMin}); err != nil {
		return nil, err
	}
	p.applyTo(&setup.Layers[0])
	records, err := s.latest(ctx, r, kindName, MaxReplayed)
	if err != nil {
		return nil, err
	}
	t.Model = s.modelInUse(r, records)
	t.answers = spread(setup, t.Model, records[:min(len(records), watched)])
	t.replay(setup.Defaults.ProfilesOf(r), records)
	return t, s.certify(ctx, r, t)
}

func (t *Trial) replay(cascade []string, records []*decision.Record) {
	for _, record := range records {
		if amendedByApproval(record) {
			continue
		}
		t.Replayed++
		switch verdict, unknown := calibrate.Replay(t.Setup, cascade, record); {
		case unknown != "":
			tally(&t.Unknown, Unknown{Why: unknown}, func(u Unknown) bool { return u.Why == unknown }).Count++
		case verdict == record.Verdict:
			t.Unchanged++
		default:
			change := tally(&t.Changes, Change{From: record.Verdict, To: verdict}, func(c Change) bool { return c.From == record.Verdict && c.To == verdict })
			if change.Count++; len(change.Examples) < maxExamples {
				change.Examples = append(change.Examples, record.ID)
			}
		}
	}
	slices.SortStableFunc(t.Changes, func(a, b Change) int { return b.Count - a.Count })
}

// tally finds an entry of a short list, and adds blank if there is none.
func tally[T any](list *[]T, blank T, is func(T) bool) *T {
	i := slices.IndexFunc(*list, is)
	if i < 0 {
		i, *list = len(*list), append(*list, blank)
	}
	return &(*list)[i]
}

// amendedByApproval is true of a repeated call whose verdict a person gave. It was counted when it first asked.
func amendedByApproval(record *decision.Record) bool {
	return len(record.Reasons) > 0 && (record.Reasons[0].Code == approval.Granted || strings.HasPrefix(record.Reasons[0].Code, "approval_"))
}

func (s *Service) certify(ctx context.Context, r *room.Room, t *Trial) error {
	if err := s.refreshReadings(ctx, r); err != nil {
		return err
	}
	var samples []calibrate.Sample
	err := s.Store.RandomSample(ctx, r.Key, Scope{Kind: t.Setup.Kind.Name, Model: t.Model, Pack: t.Pack}, MaxSample, func(l Labelled) {
		for _, opinion := range calibrate.Opinions(l.Record.Score, l.Challenge) {
			if facts := calibrate.FactsOf(t.Setup, l.Record); opinion.Model == t.Model && facts != nil {
				samples = append(samples, calibrate.Sample{Facts: facts, Trails: opinion.Trails, Right: l.Right})
			}
		}
	})
	t.Sample = len(samples)
	for _, dial := range calibrate.Dials(t.Setup.Pack) {
		t.Certificates = append(t.Certificates, dial.Certify(samples, t.Setup.Basis(true, nil), t.MaxError))
	}
	return err
}
