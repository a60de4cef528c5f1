package api

import (
	"cmp"

	"usher/engine"
	"usher/engine/decision"
	"usher/engine/kind"
	"usher/store"
)

// Decisions makes decisions and reads the log.
type Decisions struct {
	Engine *engine.Engine
	Store  *store.Store
}

// Input reads a request for decisions, of at most limit bytes.
func (c Call) Input(limit int64) (*kind.Input, error) {
	body, err := c.Body(limit)
	if err != nil {
		return nil, err
	}
	return kind.NewInput(c.Room, c.Caller.Subject, body)
}

// Decide makes one decision.
func (h Decisions) Decide(c Call) error {
	setup, err := h.Engine.Catalog.Setup(c.Room, c.Param("kind"))
	if err != nil {
		return err
	}
	in, err := c.Input(cmp.Or(setup.Kind.MaxBody, kind.DefaultMaxBody))
	if err != nil {
		return err
	}
	decided, err := h.Engine.Decide(c.Request().Context(), in, setup)
	return c.OK(&decided.Decision, err)
}

// List returns a page of the log.
func (h Decisions) List(c Call) error {
	filter, err := decision.ParseFilter(c.QueryParams())
	if err != nil {
		return err
	}
	if err := h.Engine.Catalog.CheckFilter(c.Request().Context(), h.Store, c.Room.Key, filter); err != nil {
		return err
	}
	records, next, err := h.Store.Decisions(c.Request().Context(), c.Room.Key, filter)
	page := decision.Page{NextCursor: decision.Text(next), Decisions: make([]decision.Decision, len(records))}
	for i, record := range records {
		page.Decisions[i] = record.Decision()
	}
	return c.OK(&page, err)
}

// Get returns one decision of the log.
func (h Decisions) Get(c Call) error {
	id, err := c.decisionID()
	if err != nil {
		return err
	}
	record, err := h.Store.Decision(c.Request().Context(), c.Room.Key, id)
	if err != nil {
		return err
	}
	return c.OK(record.Decision(), nil)
}
