package review

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"time"

	"github.com/google/uuid"

	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/room"
)

// Promotion is one step to enforce, with the evidence that was before whoever took it.
type Promotion struct {
	ID     uuid.UUID `json:"id"`
	RoomID string    `json:"roomId"`
	Kind   string    `json:"kind"`
	By     string    `json:"by"`
	At     time.Time `json:"at"`
	// Before is what the room itself had set. Thresholds and MarginMin are the values that came into force.
	Before     room.KindSettings  `json:"before"`
	Thresholds map[string]float64 `json:"thresholds"`
	MarginMin  float64            `json:"marginMin"`
	Evidence   *Trial             `json:"evidence"`
	// Lapse says why the evidence stopped applying.
	Lapse        decision.Text `json:"lapse"`
	RolledBackBy decision.Text `json:"rolledBackBy"`
	// Answers is how the model answered at the time, to tell drift by.
	Answers []float64 `json:"-"`
}

// Status is whether a kind's thresholds rest on evidence.
type Status string

// A kind is Lapsed if it was calibrated, and its model, pack or answers have since changed.
const (
	Uncalibrated Status = "uncalibrated"
	Calibrated   Status = "calibrated"
	Lapsed       Status = "lapsed"
)

// Standing is a kind's status, with its latest promotion if it has one.
type Standing struct {
	Status    Status        `json:"status"`
	Why       decision.Text `json:"why"`
	Promotion *Promotion    `json:"promotion"`
}

func hasThresholds(setup *kind.Setup, thresholds map[string]float64, marginMin float64) bool {
	basis := setup.Basis(true, nil)
	return basis.MarginMin == marginMin && maps.Equal(basis.Thresholds, thresholds)
}

func (p *Promotion) standing(setup *kind.Setup) Standing {
	switch {
	case !p.Evidence.Certified():
		return Standing{Uncalibrated, "It was promoted without a guarantee.", p}
	case setup.Stance() != decision.Enforce:
		return Standing{Uncalibrated, "It is no longer enforced.", p}
	case setup.Pack.Ref() != p.Evidence.Pack:
		return Standing{Lapsed, decision.Text(fmt.Sprintf("The pack changed from %s to %s.", p.Evidence.Pack, setup.Pack.Ref())), p}
	case !hasThresholds(setup, p.Thresholds, p.MarginMin):
		return Standing{Uncalibrated, "Its thresholds have changed since they were certified.", p}
	case p.Lapse != "":
		return Standing{Lapsed, p.Lapse, p}
	}
	return Standing{Status: Calibrated, Promotion: p}
}

// Standing says whether a kind of r is calibrated.
func (s *Service) Standing(ctx context.Context, r *room.Room, setup *kind.Setup) (Standing, error) {
	promotions, err := s.Store.Promotions(ctx, r.Key)
	for _, p := range promotions {
		if p.Kind == setup.Kind.Name {
			return p.standing(setup), nil
		}
	}
	return Standing{Status: Uncalibrated}, err
}

// Lapses lists the kinds of some rooms whose calibration has lapsed.
func (s *Service) Lapses(ctx context.Context, rooms []*room.Room) (lapses []Standing, err error) {
	if len(rooms) == 0 {
		return nil, nil
	}
	keys := make([]int64, len(rooms))
	for i, r := range rooms {
		keys[i] = r.Key
	}
	promotions, err := s.Store.Promotions(ctx, keys...)
	for _, p := range promotions {
		if _, setup := s.place(p); setup != nil && p.standing(setup).Status == Lapsed {
			lapses = append(lapses, p.standing(setup))
		}
	}
	return lapses, err
}

// place returns a nil setup if the promotion's room or kind is gone.
func (s *Service) place(p *Promotion) (r *room.Room, setup *kind.Setup) {
	if r = s.Directory.Room(p.RoomID); r != nil {
		setup, _ = s.Catalog.Setup(r, p.Kind)
	}
	return r, setup
}

