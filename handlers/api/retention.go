package api

import "usher/engine/decision/audit"

// Retention serves the setting of how long decisions are kept.
type Retention struct{ Chain *audit.Chain }

// Get returns the setting.
func (h Retention) Get(c Call) error { return c.OK(h.Chain.Retention(c.Request().Context())) }

// Put changes it. Who changed it and when may be sent back, and are ignored.
func (h Retention) Put(c Call) error {
	setting, err := h.Chain.Retention(c.Request().Context())
	if err != nil {
		return err
	}
	if err := c.Read(&setting); err != nil {
		return err
	}
	if err := h.Chain.SetRetention(c.Request().Context(), c.Caller.Subject, setting.Days); err != nil {
		return err
	}
	return h.Get(c)
}

// Delete goes back to keeping decisions for ever.
func (h Retention) Delete(c Call) error {
	return c.Done(h.Chain.SetRetention(c.Request().Context(), c.Caller.Subject, nil))
}
