package console

import (
	"bytes"
	"cmp"
	"net"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"usher/views/ui"
)

// Render answers with a whole page. scripts are the page's own, by their names in static/assets.
func Render(c echo.Context, title string, content templ.Component, scripts ...string) error {
	v := Of(c)
	if v.Room != nil {
		title += " · " + v.Room.Name
	}
	frame := ui.Frame{Title: title, Assets: v.site.Assets, Scripts: scripts, Theme: Cookie(c, ThemeCookie), Viewer: v.Account.Username}
	if frame.Viewer != "" {
		frame.Nav = sidebar(c)
	}
	if frame.Flash = Cookie(c, flashCookie); frame.Flash != "" {
		SetCookie(c, flashCookie, "", 0)
	}
	return Fragment(c, ui.Document(frame, content))
}

// Fragment answers with one component, for htmx to swap in.
func Fragment(c echo.Context, content templ.Component) error {
	// Buffered, so that a failure half way becomes an error page and not half a page.
	var page bytes.Buffer
	if err := content.Render(ui.WithProgram(c.Request().Context(), program(c)), &page); err != nil {
		return err
	}
	return c.HTMLBlob(cmp.Or(c.Response().Status, http.StatusOK), page.Bytes())
}

// program starts the commands that pages offer. The server's own path is right only for a viewer at the same machine.
func program(c echo.Context) string {
	v, host := Of(c), (&url.URL{Host: c.Request().Host}).Hostname()
	if v.Account.Username != "" && v.site.Command != "" && (host == "localhost" || net.ParseIP(host).IsLoopback()) {
		return v.site.Command
	}
	return "usher"
}

// Wants reports whether htmx is asking for the element with this ID alone.
func Wants(c echo.Context, id string) bool { return c.Request().Header.Get("HX-Target") == id }

// FromHTMX reports whether htmx sent the request.
func FromHTMX(c echo.Context) bool { return c.Request().Header.Get("HX-Request") != "" }

// Redirect ends a successful post. flash, if not empty, is shown on the page that follows.
func Redirect(c echo.Context, href, flash string) error {
	if flash != "" {
		SetCookie(c, flashCookie, flash, time.Minute)
	}
	if FromHTMX(c) {
		c.Response().Header().Set("HX-Redirect", href)
		return c.NoContent(http.StatusNoContent)
	}
	return c.Redirect(http.StatusSeeOther, href)
}

// Local returns next if it is a page of this console, and otherwise the Overview.
func Local(next string) string {
	u, err := url.Parse(next)
	if err != nil || !strings.HasPrefix(next, ui.Path()+"/") || u.Path != path.Clean(u.Path) {
		return ui.Path()
	}
	return u.String()
}
