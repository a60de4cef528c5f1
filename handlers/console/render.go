package console

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"net/http"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"usher/views/ui"
)

// The console's cookies.
const (
	SessionCookie = "usher_session"
	ThemeCookie   = "usher_theme"
	flashCookie   = "usher_flash"
)

// Render answers with a whole page. scripts are the page's own, by their names in static/assets.
func Render(c echo.Context, title string, content templ.Component, scripts ...string) error {
	v := Of(c)
	if v.Room != nil {
		title += " · " + v.Room.Name
	}
	frame := ui.Frame{Title: title, Assets: v.site.Assets, Scripts: scripts, Theme: Cookie(c, ThemeCookie), Viewer: v.Account.Username}
	if frame.Viewer != "" {
		frame.Nav, _ = links(c, mainEntries())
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
	if err := content.Render(c.Request().Context(), &page); err != nil {
		return err
	}
	return c.HTMLBlob(cmp.Or(c.Response().Status, http.StatusOK), page.Bytes())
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

// Cookie returns what SetCookie stored, or "".
func Cookie(c echo.Context, name string) string {
	cookie, err := c.Cookie(name)
	if err != nil {
		return ""
	}
	value, _ := base64.RawURLEncoding.DecodeString(cookie.Value) // A damaged value matches nothing.
	return string(value)
}

// SetCookie stores any text where scripts and other sites' posts cannot reach it. No lifetime removes the cookie.
func SetCookie(c echo.Context, name, value string, lifetime time.Duration) {
	c.SetCookie(&http.Cookie{
		Name: name, Value: base64.RawURLEncoding.EncodeToString([]byte(value)), Path: ui.Path(),
		MaxAge: cmp.Or(int(lifetime.Seconds()), -1), HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: strings.HasPrefix(Origin(c), "https:"),
	})
}