// Promote applies a proposal and enforces the kind, as one change that is recorded with its trial.
func (s *Service) Promote(ctx context.Context, by string, r *room.Room, kindName string, proposal Proposal) (Standing, error) {
	trial, err := s.Try(ctx, r, kindName, proposal)
	if err != nil {
		return Standing{}, err
	}
	id, basis, before := decision.NewID(), trial.Setup.Basis(true, nil), r.Decisions.Kinds[kindName]
	p := &Promotion{
		ID: id, RoomID: r.ID, Kind: kindName, By: by, At: decision.CreatedAt(id), Evidence: trial, Answers: trial.answers,
		Before: room.KindSettings{Mode: before.Mode, Thresholds: before.Thresholds, MarginMin: before.MarginMin}, Thresholds: basis.Thresholds, MarginMin: basis.MarginMin,
	}
	renewed, err := s.renewedBy(ctx, r, trial)
	if err != nil {
		return Standing{}, err
	} else if renewed != nil {
		p.Before = renewed.Before // Otherwise rolling back would change nothing.
	}
	// The record goes first: should the rest fail, a record whose settings are not in force claims nothing.
	ctx = context.WithoutCancel(ctx)
	if err := s.Store.SavePromotion(ctx, r.Key, p); err != nil {
		return Standing{}, err
	}
	if err := s.set(ctx, by, r, kindName, trial.Setup.Layers[0]); err != nil {
		return Standing{}, errors.Join(err, s.Store.DeletePromotion(ctx, id))
	}
	return p.standing(trial.Setup), nil
}

// renewedBy returns the latest promotion, if it put in force the very settings that were tried.
func (s *Service) renewedBy(ctx context.Context, r *room.Room, trial *Trial) (*Promotion, error) {
	setup, err := s.Catalog.Setup(r, trial.Setup.Kind.Name)
	if err != nil || !trial.InForce(setup) {
		return nil, err
	}
	standing, err := s.Standing(ctx, r, setup)
	if latest := standing.Promotion; latest != nil && hasThresholds(setup, latest.Thresholds, latest.MarginMin) {
		return latest, nil
	}
	return nil, err
}

// renews reports whether two promotions lead from the same settings to the same.
func (p *Promotion) renews(earlier *Promotion) bool {
	return p.MarginMin == earlier.MarginMin && maps.Equal(p.Thresholds, earlier.Thresholds) && reflect.DeepEqual(p.Before, earlier.Before)
}

// InForce reports whether a kind is enforced with the very thresholds that were tried.
func (t *Trial) InForce(setup *kind.Setup) bool {
	tried := t.Setup.Basis(true, nil)
	return setup.Stance() == decision.Enforce && hasThresholds(setup, tried.Thresholds, tried.MarginMin)
}

// RollBack restores the mode and thresholds from before a kind's latest promotion.
func (s *Service) RollBack(ctx context.Context, by string, r *room.Room, kindName string) error {
	setup, err := s.Catalog.Setup(r, kindName)
	if err != nil {
		return err
	}
	standing, err := s.Standing(ctx, r, setup)
	if err != nil {
		return err
	}
	p := standing.Promotion
	if p == nil {
		return fault.New(fault.ClassConflict, "not_promoted", "%s has no promotion to roll back. Set its mode under Room Decisions.", kindName)
	}
	ctx = context.WithoutCancel(ctx)
	if err := s.set(ctx, by, r, kindName, p.Before); err != nil {
		return err
	}
	// The promotions that it renewed go with it.
	for undone := p; undone != nil && p.renews(undone); undone = standing.Promotion {
		undone.RolledBackBy = decision.Text(by)
		if err := s.Store.SavePromotion(ctx, r.Key, undone); err != nil {
			return err
		}
		if standing, err = s.Standing(ctx, r, setup); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) set(ctx context.Context, by string, r *room.Room, kindName string, to room.KindSettings) error {
	_, err := s.Directory.EditRoom(ctx, by, r.ID, func(settings *room.Settings) error {
		settings.Decisions.Edit(kindName, func(k *room.KindSettings) {
			k.Mode, k.Thresholds, k.MarginMin = to.Mode, maps.Clone(to.Thresholds), to.MarginMin
		})
		return nil
	})
	return err
}
