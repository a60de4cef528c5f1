package accounts

import (
	"fmt"
	"time"

	"github.com/labstack/echo/v4"

	"usher/engine/access/account"
	"usher/handlers/console"
	view "usher/views/accounts"
	"usher/views/ui"
)

// AccountPage shows the viewer's own settings.
func (h Handler) AccountPage(c echo.Context) error {
	return console.Render(c, "Your account", view.Account(console.SectionHeading(c), console.Of(c).Account, console.Cookie(c, console.ThemeCookie)))
}

// ChangePassword keeps this browser signed in and signs out every other.
func (h Handler) ChangePassword(c echo.Context) error {
	current := attempt(c, console.Of(c).Account.Username, c.FormValue("currentPassword"))
	token, err := h.Accounts.ChangePassword(c.Request().Context(), current, c.FormValue("password"))
	if err != nil {
		return console.Reject(c, err, h.AccountPage)
	}
	return enter(c, token, ui.Path("settings", "account"), "Password changed. Your other browsers are signed out.")
}

// SetTheme remembers the theme in this browser.
func (h Handler) SetTheme(c echo.Context) error {
	var lifetime time.Duration
	theme := c.FormValue("theme")
	if theme == "light" || theme == "dark" {
		lifetime = 365 * 24 * time.Hour
	}
	console.SetCookie(c, console.ThemeCookie, theme, lifetime)
	return console.Redirect(c, ui.Path("settings", "account"), "")
}

// UsersPage lists the accounts.
func (h Handler) UsersPage(c echo.Context) error { return h.users(c, view.IssuedLink{}) }

func (h Handler) users(c echo.Context, issued view.IssuedLink) error {
	accounts, err := h.Accounts.List(c.Request().Context())
	if err != nil {
		return err
	}
	page := view.UsersPage{Heading: console.SectionHeading(c), Viewer: console.Of(c).Account, Accounts: accounts, Issued: issued}
	return console.Render(c, "Users", view.Users(page))
}

// AddUser creates an account and shows the link with which its holder chooses a password.
func (h Handler) AddUser(c echo.Context) error {
	err := h.Accounts.Create(c.Request().Context(), console.Of(c).Account, console.Text(c, "username"), account.Role(c.FormValue("role")))
	if err != nil {
		return console.Reject(c, err, h.UsersPage)
	}
	return h.IssueLink(c)
}

// IssueLink shows a new password link, once.
func (h Handler) IssueLink(c echo.Context) error {
	username := console.Text(c, "username")
	path, err := h.Accounts.PasswordLink(c.Request().Context(), console.Of(c).Account, username)
	if err != nil {
		return console.Reject(c, err, h.UsersPage)
	}
	return h.users(c, view.IssuedLink{Username: username, URL: console.Origin(c) + path})
}

// SetRole changes an account's role.
func (h Handler) SetRole(c echo.Context) error {
	username, role := c.FormValue("username"), account.Role(c.FormValue("role"))
	if err := h.Accounts.SetRole(c.Request().Context(), console.Of(c).Account, username, role); err != nil {
		return console.Reject(c, err, h.UsersPage)
	}
	return console.Redirect(c, ui.Path("settings", "users"), fmt.Sprintf("%s now has the %s role.", username, role))
}

// RemoveUser deletes an account.
func (h Handler) RemoveUser(c echo.Context) error {
	username := c.FormValue("username")
	if err := h.Accounts.Delete(c.Request().Context(), console.Of(c).Account, username); err != nil {
		return console.Reject(c, err, h.UsersPage)
	}
	return console.Redirect(c, ui.Path("settings", "users"), fmt.Sprintf("Removed %s.", username))
}
