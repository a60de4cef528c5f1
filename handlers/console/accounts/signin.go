// Package accounts serves signing in and out, one-time links, and the Settings pages for accounts.
package accounts

import (
	"net/netip"

	"github.com/labstack/echo/v4"

	"usher/engine/access/account"
	"usher/handlers/console"
	view "usher/views/accounts"
	"usher/views/ui"
)

// Handler serves the pages.
type Handler struct {
	Accounts *account.Service
}

// SignInPage shows the sign-in form, or how to set up if there is no account yet.
func (h Handler) SignInPage(c echo.Context) error {
	needsSetup, err := h.Accounts.NeedsSetup(c.Request().Context())
	if err != nil {
		return err
	}
	if needsSetup {
		return console.Render(c, "Set up", view.NotSetUp())
	}
	return console.Render(c, "Sign in", view.SignIn(console.Here(c)))
}

// SignIn starts a session and goes on to the page that was asked for.
func (h Handler) SignIn(c echo.Context) error {
	token, err := h.Accounts.SignIn(c.Request().Context(), attempt(c, console.Text(c, "username"), c.FormValue("password")))
	if err != nil {
		return console.Reject(c, err, h.SignInPage)
	}
	return enter(c, token, console.Local(c.QueryParam("next")), "")
}

// SignOut ends the session, on the server too.
func (h Handler) SignOut(c echo.Context) error {
	if err := h.Accounts.SignOut(c.Request().Context(), console.Session(c)); err != nil {
		return err
	}
	console.SetSession(c, "", 0)
	return console.Redirect(c, ui.Path("sign-in"), "You are signed out.")
}

// LinkPage shows what a one-time link will do. Opening it uses nothing up, since chat applications open links to preview them.
func (h Handler) LinkPage(c echo.Context) error {
	link, err := h.Accounts.Link(c.Request().Context(), c.QueryParam("token"))
	if err != nil {
		return err
	}
	return console.Render(c, view.LinkTitle(link.Purpose), view.Link(console.Here(c), link))
}

// UseLink redeems a one-time link.
func (h Handler) UseLink(c echo.Context) error {
	token, err := h.Accounts.Redeem(c.Request().Context(), c.QueryParam("token"), console.Text(c, "username"), c.FormValue("password"))
	if err != nil {
		return console.Reject(c, err, h.LinkPage)
	}
	return enter(c, token, ui.Path(), "")
}

func enter(c echo.Context, token, href, flash string) error {
	console.SetSession(c, token, account.SessionLifetime)
	return console.Redirect(c, href, flash)
}

// attempt takes the address from the connection, because anyone can write a forwarding header.
func attempt(c echo.Context, username, password string) account.Attempt {
	peer, _ := netip.ParseAddrPort(c.Request().RemoteAddr) // Peers with no IP address share one counter.
	return account.Attempt{Username: username, Password: password, From: peer.Addr()}
}
