package console

import (
	"cmp"
	"encoding/base64"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"usher/views/ui"
)

// The console's cookies.
const (
	ThemeCookie = "usher_theme"
	flashCookie = "usher_flash"
)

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

// Session is the token that the browser signed in with, or "".
func Session(c echo.Context) string { return Cookie(c, Of(c).site.SessionCookie) }

// SetSession keeps a token in the browser. No lifetime signs it out.
func SetSession(c echo.Context, token string, lifetime time.Duration) {
	SetCookie(c, Of(c).site.SessionCookie, token, lifetime)
}
