package audit

import (
	"context"
	"time"

	"usher/engine/fault"
)

// The bounds of Retention.Days.
const (
	MinRetentionDays = 7
	MaxRetentionDays = 36500
)

// Retention says how long decisions are kept.
type Retention struct {
	// Days is nil to keep them for ever.
	Days      *int       `json:"days"`
	ChangedBy *string    `json:"changedBy" db:"changed_by"`
	ChangedAt *time.Time `json:"changedAt" db:"changed_at"`
}

// Retention returns the setting.
func (c *Chain) Retention(ctx context.Context) (Retention, error) { return c.store.Retention(ctx) }

// SetRetention takes effect the next time that the chain is tended.
func (c *Chain) SetRetention(ctx context.Context, by string, days *int) error {
	if days != nil {
		if err := checkDays(*days); err != nil {
			return err
		}
	}
	return c.store.SaveRetention(ctx, Retention{Days: days, ChangedBy: &by, ChangedAt: new(time.Now())})
}

// WouldDelete reports whether keeping that many days would delete decisions at once: those before cutoff.
func (c *Chain) WouldDelete(ctx context.Context, now time.Time, days int) (cutoff time.Time, deletes bool, err error) {
	if err := checkDays(days); err != nil {
		return cutoff, false, err
	}
	cutoff = c.cutoff(now, days)
	rows, err := c.store.CountLogRows(ctx, time.Time{}, cutoff, 1)
	return cutoff, rows > 0, err
}

func checkDays(days int) error {
	if days < MinRetentionDays || days > MaxRetentionDays {
		return fault.Field("days", "Use %d to %d days, or no value to keep decisions for ever.", MinRetentionDays, MaxRetentionDays)
	}
	return nil
}

// cutoff is earlier than the days alone would make it, since the log goes a whole partition at a time.
func (c *Chain) cutoff(now time.Time, days int) time.Time {
	return c.store.PartitionStart(now.AddDate(0, 0, -days))
}

// retain signs its checkpoint before it drops anything, so a crash in between is not taken for tampering.
func (c *Chain) retain(ctx context.Context, last Seal, now time.Time) (Seal, error) {
	retention, err := c.store.Retention(ctx)
	if err != nil {
		return last, err
	}
	// The bounds are checked again, since whoever can edit the log can edit the setting.
	if retention.Days != nil && checkDays(*retention.Days) == nil {
		if cutoff := c.cutoff(now, *retention.Days); cutoff.After(last.KeptFrom) {
			if last, err = c.extend(ctx, last, Seal{Until: last.Until, KeptFrom: cutoff}); err != nil {
				return last, err
			}
		}
	}
	if last.KeptFrom.IsZero() {
		return last, nil
	}
	return last, c.store.DropLogBefore(ctx, last.KeptFrom)
}
