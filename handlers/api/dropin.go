package api

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"usher/engine"
	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/systemone"
	"usher/engine/systemone/dropin"
)

// DropIn serves the System One protocol itself, under a room's address.
type DropIn struct {
	Engine *engine.Engine
}

// Answer puts a program's own questions to the room's models.
func (h DropIn) Answer(c Call) error {
	setup, err := h.Engine.Catalog.Setup(c.Room, dropin.Name)
	if err != nil {
		return err
	}
	body, err := c.protocolBody()
	if err != nil {
		return err
	}
	in, err := kind.NewInput(c.Room, c.Caller.Subject, body)
	if err != nil {
		return err
	}
	decided, err := h.Engine.Decide(c.Request().Context(), in, setup)
	if err != nil {
		return err
	}
	d := decided.Decision
	// SDKs show this header as the request's ID, which is how a program finds the decision to label.
	c.Response().Header().Set("X-Typesafe-Request-Id", d.ID.String())
	if d.Verdict == dropin.Answered {
		return c.OK(dropin.NewReply(in, decided.Record))
	}
	reason := d.Reasons[0]
	return sendProblem(c, statusOfFailure(reason.Code), Problem{reason.Code, reason.Message})
}

// statusOfFailure tells an SDK whether to mend its request, wait, or give up. An endpoint's refusal
// of Usher's key is a 502, since the caller's own token was good.
func statusOfFailure(code string) int {
	switch code {
	case systemone.InputTooLarge, systemone.ExceedsBudget, systemone.Unsupported, systemone.Rejected:
		return http.StatusBadRequest
	case systemone.OutOfCredit:
		return http.StatusPaymentRequired
	case systemone.RateLimited, systemone.Busy:
		return http.StatusTooManyRequests
	case systemone.TimedOut:
		return http.StatusGatewayTimeout
	case systemone.Overloaded, systemone.Loading, systemone.CircuitOpen, systemone.KeyNeeded, systemone.NoModel, decision.NotRecorded:
		return http.StatusServiceUnavailable
	}
	return http.StatusBadGateway
}

type modelCard struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	ReleaseDate string `json:"release_date"`
}

// Models lists the room's models, in cascade order.
func (h DropIn) Models(c Call) error {
	var list struct {
		Models []modelCard `json:"models"`
	}
	for _, profile := range h.Engine.Directory.Cascade(c.Room) {
		list.Models = append(list.Models, modelCard{Name: profile.Model, Description: "Through the profile " + profile.Name + "."})
	}
	return c.OK(list, nil)
}

// protocolProblem is Usher's error body with the protocol's detail beside it.
type protocolProblem struct {
	Error   string `json:"error,omitempty"`
	Message string `json:"message"`
	Detail  struct {
		Type    string `json:"error_type"`
		Message string `json:"message"`
	} `json:"detail"`
}

func newProtocolProblem(c echo.Context, problem Problem) protocolProblem {
	body := protocolProblem{Error: problem.Error, Message: problem.Message}
	body.Detail.Type, body.Detail.Message = problem.Error, problem.Message
	if problem.Error == systemone.InputTooLarge {
		body.Detail.Type = "max_tokens_exceeded" // Programs look for this name to know when to send less.
	}
	if c.Request().Header.Get("X-Typesafe-Sdk") != "" {
		body.Error = "" // TypeSafe's SDK would show this code in place of the message.
	}
	return body
}

// speaksProtocol reports whether a request is for a route of DropIn, whose errors SDKs read.
func speaksProtocol(c echo.Context) bool { return strings.HasPrefix(c.Path(), "/rooms/:id/v1/") }
