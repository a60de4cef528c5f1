package label

import (
	"context"
	"time"

	"usher/engine/fault"
	"usher/engine/room"
)

// EvidenceDays is how long Collect has inputs kept.
const EvidenceDays = 14

// Policy is what a room keeps, once every rule has had its say.
type Policy struct {
	Labels    bool
	InputDays int
	// NoTrain and Forbidden, the environment's veto, each rule out both.
	NoTrain, Forbidden bool
}

// Policy returns what r keeps.
func (s *Service) Policy(r *room.Room) Policy {
	defaults := s.catalog.Defaults()
	p := Policy{NoTrain: s.directory.NoTrain(r), Forbidden: defaults.LabelsForbidden()}
	if !p.NoTrain && !p.Forbidden {
		p.Labels, p.InputDays = defaults.LabelsOptIn(r), defaults.KeepInputsDays(r)
	}
	return p
}

// Veto says why the room cannot opt in, or returns nil if it can.
func (p Policy) Veto() error {
	switch {
	case p.NoTrain:
		return fault.New(fault.ClassConflict, "no_train", "One of this room's models is marked “No training” (noTrain), so the room keeps no labels or inputs. Give it other models to collect them.")
	case p.Forbidden:
		return fault.New(fault.ClassConflict, "labels_off", "ROOM_DECISIONS_LABELS=false turns labels and kept inputs off in every room. Unset it on the server to collect them.")
	}
	return nil
}

// RequireLabels says why the room keeps no labels, or returns nil if it keeps them.
func (p Policy) RequireLabels() error {
	if err := p.Veto(); err != nil || p.Labels {
		return err
	}
	return fault.New(fault.ClassConflict, "labels_off",
		"This room has not opted in to labels. An admin opts in with Collect evidence under Room Decisions in the console, or with decisions.labelsOptIn in the API.")
}

func (p Policy) oldestInput() time.Time {
	return time.Now().Add(-time.Duration(p.InputDays) * 24 * time.Hour)
}

// Collect turns labels on in a room and, unless it keeps inputs already, has them kept for EvidenceDays.
func (s *Service) Collect(ctx context.Context, author string, r *room.Room) error {
	policy := s.Policy(r)
	if err := policy.Veto(); err != nil {
		return err
	}
	_, err := s.directory.EditRoom(ctx, author, r.ID, func(settings *room.Settings) error {
		if settings.Decisions.LabelsOptIn = new(true); policy.InputDays == 0 {
			settings.Decisions.KeepInputsDays = new(EvidenceDays)
		}
		return nil
	})
	return err
}
