// Package playground serves the page on which a request is tried without changing anything.
package playground

import (
	"cmp"
	"io"
	"mime/multipart"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"
	"golang.org/x/sync/errgroup"

	"usher/engine"
	"usher/engine/access"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/pack/shelf"
	"usher/engine/pack/trial"
	"usher/engine/room"
	"usher/engine/support/crash"
	"usher/engine/systemone"
	"usher/engine/systemone/dropin"
	"usher/handlers/console"
	view "usher/views/playground"
)

// Handler serves the page.
type Handler struct {
	Engine *engine.Engine
	Keeper *shelf.Keeper
}

// Page shows an example request of the chosen kind.
func (h Handler) Page(c echo.Context) error {
	page, err := h.choose(c)
	if err != nil {
		return err
	}
	return show(page)(c)
}

func show(page *view.Page) echo.HandlerFunc {
	return func(c echo.Context) error {
		return console.Render(c, "Playground", view.Playground(page), "playground.js")
	}
}

// choose reads the room, the kind and the example from the query.
func (h Handler) choose(c echo.Context) (*view.Page, error) {
	visit := console.Of(c)
	page := &view.Page{
		Here: console.Here(c), Origin: console.Origin(c), Rooms: console.RoomOptions(c, access.Configure), Profiles: h.Engine.Directory.Profiles(),
	}
	if len(page.Rooms) == 0 {
		return page, nil
	}
	page.Room = h.Engine.Directory.Room(cmp.Or(c.Request().PostFormValue("room"), c.QueryParam("room"), page.Rooms[0].Value))
	if err := visit.Principal().Require(access.Configure, page.Room); err != nil {
		return nil, err
	}
	page.HasModel = len(h.Engine.Directory.Cascade(page.Room)) > 0
	hasChat := func(r *room.Room) bool { return len(r.Bots) > 0 || r.NLPolicy != "" }
	if rooms := visit.Rooms(access.Configure); !hasChat(page.Room) {
		if i := slices.IndexFunc(rooms, hasChat); i >= 0 {
			page.ChatRoom = rooms[i]
		}
	}
	page.Kinds = h.Engine.Catalog.Setups(page.Room)
	if err := h.chooseKind(page, cmp.Or(c.QueryParam("kind"), page.Kinds[0].Kind.Name)); err != nil {
		return nil, err
	}
	var example pack.Case
	if len(page.Examples) > 0 {
		// The example of another kind stays in the query when the kind is changed.
		example = page.Examples[max(0, slices.IndexFunc(page.Examples, func(e pack.Case) bool { return e.Name == c.QueryParam("example") }))]
	}
	var err error
	page.Example = example
	page.Form, err = trial.FormOf(example.Request, trial.TextPath(page.Setup.Pack, page.Examples))
	return page, err
}

func (h Handler) chooseKind(page *view.Page, name string) (err error) {
	if page.Setup, err = h.Engine.Catalog.Setup(page.Room, name); err != nil {
		return err
	}
	if name == dropin.Name {
		page.Examples = []pack.Case{trial.QuestionsExample()}
		return nil
	}
	page.Examples, err = h.Keeper.Shelf().Examples(page.Setup)
	return err
}

// Run tries the request against one or two profiles.
func (h Handler) Run(c echo.Context) error {
	page, err := h.choose(c)
	if err != nil {
		return err
	}
	if page.Room == nil {
		return show(page)(c)
	}
	if err := h.run(c, page); err != nil {
		page.Runs = nil
		return console.Reject(c, err, show(page))
	}
	return console.Again(c, show(page))
}

func (h Handler) run(c echo.Context, page *view.Page) (err error) {
	if err := readForm(c, &page.Form); err != nil {
		return err
	}
	if page.Body, err = page.Form.Body(); err != nil {
		return err
	}
	if limit := cmp.Or(page.Setup.Kind.MaxBody, kind.DefaultMaxBody); int64(len(page.Body)) > limit {
		return fault.New(fault.ClassTooLarge, "body_too_large", "The request is too large: this kind takes at most %d KiB.", limit>>10)
	}
	profiles := []string{c.FormValue("profile")}
	if other := c.FormValue("compare"); other != "" {
		profiles = append(profiles, other)
	}
	page.Runs = make([]view.Run, len(profiles))
	ctx, requester := c.Request().Context(), console.Of(c).Account.Username
	var running errgroup.Group
	for i, profile := range profiles {
		running.Go(crash.Caught(func() error {
			result, err := trial.Run(ctx, h.Engine, trial.Request{Room: page.Room, Setup: page.Setup, Requester: requester, Body: page.Body, Profile: profile})
			if err == nil {
				page.Runs[i] = view.Run{Profile: profile, Result: result, Sent: result.Sent(h.Engine)}
			}
			return err
		}))
	}
	return running.Wait()
}

// readForm lets a text file take the place of the typed text, in the form that comes back too.
func readForm(c echo.Context, form *trial.Form) error {
	r := c.Request()
	if r.MultipartForm != nil {
		for _, header := range r.MultipartForm.File["file"] {
			media, err := readFile(header)
			switch {
			case err != nil:
				return err
			case strings.HasPrefix(media.ContentType, "image/"), strings.HasPrefix(media.ContentType, "audio/"):
				form.Media = append(form.Media, media)
			case !utf8.Valid(media.Data) || slices.Contains(media.Data, 0):
				return fault.Field("file", "%s is not UTF-8 text, an image or audio. Save it as one of those.", header.Filename)
			case len(r.MultipartForm.File["file"]) > 1:
				return fault.Field("file", "Give one text file at a time.")
			default:
				r.Form.Set(cmp.Or(form.Path, "fields"), strings.TrimPrefix(string(media.Data), "\uFEFF"))
			}
		}
	}
	// Not trimmed, so that a finding's lines are those of the file.
	form.Text, form.Fields = strings.ReplaceAll(r.Form.Get(form.Path), "\r\n", "\n"), r.Form.Get("fields")
	return nil
}

func readFile(header *multipart.FileHeader) (systemone.Media, error) {
	file, err := header.Open()
	if err != nil {
		return systemone.Media{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	return systemone.NewMedia(data), err
}
