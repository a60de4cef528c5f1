package api

import (
	"errors"
	"log/slog"
	"net/http"

	"github.com/labstack/echo/v4"

	"usher/engine/fault"
)

// Problem is the body of every error.
type Problem struct {
	Error   string `json:"error"`
	Message string `json:"message"`
}

// Explain gives an error its status and a body that is safe to send. It logs the errors that are Usher's own.
func Explain(c echo.Context, err error) (int, Problem) {
	if known, ok := fault.As(err); ok {
		return known.Class.Status(), Problem{known.Code, known.Error()}
	}
	switch {
	case errors.Is(err, echo.ErrNotFound):
		return http.StatusNotFound, Problem{"no_route", "There is no such route. /openapi.json lists them."}
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return http.StatusMethodNotAllowed, Problem{"wrong_method", "This route takes " + c.Response().Header().Get(echo.HeaderAllow) + "."}
	}
	if c.Request().Context().Err() == nil {
		slog.ErrorContext(c.Request().Context(), "request failed", "method", c.Request().Method, "route", c.Path(), "error", err)
	}
	return http.StatusInternalServerError, Problem{"internal", "Usher could not complete the request; its log has the cause. Check /readyz, then try again."}
}

// Fail answers with an error, unless the reply has begun.
func Fail(err error, c echo.Context) {
	status, problem := Explain(c, err)
	if c.Response().Committed {
		return
	}
	if status == http.StatusBadRequest && speaksProtocol(c) {
		status = http.StatusUnprocessableEntity // The protocol's status for a bad request.
	}
	// If this fails too, the caller has gone.
	_ = sendProblem(Call{Context: c}, status, problem)
}

// sendProblem writes an error body, in the shape that the route's callers read.
func sendProblem(c Call, status int, problem Problem) error {
	switch status {
	case http.StatusUnauthorized:
		c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		c.Response().Header().Set(echo.HeaderRetryAfter, "1")
	}
	if speaksProtocol(c) {
		return c.Reply(status, newProtocolProblem(c, problem))
	}
	return c.Reply(status, problem)
}
