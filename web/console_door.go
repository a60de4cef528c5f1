package web

import (
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"usher/engine/access"
	"usher/engine/access/account"
	"usher/engine/fault"
	"usher/handlers/console"
	"usher/static"
	"usher/views/ui"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// The most that a form may hold.
const (
	maxPublicFormBytes = 64 << 10
	maxFormBytes       = 4 << 20
	maxUploadBytes     = 32 << 20
)

// page is one route of the console. A permission that is held in a room applies to the room at :room;
// on a route without one, it must be held in some room. A GET changes nothing.
type page struct {
	method, path string
	need         access.Permission
	handle       echo.HandlerFunc
}

func (s *Services) mountConsole(e *echo.Echo) {
	handlers := s.areas()
	site := s.site(handlers)
	door := consoleDoor{site: site, accounts: s.Accounts, origins: http.NewCrossOriginProtection()}
	for _, p := range handlers.pages() {
		if p.method == http.MethodGet {
			site.Pages[p.path] = p.need
		}
		e.Add(p.method, p.path, door.serve(p))
	}
	e.RouteNotFound("/console/*", door.serve(page{need: console.SignedIn, handle: console.NotFound}))
	// A person who guesses an address gets a page, and a program the API's error.
	notFound, failAsAPI := door.serve(page{need: public, handle: console.NotFound}), e.HTTPErrorHandler
	e.HTTPErrorHandler = func(err error, c echo.Context) {
		if errors.Is(err, echo.ErrNotFound) && strings.Contains(c.Request().Header.Get(echo.HeaderAccept), echo.MIMETextHTML) {
			err = notFound(c)
		}
		if err != nil {
			failAsAPI(err, c)
		}
	}
	toOverview := func(c echo.Context) error { return c.Redirect(http.StatusFound, ui.Path()) }
	e.GET("/", toOverview)
	e.GET("/console/", toOverview)
	e.GET(static.Root+"*", echo.WrapHandler(static.Handler()))
}

// consoleDoor is what every request to the console passes through.
type consoleDoor struct {
	site     *console.Site
	accounts *account.Service
	origins  *http.CrossOriginProtection
}

func (d consoleDoor) serve(p page) echo.HandlerFunc {
	handle := recoverPanics(func(c echo.Context) error { return d.admit(c, p) })
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set(echo.HeaderContentSecurityPolicy, contentSecurityPolicy)
		header.Set(echo.HeaderCacheControl, "no-store")
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")
		header.Set(echo.HeaderReferrerPolicy, "same-origin")
		d.site.Begin(c)
		if err := handle(c); err != nil {
			return console.Fail(c, err)
		}
		return nil
	}
}

func (d consoleDoor) admit(c echo.Context, p page) error {
	r := c.Request()
	if d.origins.Check(r) != nil {
		return fault.New(fault.ClassForbidden, "cross_site",
			"This form was sent from another site, so it was refused. Behind a proxy, make sure that it passes the Host header on.")
	}
	limit := int64(maxPublicFormBytes)
	if p.need != public {
		viewer, err := d.accounts.Authenticate(r.Context(), console.Session(c))
		if _, signedOut := fault.As(err); signedOut {
			return toSignIn(c)
		} else if err != nil {
			return err
		}
		if err := console.Admit(c, viewer, p.need); err != nil {
			return err
		}
		if limit = maxFormBytes; strings.HasPrefix(r.Header.Get(echo.HeaderContentType), echo.MIMEMultipartForm) {
			limit = maxUploadBytes
		}
	}
	if err := console.ReadForm(c, limit); err != nil {
		return err
	}
	return p.handle(c)
}

// toSignIn remembers the page that was asked for. A post or a fragment is not one to come back to.
func toSignIn(c echo.Context) error {
	var next string
	if c.Request().Method == http.MethodGet && !console.FromHTMX(c) && c.Path() != ui.Path() {
		next = console.Here(c)
	}
	return console.Redirect(c, ui.WithQuery(ui.Path("sign-in"), "next", next), "")
}
