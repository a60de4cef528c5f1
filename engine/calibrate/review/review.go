// Package review takes a kind from shadow to enforce on evidence: a queue of decisions to label, the figures that the
// labels give, a replay of other thresholds, and a promotion that stands until the model, the pack or the answers change.
package review

import (
	"context"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"usher/engine/calibrate"
	"usher/engine/calibrate/label"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/engine/room/directory"
)

// Labelled is a label with its own copy of the decision.
type Labelled struct {
	Record    *decision.Record
	Challenge *decision.Score
	Right     decision.Verdict
}

// Store keeps what is worked out from labels, and promotions.
type Store interface {
	Decisions(ctx context.Context, roomKey int64, f decision.Filter) (records []*decision.Record, next string, err error)
	Challenges(ctx context.Context, roomKey int64, ids []uuid.UUID) (map[uuid.UUID]*decision.Score, error)
	ReviewState(ctx context.Context, roomKey int64, kind string, ids []uuid.UUID) (map[uuid.UUID]State, error)
	ReviewProgress(ctx context.Context, roomKey int64, kind string) (Progress, error)

	// RefreshReadings replaces the readings of each of a room's labels that is new or has changed.
	RefreshReadings(ctx context.Context, roomKey int64, read func(Labelled) []calibrate.Reading) error
	RoomsWithUnreadLabels(ctx context.Context) ([]string, error)
	ReadingGroups(ctx context.Context, roomKey int64, kind string) ([]Group, error)
	// RandomPoints, PairedReadings and RandomSample read the random sample alone. The last gives its newest labels, of any class.
	RandomPoints(ctx context.Context, roomKey int64, scope Scope) ([]calibrate.Point, error)
	PairedReadings(ctx context.Context, roomKey int64, scope Scope) (map[string]calibrate.Paired, error)
	RandomSample(ctx context.Context, roomKey int64, scope Scope, limit int, take func(Labelled)) error

	// SavePromotion creates or replaces the promotion with p's ID.
	SavePromotion(ctx context.Context, roomKey int64, p *Promotion) error
	DeletePromotion(ctx context.Context, id uuid.UUID) error
	// Promotions returns, for each room and kind, the latest that was not rolled back. No room means every room.
	Promotions(ctx context.Context, roomKeys ...int64) ([]*Promotion, error)
	// LapsePromotion reports whether it was the first to do so.
	LapsePromotion(ctx context.Context, id uuid.UUID, why string) (bool, error)
}

// Service is safe for concurrent use. Its callers check permissions.
type Service struct {
	Store     Store
	Directory *directory.Directory
	Catalog   *kind.Catalog
	Labels    *label.Service
	// Announce raises one of Usher's own events in a room.
	Announce func(r *room.Room, feature, event string, data func() jsontext.Value)
}

// Kinds lists the kinds of a room that have a threshold to calibrate.
func (s *Service) Kinds(r *room.Room) []*kind.Setup {
	return slices.DeleteFunc(s.Catalog.Setups(r), func(setup *kind.Setup) bool { return !Calibratable(setup) })
}

// Calibratable reports whether a kind has a threshold on a model's answers, and can be replayed.
func Calibratable(setup *kind.Setup) bool {
	return setup.Kind.NewFacts != nil && len(calibrate.Dials(setup.Pack)) > 0
}

func (s *Service) setup(r *room.Room, name string) (*kind.Setup, error) {
	setup, err := s.Catalog.Setup(r, name)
	if err != nil {
		return nil, err
	}
	if !Calibratable(setup) {
		return nil, fault.New(fault.ClassNotFound, "not_calibratable", "%s has no threshold on a model's answers, so there is nothing to calibrate.", name)
	}
	if policy := s.Labels.Policy(r); policy.NoTrain {
		return nil, policy.Veto()
	}
	return setup, nil
}

// readings reads a record by the pack that decided it, which need not be the one in force.
func (s *Service) readings(r *room.Room, l Labelled) []calibrate.Reading {
	setup, err := s.Catalog.Setup(r, l.Record.Kind)
	if err != nil {
		return nil
	}
	if l.Record.PackVersion != setup.Pack.Ref() {
		if setup.Pack, err = s.Catalog.Pack(l.Record.PackVersion); err != nil {
			return nil
		}
	}
	return calibrate.Readings(setup, l.Record, l.Right, l.Challenge)
}

func (s *Service) refreshReadings(ctx context.Context, r *room.Room) error {
	return s.Store.RefreshReadings(ctx, r.Key, func(l Labelled) []calibrate.Reading {
		if l.Right == "" {
			return nil
		}
		return s.readings(r, l)
	})
}

// RefreshReadings does ahead of time the reading that a report would otherwise wait for.
func (s *Service) RefreshReadings(ctx context.Context) error {
	ids, err := s.Store.RoomsWithUnreadLabels(ctx)
	for _, id := range ids {
		if r := s.Directory.Room(id); r != nil && err == nil {
			err = s.refreshReadings(ctx, r)
		}
	}
	return err
}

func (s *Service) latest(ctx context.Context, r *room.Room, kindName string, limit int) ([]*decision.Record, error) {
	records, _, err := s.Store.Decisions(ctx, r.Key, decision.Filter{Kind: kindName, Limit: limit})
	return records, err
}

// modelInUse is the version that last answered for the room's first profile as it is set now, or empty if none of records shows it.
func (s *Service) modelInUse(r *room.Room, records []*decision.Record) string {
	cascade := s.Directory.Cascade(r)
	for _, record := range records {
		if record.Score == nil || len(record.Score.Trails) == 0 || len(cascade) == 0 {
			continue
		}
		if step := record.Score.Trails[0].Steps[0]; step.Failure == nil && step.Profile == cascade[0].Name && step.Model == cascade[0].Model {
			return calibrate.ModelOf(step)
		}
	}
	return ""
}
