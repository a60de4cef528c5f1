package review

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"usher/engine/calibrate"
	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/room"
)

// watched is how many of the latest decisions stand for how a model answers.
const watched = 500

// spread puts each of a model's answers on one scale, by its prediction and then its probability, and sorts them.
func spread(setup *kind.Setup, model string, records []*decision.Record) (answers []float64) {
	for _, record := range records {
		for _, reading := range calibrate.Readings(setup, record, "") {
			if reading.Model != model || reading.Pack != setup.Pack.Ref() || answeredFromCache(record) {
				continue
			}
			rank := setup.Pack.Rank(decision.Verdict(reading.Prediction))
			if reading.Prediction == calibrate.Harmful {
				rank = 0
			}
			answers = append(answers, float64(rank)+reading.Probability)
		}
	}
	slices.Sort(answers)
	return answers
}

// lapsed is the data of the event calibration.lapsed.
type lapsed struct {
	Kind        string    `json:"kind"`
	Why         string    `json:"why"`
	PromotionID uuid.UUID `json:"promotionId"`
}

// Watch ends each calibration whose model, pack or answers have changed, and raises one event for it.
func (s *Service) Watch(ctx context.Context) error {
	promotions, err := s.Store.Promotions(ctx)
	for _, p := range promotions {
		if r, setup := s.place(p); setup != nil && p.Lapse == "" {
			err = errors.Join(err, s.watch(ctx, r, setup, p))
		}
	}
	return err
}

func (s *Service) watch(ctx context.Context, r *room.Room, setup *kind.Setup, p *Promotion) error {
	standing := p.standing(setup)
	if standing.Status == Uncalibrated {
		return nil
	}
	records, _, err := s.Store.Decisions(ctx, r.Key, decision.Filter{Kind: p.Kind, After: p.ID, Limit: watched})
	if err != nil {
		return err
	}
	why := string(standing.Why)
	switch model := s.modelInUse(r, records); {
	case why != "":
	case model != "" && model != p.Evidence.Model:
		why = fmt.Sprintf("The model changed from %s to %s.", p.Evidence.Model, model)
	case calibrate.Drifted(p.Answers, spread(setup, p.Evidence.Model, records)):
		why = "The model's answers have drifted from those that it was calibrated on."
	default:
		return nil
	}
	first, err := s.Store.LapsePromotion(ctx, p.ID, why)
	if first {
		s.Announce(r, "calibration", "lapsed", func() jsontext.Value { return kind.Result(lapsed{p.Kind, why, p.ID}) })
	}
	return err
}
