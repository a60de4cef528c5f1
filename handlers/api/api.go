// Package api translates between JSON over HTTP and the engine. It holds no policy.
package api

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/labstack/echo/v4"

	"usher/engine/access"
	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/text/decode"
)

// maxSettingsBody fits a room with its full number of members.
const maxSettingsBody = 8 << 20

// Call is a request that has passed the permission of its route.
type Call struct {
	echo.Context
	Caller access.Principal
	// Room is the room in the path. It is nil on other routes, and for a room that is being created.
	Room *room.Room
}

// Handler answers a call. An error becomes the API's error body.
type Handler func(Call) error

// Body reads the request, and refuses one of more than limit bytes.
func (c Call) Body(limit int64) ([]byte, error) {
	tooLarge := func() error {
		return fault.New(fault.ClassTooLarge, "body_too_large", "The request body is too large: this route takes at most %d KiB.", limit>>10)
	}
	if c.Request().ContentLength > limit {
		return nil, tooLarge()
	}
	body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, c.Request().Body, limit))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, tooLarge()
	} else if err != nil {
		return nil, fault.New(fault.ClassInvalid, "body_incomplete", "The request body broke off or came too slowly. Send it again.")
	}
	return body, nil
}

// Document reads a body of settings, for decode.Settings.
func (c Call) Document() (jsontext.Value, error) {
	body, err := c.Body(maxSettingsBody)
	if err != nil {
		return nil, err
	}
	return decode.Screen(body)
}

// Read fills into from the body, and refuses fields that it does not have.
func (c Call) Read(into any) error {
	doc, err := c.Document()
	if err != nil {
		return err
	}
	return decode.Settings(doc, into)
}

// pathText returns a path parameter that may hold any text.
func (c Call) pathText(name string) string {
	// Echo leaves parameters escaped only when the path has escapes that matter.
	if c.Request().URL.RawPath != "" {
		if text, err := url.PathUnescape(c.Param(name)); err == nil {
			return text
		}
	}
	return c.Param(name)
}

// Reply sends value as JSON.
func (c Call) Reply(status int, value any) error {
	body, err := json.Marshal(value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return fmt.Errorf("encode the reply: %w", err)
	}
	return c.Blob(status, echo.MIMEApplicationJSON, append(body, '\n'))
}

// OK sends value with status 200, unless getting it failed.
func (c Call) OK(value any, err error) error {
	if err != nil {
		return err
	}
	return c.Reply(http.StatusOK, value)
}

// Done answers 204, unless the work failed.
func (c Call) Done(err error) error {
	if err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}
