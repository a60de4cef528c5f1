package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"usher/engine/access"
	"usher/handlers/api"
)

// route is one operation of the API. A permission that is held in a room applies to the room at :id.
type route struct {
	method, path string
	need         access.Permission
	handle       api.Handler
}

// What a route can need besides the permissions of the access table.
const (
	public access.Permission = "public"
	// anyToken is for routes whose handler finds the room, and checks the caller against it.
	anyToken access.Permission = "token"
	// configureOrCreate also lets a global admin through to a room that does not exist yet.
	configureOrCreate access.Permission = "configure or create"
)

func (s *Services) admit(r route) echo.HandlerFunc {
	if r.need == access.Decide && r.method == http.MethodPost {
		r.handle = s.intake(r.handle)
	}
	return func(c echo.Context) (err error) {
		header := c.Response().Header()
		header.Set(echo.HeaderCacheControl, "no-store")
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")
		call := api.Call{Context: c}
		if r.need != public {
			if call.Caller, err = s.Verifier.Verify(c.Request().Header.Get(echo.HeaderAuthorization)); err != nil {
				return err
			}
			if err := s.authorise(&call, r.need); err != nil {
				return err
			}
		}
		return r.handle(call)
	}
}

func (s *Services) authorise(call *api.Call, need access.Permission) error {
	switch need {
	case anyToken:
		return nil
	case access.Administer:
		return call.Caller.Require(need, nil)
	}
	call.Room = s.Engine.Directory.Room(call.Param("id"))
	if need != configureOrCreate {
		return call.Caller.Require(need, call.Room)
	}
	if call.Room == nil && call.Caller.Can(access.Administer, nil) {
		return nil
	}
	return call.Caller.Require(access.Configure, call.Room)
}
