// Package console is the core that the console's pages share: who is asking, how a page or a fragment is
// rendered, and how forms, messages and errors come back. Each area of the console is a sub-package.
package console

import (
	"context"
	"net/url"
	"slices"

	"github.com/labstack/echo/v4"

	"usher/engine/access"
	"usher/engine/access/account"
	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/room/directory"
)

// SignedIn is the permission of a page that every account may open.
const SignedIn access.Permission = ""

// Counter gives the number beside a navigation entry. It runs for every page, so it must be quick.
type Counter func(context.Context, *Visit) (int, error)

// Site is what is the same for every request. It is filled in before the server starts.
type Site struct {
	// PublicURL tells the scheme behind a proxy that does not.
	PublicURL string
	// Command runs usher on the server's machine. It is a path when PATH does not find it.
	Command string
	// SessionCookie names the cookie that keeps a viewer signed in.
	SessionCookie string
	// Assets is the URL of static/assets.
	Assets    string
	Directory *directory.Directory
	// Pages gives the permission of each GET route. The navigation lists only these.
	Pages map[string]access.Permission
	// Counters are keyed by a page's route.
	Counters map[string]Counter
	Slots    Slots
}

// Visit is one request to the console.
type Visit struct {
	site *Site
	// Account is zero until Admit succeeds.
	Account account.Account
	// Room is the room that the route's :room names, if it has one.
	Room *room.Room
}

const visitKey = "console.visit"

// Begin attaches a visit to the request.
func (s *Site) Begin(c echo.Context) { c.Set(visitKey, &Visit{site: s}) }

// Of returns the request's visit.
func Of(c echo.Context) *Visit { return c.Get(visitKey).(*Visit) }

// Admit signs the visit in and checks a route's permission. On a route with no :room,
// a room's permission admits whoever holds it in at least one room.
func Admit(c echo.Context, a account.Account, permission access.Permission) error {
	v := Of(c)
	v.Account = a
	if slices.Contains(c.ParamNames(), "room") {
		r := v.site.Directory.Room(Param(c, "room"))
		if r == nil && v.Can(access.Administer) {
			return fault.NotFound("room", Param(c, "room"))
		}
		if err := v.Principal().Require(permission, r); err != nil {
			return err
		}
		v.Room = r
	} else if !v.canSomewhere(permission) {
		return errNotYours()
	}
	return nil
}

// Principal is the viewer as the access rules see them.
func (v *Visit) Principal() access.Principal { return v.Account.Principal() }

// Can reports whether the viewer holds a permission in the visit's room, or is a global admin for Administer.
func (v *Visit) Can(permission access.Permission) bool { return v.Principal().Can(permission, v.Room) }

// Rooms lists the rooms in which the viewer holds a permission.
func (v *Visit) Rooms(permission access.Permission) []*room.Room {
	return v.site.Directory.Rooms(v.Principal(), permission)
}

func (v *Visit) canSomewhere(permission access.Permission) bool {
	return permission == SignedIn || v.Can(access.Administer) || len(v.Rooms(permission)) > 0
}

// EditRoom changes the visit's room in the viewer's name.
func EditRoom(c echo.Context, edit directory.Edit) error {
	v := Of(c)
	_, err := v.site.Directory.EditRoom(c.Request().Context(), v.Account.Username, v.Room.ID, edit)
	return err
}

// Param returns a path parameter, decoded once. Echo leaves it escaped only when the URL has a RawPath.
func Param(c echo.Context, name string) string {
	value := c.Param(name)
	if c.Request().URL.RawPath == "" {
		return value
	}
	decoded, _ := url.PathUnescape(value) // The server has refused any malformed escape.
	return decoded
}

// Here is the path and query of the request.
func Here(c echo.Context) string { return c.Request().URL.RequestURI() }

// Origin is the server's address as the viewer's browser knows it, for links and commands to paste.
func Origin(c echo.Context) string {
	if secure := "https://" + c.Request().Host; c.Scheme() == "https" || secure == Of(c).site.PublicURL {
		return secure
	}
	return "http://" + c.Request().Host
}
