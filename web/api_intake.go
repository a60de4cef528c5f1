package web

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"

	"github.com/labstack/echo/v4"

	"usher/engine/decision/idempotency"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/handlers/api"
)

const (
	// IntakeBytes bounds the memory that requests for decisions hold while they are worked on.
	IntakeBytes = 64 << 20
	// A request costs its connection and goroutine, and a few copies of its body.
	requestOverhead = 32 << 10
	bodyCopies      = 3

	idempotencyHeader = "Idempotency-Key"
	maxKeyLength      = 255
	// maxKeyedBody is the most that any deciding route takes. Each applies its own limit afterwards.
	maxKeyedBody = 32 << 20
)

// intake is what every request for a decision passes through: a place in the room's
// share of memory, and then its idempotency key, if it has one.
func (s *Services) intake(handle api.Handler) api.Handler {
	return func(c api.Call) error {
		size := c.Request().ContentLength
		if size < 0 || c.Request().Header.Get(echo.HeaderContentEncoding) != "" {
			// The true size is not known yet, and most bodies are small.
			size = max(2*size, kind.DefaultMaxBody/8)
		}
		id, weight := c.Room.ID, min(requestOverhead+bodyCopies*int(min(size, maxKeyedBody)), IntakeBytes/2)
		if !s.Intake.Take(id, weight) {
			return fault.New(fault.ClassBusy, "overloaded", "This room has too many requests under way. Nothing was decided; try again in a second.")
		}
		defer s.Intake.Return(id, weight)
		if key := c.Request().Header.Get(idempotencyHeader); key != "" {
			return s.once(c, key, handle)
		}
		return handle(c)
	}
}

func (s *Services) once(c api.Call, key string, handle api.Handler) error {
	if err := fault.CheckLine(idempotencyHeader, key, maxKeyLength); err != nil {
		return err
	}
	body, err := c.Body(maxKeyedBody)
	if err != nil {
		return err
	}
	request := idempotency.Request{RoomKey: c.Room.Key, Requester: c.Caller.Subject, Key: key, Path: c.Request().URL.Path, Body: body}
	original := c.Response()
	held := &heldReply{ResponseWriter: original.Writer, status: http.StatusOK}
	reply, replayed, err := s.Idempotency.Once(c.Request().Context(), request, func(ctx context.Context) ([]byte, error) {
		c.SetRequest(c.Request().WithContext(ctx))
		c.Request().Body = io.NopCloser(bytes.NewReader(body))
		c.SetResponse(echo.NewResponse(held, c.Echo()))
		defer c.SetResponse(original)
		if err := handle(c); err != nil || held.status == http.StatusOK {
			return held.body.Bytes(), err
		}
		return nil, errNotKept
	})
	switch {
	case errors.Is(err, errNotKept):
		reply = held.body.Bytes()
	case err != nil:
		return err
	case replayed:
		original.Header().Set("Idempotent-Replayed", "true")
	}
	if len(reply) == 0 {
		return c.NoContent(held.status)
	}
	return c.Blob(held.status, echo.MIMEApplicationJSON, reply)
}

// errNotKept marks a reply with another status than 200, which is passed on and never replayed.
var errNotKept = errors.New("reply not kept")

// heldReply keeps a handler's reply back until it is stored.
type heldReply struct {
	http.ResponseWriter
	status int
	body   bytes.Buffer
}

func (h *heldReply) WriteHeader(status int)      { h.status = status }
func (h *heldReply) Write(p []byte) (int, error) { return h.body.Write(p) }
