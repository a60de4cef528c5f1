// Package web assembles the server: each route with its permission, authentication and middleware.
package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"usher/engine/support/crash"
	"usher/handlers/api"
)

// New returns the whole server.
func New(s *Services) http.Handler {
	e := echo.New()
	e.IPExtractor = echo.ExtractIPDirect()
	e.HTTPErrorHandler = api.Fail
	e.Use(s.Metrics.Requests, recoverPanics)
	if len(s.CORSOrigins) > 0 {
		e.Use(middleware.CORSWithConfig(middleware.CORSConfig{
			Skipper:      isConsole,
			AllowOrigins: s.CORSOrigins,
			AllowHeaders: []string{echo.HeaderAuthorization, echo.HeaderContentType, idempotencyHeader},
			MaxAge:       600,
		}))
	}
	for _, r := range s.apiRoutes() {
		e.Add(r.method, r.path, s.admit(r))
	}
	s.mountConsole(e)
	return e
}

func recoverPanics(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error { return crash.Caught(func() error { return next(c) })() }
}

func isConsole(c echo.Context) bool { return strings.HasPrefix(c.Request().URL.Path, "/console") }
