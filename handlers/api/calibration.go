package api

import (
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"usher/engine/calibrate/label"
	"usher/engine/calibrate/review"
	"usher/engine/decision"
)

// Calibration serves the review queue, a kind's figures, replay and promotion.
type Calibration struct{ Service *review.Service }

type reviewItem struct {
	Decision *decision.Decision `json:"decision"`
	Input    jsontext.Value     `json:"input"`
	Progress review.Progress    `json:"progress"`
}

// Next returns the decision to label now.
func (h Calibration) Next(c Call) error {
	item, err := h.Service.Next(c.Request().Context(), c.Room, c.Param("kind"))
	reply := reviewItem{Input: item.Input, Progress: item.Progress}
	if item.Record != nil {
		reply.Decision = new(item.Record.Decision())
	}
	return c.OK(reply, err)
}

// Label takes the word on a decision that Next gave.
func (h Calibration) Label(c Call) error {
	return c.mark(func(id uuid.UUID, mark label.Mark) (*decision.Record, error) {
		return h.Service.Label(c.Request().Context(), c.Room, id, c.Caller.Subject, mark)
	})
}

// Report returns what the labels say of a model.
func (h Calibration) Report(c Call) error {
	scope := review.Scope{Kind: c.Param("kind"), Model: c.QueryParam("model"), Pack: c.QueryParam("pack"), Class: c.QueryParam("class")}
	return c.OK(h.Service.Report(c.Request().Context(), c.Room, scope))
}

// Replay tries a proposal, and changes nothing.
func (h Calibration) Replay(c Call) error {
	var proposal review.Proposal
	if err := c.Read(&proposal); err != nil {
		return err
	}
	return c.OK(h.Service.Try(c.Request().Context(), c.Room, c.Param("kind"), proposal))
}

// Promote applies a proposal and enforces the kind.
func (h Calibration) Promote(c Call) error {
	var proposal review.Proposal
	if err := c.Read(&proposal); err != nil {
		return err
	}
	return c.OK(h.Service.Promote(c.Request().Context(), c.Caller.Subject, c.Room, c.Param("kind"), proposal))
}

// RollBack undoes the latest promotion.
func (h Calibration) RollBack(c Call) error {
	return c.Done(h.Service.RollBack(c.Request().Context(), c.Caller.Subject, c.Room, c.Param("kind")))
}
