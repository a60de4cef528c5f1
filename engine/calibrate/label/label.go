// Package label keeps what people say of decisions, and the inputs that they need in order to say it,
// in the rooms that have opted in.
package label

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/engine/room/directory"
	"usher/engine/text/secret"
)

// MaxCommentLength is in characters.
const MaxCommentLength = 2000

// Source says how a decision came to be labelled, since not every way gives a fair sample.
type Source string

// The sources of labels.
const (
	FromApproval Source = "approval"
	FromMark     Source = "mark"
	// FromRandomReview is the only fair sample.
	FromRandomReview    Source = "review-random"
	FromUncertainReview Source = "review-uncertain"
)

// Valid reports whether s is one of the sources.
func (s Source) Valid() bool {
	return s == FromApproval || s == FromMark || s == FromRandomReview || s == FromUncertainReview
}

// Mark is what a person says of a decision. Outcome or Verdict is enough: the other follows from it.
type Mark struct {
	Outcome string `json:"outcome"`
	// Verdict is the right one. It is empty where the outcome does not settle it.
	Verdict decision.Text `json:"verdict"`
	Comment decision.Text `json:"comment"`
}

// Label is a mark that was kept.
type Label struct {
	Mark
	Source Source    `json:"source"`
	By     string    `json:"by"`
	At     time.Time `json:"at"`
}

// Store keeps labels and inputs.
type Store interface {
	// SaveLabel makes l the decision's label, and its outcome unless an approval gave it one.
	SaveLabel(ctx context.Context, record *decision.Record, l *Label) error
	// LabelHistory lists a decision's labels, the one that stands first.
	LabelHistory(ctx context.Context, roomKey int64, id uuid.UUID) ([]Label, error)
	// CopyLateScores completes the labels that were given before their shadow answers came.
	CopyLateScores(ctx context.Context) error
	Decision(ctx context.Context, roomKey int64, id uuid.UUID) (*decision.Record, error)

	KeepInputs(ctx context.Context, inputs []Input) error
	// KeptInput returns nil if there is none.
	KeptInput(ctx context.Context, roomKey int64, id uuid.UUID) (jsontext.Value, error)
	// RoomsWithInputs lists the IDs of the rooms that have kept inputs.
	RoomsWithInputs(ctx context.Context) ([]string, error)
	DeleteInputs(ctx context.Context, roomKey int64, before time.Time) error
}

// Service is safe for concurrent use.
type Service struct {
	store     Store
	directory *directory.Directory
	catalog   *kind.Catalog
	inputs    inputQueue
}

// New returns a service. Inputs are kept while Run runs.
func New(store Store, rooms *directory.Directory, catalog *kind.Catalog) *Service {
	return &Service{store: store, directory: rooms, catalog: catalog, inputs: newInputQueue()}
}

// CleanComment checks a person's comment, and masks any secret in it.
func CleanComment(comment string) (string, error) {
	comment = strings.TrimSpace(strings.ReplaceAll(comment, "\r\n", "\n"))
	if utf8.RuneCountInString(comment) > MaxCommentLength {
		return "", fault.Field("comment", "Use at most %d characters.", MaxCommentLength)
	}
	if strings.ContainsFunc(comment, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
		return "", fault.Field("comment", "Use text with no control characters.")
	}
	return secret.Mask(comment), nil
}

// OfApproval is the label that the answer to an approval makes, or nil in a room that keeps none.
func (s *Service) OfApproval(r *room.Room, human *decision.Human, comment string) *Label {
	if !s.Policy(r).Labels {
		return nil
	}
	mark := Mark{Outcome: human.Outcome, Comment: decision.Text(comment)}
	mark.complete(decision.Ask)
	return &Label{Mark: mark, Source: FromApproval, By: human.By, At: human.At}
}

// Mark labels a decision of r on behalf of an approver, and returns it as it then stands.
func (s *Service) Mark(ctx context.Context, r *room.Room, id uuid.UUID, by string, source Source, mark Mark) (*decision.Record, error) {
	record, err := s.store.Decision(ctx, r.Key, id)
	if err != nil {
		return nil, err
	}
	if err := mark.clean(s.Verdicts(r, record)); err != nil {
		return nil, err
	}
	if err := s.Policy(r).RequireLabels(); err != nil {
		return nil, err
	}
	mark.complete(record.Verdict)
	if err := s.store.SaveLabel(ctx, record, &Label{Mark: mark, Source: source, By: by, At: time.Now().UTC().Truncate(time.Millisecond)}); err != nil {
		return nil, err
	}
	return s.store.Decision(ctx, r.Key, id)
}

// Verdicts lists the verdicts that a decision could have had.
func (s *Service) Verdicts(r *room.Room, record *decision.Record) []decision.Verdict {
	setup, err := s.catalog.Setup(r, record.Kind)
	if err != nil {
		// A kind outside the catalog has no other verdict that is known here.
		return []decision.Verdict{record.Verdict}
	}
	return setup.Pack.Verdicts
}

func (m *Mark) clean(verdicts []decision.Verdict) error {
	switch {
	case m.Outcome == "" && m.Verdict == "":
		return fault.Field("outcome", "Give an outcome (approved, denied or escalated), or the right verdict, one of %v.", verdicts)
	case !slices.Contains([]string{"", decision.Approved, decision.Denied, decision.Escalated}, m.Outcome):
		return fault.Field("outcome", "Use approved, denied or escalated. The right verdict goes in verdict.")
	case m.Verdict != "" && !slices.Contains(verdicts, decision.Verdict(m.Verdict)):
		return fault.Field("verdict", "Use one of this kind's verdicts: %v.", verdicts)
	}
	comment, err := CleanComment(string(m.Comment))
	m.Comment = decision.Text(comment)
	return err
}

// complete fills in the half that was not given. Where the verdicts are allow, ask and deny, an
// outcome speaks of the call. For any other kind it speaks of the verdict that was given.
func (m *Mark) complete(given decision.Verdict) {
	right := map[string]decision.Verdict{decision.Approved: given}
	if given == decision.Allow || given == decision.Ask || given == decision.Deny {
		right = map[string]decision.Verdict{decision.Approved: decision.Allow, decision.Denied: decision.Deny}
	}
	switch verdict := decision.Verdict(m.Verdict); {
	case verdict == "":
		m.Verdict = decision.Text(right[m.Outcome])
	case m.Outcome != "":
	case verdict == right[decision.Approved]:
		m.Outcome = decision.Approved
	case verdict == decision.Ask:
		m.Outcome = decision.Escalated
	default:
		m.Outcome = decision.Denied
	}
}

// Evidence is what a room has kept about one decision, for its approvers.
type Evidence struct {
	// Labels has the label that stands first, and then those that it replaced.
	Labels []Label `json:"labels"`
	// Input is the request with its secrets masked.
	Input jsontext.Value `json:"input"`
}

// Evidence returns as much as the room's policy allows today.
func (s *Service) Evidence(ctx context.Context, r *room.Room, id uuid.UUID) (evidence Evidence, err error) {
	policy := s.Policy(r)
	if !policy.NoTrain {
		if evidence.Labels, err = s.store.LabelHistory(ctx, r.Key, id); err != nil {
			return evidence, err
		}
	}
	if decision.CreatedAt(id).After(policy.oldestInput()) {
		evidence.Input, err = s.store.KeptInput(ctx, r.Key, id)
	}
	return evidence, err
}
