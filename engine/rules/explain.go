package rules

import (
	"fmt"
	"log/slog"
	"slices"

	"usher/engine/fault"
	"usher/engine/pack/match"
	"usher/engine/systemone"
)

// verdict is the outcome of a rule that this finding stops. Its message is stored, so it says what was wanted and not what was found.
func (f Finding) verdict() (Outcome, string) {
	if f.Failure != nil {
		return Failed, f.Failure.Message
	}
	check := f.Checks[slices.IndexFunc(f.Checks, func(c Check) bool { return !c.Passed })]
	if check.Subject == Missing {
		return NotMatched, fmt.Sprintf("The event has nothing at %s.", check.On)
	}
	return NotMatched, "It needs: " + check.Demand() + "."
}

// Demand says what the check asks for, such as "is_death confidence is at least 0.8".
func (c Check) Demand() string {
	subject := c.On
	if c.Subject != "value" && c.Subject != Missing && c.Subject != "answer" {
		subject += "'s " + c.Subject
	}
	switch {
	case c.Operator != Exists:
		return subject + " " + Wording(c.Operator) + " " + c.Want
	case c.Want == "false":
		return subject + " is absent"
	}
	return subject + " exists"
}

// Wording is an operator in words.
func Wording(operator match.Operator) string {
	switch operator {
	case match.Eq:
		return "is"
	case match.Neq:
		return "is not"
	case match.Gt:
		return "is above"
	case match.Gte:
		return "is at least"
	case match.Lt:
		return "is below"
	case match.Lte:
		return "is at most"
	default:
		return string(operator)
	}
}

// storeFailure logs an error that is not fit to show, and returns what is.
func (r *run) storeFailure(err error) *systemone.Failure {
	slog.Error("event rule could not reach the database", "room", r.room.ID, "error", err)
	return systemone.Fail("database", "Usher's database did not answer in time.")
}

// messageOf leaves out a fault's field, which is of use only in the editor.
func messageOf(err error) string {
	if f, ok := fault.As(err); ok {
		return f.Message
	}
	return err.Error()
}
