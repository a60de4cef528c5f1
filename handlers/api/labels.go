package api

import (
	"github.com/google/uuid"

	"usher/engine/calibrate/label"
	"usher/engine/decision"
	"usher/engine/fault"
)

// Labels takes people's marks on decisions, and returns what a room has kept of them.
type Labels struct{ Service *label.Service }

func (c Call) decisionID() (uuid.UUID, error) {
	id, err := uuid.Parse(c.Param("decision"))
	if err != nil {
		return id, fault.NotFound("decision", c.Param("decision"))
	}
	return id, nil
}

// Mark labels a decision, and returns it.
func (h Labels) Mark(c Call) error {
	return c.mark(func(id uuid.UUID, mark label.Mark) (*decision.Record, error) {
		return h.Service.Mark(c.Request().Context(), c.Room, id, c.Caller.Subject, label.FromMark, mark)
	})
}

func (c Call) mark(save func(uuid.UUID, label.Mark) (*decision.Record, error)) error {
	id, err := c.decisionID()
	if err != nil {
		return err
	}
	var mark label.Mark
	if err := c.Read(&mark); err != nil {
		return err
	}
	record, err := save(id, mark)
	if err != nil {
		return err
	}
	return c.OK(record.Decision(), nil)
}

// Evidence returns a decision's labels and kept input.
func (h Labels) Evidence(c Call) error {
	id, err := c.decisionID()
	if err != nil {
		return err
	}
	return c.OK(h.Service.Evidence(c.Request().Context(), c.Room, id))
}
