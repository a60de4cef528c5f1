package api

import (
	"strconv"
	"time"

	"usher/engine/approval"
	"usher/engine/fault"
)

// Approvals lists, awaits and answers approvals. The service checks the caller against each one's room.
type Approvals struct{ Service *approval.Service }

// List returns a page of the approvals that the caller's rooms hold.
func (h Approvals) List(c Call) error {
	query, err := approval.ParseQuery(c.QueryParams())
	if err != nil {
		return err
	}
	return c.OK(h.Service.List(c.Request().Context(), c.Caller, query))
}

// Get returns one approval, after waiting for a change if asked to.
func (h Approvals) Get(c Call) error {
	wait, err := parseWait(c.QueryParam("wait"))
	if err != nil {
		return err
	}
	return c.OK(h.Service.Wait(c.Request().Context(), c.Caller, c.Param("approval"), wait))
}

func parseWait(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil || text == "" {
		text = "0" + text + "s"
	}
	wait, err := time.ParseDuration(text)
	if err != nil || wait < 0 {
		return 0, fault.Field("wait", "Use a duration such as 30s. The longest wait is %.0fs.", approval.MaxWait.Seconds())
	}
	return wait, nil
}

// Answer approves, denies or escalates.
func (h Approvals) Answer(c Call) error {
	var answer approval.Answer
	if err := c.Read(&answer); err != nil {
		return err
	}
	return c.OK(h.Service.Answer(c.Request().Context(), c.Caller, c.Param("approval"), answer))
}
