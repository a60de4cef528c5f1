package api

import (
	"usher/engine/fault"
	"usher/engine/hook"
	"usher/store"
)

// Clients keeps the time at which each coding agent last called its hook.
type Clients struct{ Store *store.Store }

// List returns the room's sightings.
func (h Clients) List(c Call) error {
	sightings, err := h.Store.Sightings(c.Request().Context(), c.Room.ID)
	return c.OK(struct {
		Clients []hook.Sighting `json:"clients"`
	}{sightings}, err)
}

// Report notes that the caller's hook has just fired.
func (h Clients) Report(c Call) error {
	var report hook.Report
	if err := c.Read(&report); err != nil {
		return err
	}
	host, err := hook.Find(report.Client)
	if err != nil || report.Client == "" {
		return fault.Field("client", "Use claude, codex, gemini or cursor.")
	}
	return c.Done(h.Store.SaveSighting(c.Request().Context(), c.Room.ID, host.Name, c.Caller.Subject))
}
