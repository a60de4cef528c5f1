package account

import (
	"context"
	"math"
	"time"

	"usher/engine/fault"
)

// Wrong passwords allowed in one window.
const (
	ThrottleWindow     = 15 * time.Minute
	maxPerAddress      = 100
	MaxPerNameAndPlace = 5
	MaxPerName         = 30
)

type counter struct {
	key []byte
	max int
	// refund is how many attempts the right password takes off.
	refund int
}

// counters are in the order in which they are charged. An address that is shut out charges no further,
// so one address alone cannot lock a person out everywhere.
func (a Attempt) counters() []counter {
	place := a.From.Unmap().String()
	if a.From.Unmap().Is6() {
		// One subscriber holds a whole /64.
		network, _ := a.From.Prefix(64)
		place = network.String()
	}
	// Keys are hashed because people type their password into the name's field.
	return []counter{
		{digest(place + " "), maxPerAddress, 1},
		{digest(place + " name " + a.Username), MaxPerNameAndPlace, MaxPerNameAndPlace},
		{digest("name " + a.Username), MaxPerName, 1},
	}
}

// throttle counts an attempt before its password is checked, so that parallel guesses gain nothing.
func (s *Service) throttle(ctx context.Context, attempt Attempt) error {
	now := s.Now()
	if err := s.store.DeleteExpiredAccountData(ctx, now); err != nil {
		return err
	}
	for _, c := range attempt.counters() {
		attempts, ends, err := s.store.CountPasswordAttempt(ctx, c.key, now.Add(ThrottleWindow))
		if err != nil {
			return err
		}
		if attempts > c.max {
			minutes := math.Ceil(ends.Sub(now).Round(time.Second).Minutes())
			return fault.New(fault.ClassBusy, "too_many_attempts",
				"Too many wrong passwords. Try again in %.0f min, or ask an admin for a password link.", max(minutes, 1))
		}
	}
	return nil
}

func (s *Service) forgive(ctx context.Context, attempt Attempt) error {
	for _, c := range attempt.counters() {
		if err := s.store.RefundPasswordAttempts(ctx, c.key, c.refund); err != nil {
			return err
		}
	}
	return nil
}
