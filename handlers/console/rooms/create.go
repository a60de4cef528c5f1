package rooms

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/unicode/norm"

	"usher/engine/room"
	"usher/handlers/console"
	"usher/views/ui"
)

// maxSlug keeps an ID made from a long name handy in a command.
const maxSlug = 40

// Create makes a room.
func (h Handler) Create(c echo.Context) error {
	r, err := h.create(c)
	if err != nil {
		return console.Reject(c, err, h.ListPage)
	}
	return console.Redirect(c, ui.Path("rooms", r.ID), "Room created.")
}

// Start makes the first room. The browser then posts the same form to that room's Agents tab, which issues its token.
func (h Handler) Start(c echo.Context) error {
	r, err := h.create(c)
	if err != nil {
		return console.Reject(c, err, h.StartPage)
	}
	return c.Redirect(http.StatusTemporaryRedirect, ui.Path("rooms", r.ID, "agents"))
}

func (h Handler) create(c echo.Context) (*room.Room, error) {
	name, id := console.Text(c, "name"), console.Text(c, "id")
	if id == "" {
		// The same name again is refused, since it is more likely a second click than a second room.
		id = console.FreeName(cmp.Or(slug(name), "room"), func(id string) bool {
			r := h.Engine.Directory.Room(id)
			return r != nil && !strings.EqualFold(r.Name, name)
		})
	}
	return h.Engine.Directory.CreateRoom(c.Request().Context(), console.Of(c).Account.Username, id, func(s *room.Settings) error {
		s.Name, s.Profiles = name, chosenProfiles(c)
		return nil
	})
}

// slug keeps a name's Latin letters, without their accents, and its digits.
func slug(name string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r):
			return -1
		case r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFKD.String(name))
	id := strings.Join(strings.Fields(plain), "-")
	return strings.TrimSuffix(id[:min(len(id), maxSlug)], "-")
}

func chosenProfiles(c echo.Context) []string {
	return slices.DeleteFunc(slices.Clone(console.Values(c, "profiles")), func(name string) bool { return name == "" })
}
