package console

import (
	"log/slog"
	"net/http"

	"github.com/labstack/echo/v4"

	"usher/engine/fault"
	"usher/views/ui"
)

// Fail answers with an error page, or with a message over the page if htmx asked.
// An error that is not a fault is logged, and the viewer learns only that it happened.
func Fail(c echo.Context, err error) error {
	f, safe := fault.As(err)
	if !safe && c.Request().Context().Err() == nil {
		slog.ErrorContext(c.Request().Context(), "console request failed", "route", c.Path(), "error", err)
	}
	if c.Response().Committed {
		return nil
	}
	code, message := http.StatusInternalServerError, "Usher could not finish this. Try again; if it keeps failing, the server's log has the cause."
	if safe {
		code, message = f.Class.Status(), f.Error()
	}
	header := c.Response().Header()
	header.Del(echo.HeaderContentDisposition)
	header.Del(echo.HeaderContentType)
	c.Response().Status = code
	if FromHTMX(c) {
		header.Set("HX-Retarget", "#toast")
		header.Set("HX-Reswap", "innerHTML")
		header.Set("HX-Reselect", ".notice")
		return Fragment(c, ui.Notice(ui.Bad, message))
	}
	title, icon := describeStatus(code)
	onward := ui.Link{Label: "Go to the Overview", Href: ui.Path()}
	if r := c.Request(); code == http.StatusBadRequest && r.Method == http.MethodGet && r.URL.RawQuery != "" {
		onward = ui.Link{Label: "Open it without filters", Href: Local(r.URL.EscapedPath())}
	}
	return Render(c, title, ui.ErrorPage(icon, title, message, onward))
}

func describeStatus(code int) (string, ui.Icon) {
	switch {
	case code == http.StatusForbidden:
		return "You cannot open this", ui.IconLock
	case code == http.StatusNotFound:
		return "Nothing here", ui.IconSearch
	case code < http.StatusInternalServerError:
		return "That did not work", ui.IconAlert
	}
	return "Something went wrong", ui.IconAlert
}

// NotFound answers an address that is no page.
func NotFound(echo.Context) error {
	return fault.New(fault.ClassNotFound, "not_found", "There is no page at this address.")
}

func errNotYours() error {
	return fault.New(fault.ClassForbidden, "forbidden", "Your account does not reach this page. Ask an admin for the role that it needs.")
}
