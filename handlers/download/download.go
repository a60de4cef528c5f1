// Package download sends exports, for the API and the console alike.
package download

import (
	"io"
	"log/slog"
	"mime"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"usher/engine/decision/export"
	"usher/engine/room/config"
)

// stallTimeout frees the export's place when its reader has stopped reading.
const stallTimeout = 2 * time.Minute

// Send streams a file, unless preparing it failed. A failure before its first byte is returned. After that, the file gets a last
// line that says so and the connection is cut, which every HTTP client reports as a failed transfer.
func Send(c echo.Context, file export.File, err error) error {
	if err != nil {
		return err
	}
	ctx := c.Request().Context()
	to := &attachment{c: c, file: file, control: http.NewResponseController(c.Response().Writer)}
	err = file.Write(ctx, to)
	if err == nil || !c.Response().Committed {
		// The connection may serve another request.
		_ = to.control.SetWriteDeadline(time.Time{})
		return err
	}
	if ctx.Err() == nil {
		slog.ErrorContext(ctx, "export broke off", "route", c.Path(), "error", err)
	}
	_, _ = io.WriteString(to, export.BrokenOff)
	_ = to.control.Flush()
	panic(http.ErrAbortHandler)
}

// Settings sends the file of all settings.
func Settings(c echo.Context, settings *config.Service) error {
	text, err := settings.Export(c.Request().Context())
	if err != nil {
		return err
	}
	saveAs(c, config.FileName())
	return c.JSONBlob(http.StatusOK, text)
}

func saveAs(c echo.Context, name string) {
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// attachment sets its headers with the first write, so that an error before it is an ordinary reply.
type attachment struct {
	c       echo.Context
	file    export.File
	control *http.ResponseController
}

func (a *attachment) Write(text []byte) (int, error) {
	if !a.c.Response().Committed {
		a.c.Response().Header().Set(echo.HeaderContentType, a.file.Format.MediaType())
		saveAs(a.c, a.file.Name)
	}
	// This fails only where there is no connection that could stall, or the write is about to fail too.
	_ = a.control.SetWriteDeadline(time.Now().Add(stallTimeout))
	return a.c.Response().Write(text)
}
