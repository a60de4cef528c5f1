package packs

import (
	"io"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"usher/engine/fault"
	"usher/engine/pack/shelf"
	"usher/handlers/console"
	view "usher/views/packs"
)

// EditorPage opens a version to edit, a copy of one, or a new check.
func (h Handler) EditorPage(c echo.Context) error {
	page, err := h.editor(c)
	if err != nil {
		return err
	}
	return showEditor(c, page)
}

func showEditor(c echo.Context, page view.EditorPage) error {
	return console.Render(c, page.Title(), view.Editor(page))
}

func (h Handler) editor(c echo.Context) (page view.EditorPage, err error) {
	s := h.Keeper.Shelf()
	page = view.EditorPage{Action: console.Here(c), Source: shelf.Starter, Base: "0"}
	switch from := c.QueryParam("from"); {
	case c.Param("pack") != "":
		if page.From, err = h.find(c); err == nil {
			page.Source, page.Editing = page.From.Source, true
			if versions := s.Versions(page.From.Name); len(versions) > 0 {
				page.Base = strconv.Itoa(versions[0].Number)
			}
		}
	case from != "":
		if page.From, err = s.Find(from); err == nil {
			page.Source = page.From.CopyAs("my-" + page.From.Name)
		}
	}
	return page, err
}

// Save checks what was typed and shows how it differs, or saves it as a version.
func (h Handler) Save(c echo.Context) error {
	page, err := h.editor(c)
	if err != nil {
		return err
	}
	newest := page.Base
	// Not trimmed, so that an error's line is the line in the box.
	page.Source, page.Base = strings.ReplaceAll(c.FormValue("source"), "\r\n", "\n"), c.FormValue("base")
	draft := shelf.Draft{Source: page.Source, Author: console.Of(c).Account.Username}
	if base, err := strconv.Atoi(page.Base); err == nil {
		draft.Base = &base
	}
	if page.Editing {
		draft.Name = page.From.Name
	}
	if c.FormValue("check") != "" {
		if _, _, err = h.Keeper.Shelf().With(c.Request().Context(), draft); err == nil {
			page.Checked = true
			return showEditor(c, page)
		}
	} else if err = h.save(c, draft); err == nil {
		return nil
	}
	if f, ok := fault.As(err); ok && f.Code == shelf.Overtaken {
		page.Base = newest
	}
	return reopen(c, page, err)
}

func (h Handler) save(c echo.Context, draft shelf.Draft) error {
	before := h.Keeper.Shelf()
	v, err := h.Keeper.Save(c.Request().Context(), draft)
	if err != nil {
		return err
	}
	if _, err := before.Find(v.Ref()); err == nil {
		return console.Redirect(c, view.Href(v.Name), "Nothing differs from "+v.Ref()+", so no version was added.")
	}
	return console.Redirect(c, view.Href(v.Name), "Saved "+v.Ref()+".")
}

// reopen shows a refused source in the editor, with the line at fault.
func reopen(c echo.Context, page view.EditorPage, err error) error {
	f, ok := fault.As(err)
	if !ok {
		return err
	}
	c.Response().Status, page.Problem = f.Class.Status(), f.Error()
	return showEditor(c, page)
}

// Upload saves a file as a new pack, or as the next version of the pack that it names.
func (h Handler) Upload(c echo.Context) error {
	file, _, err := c.Request().FormFile("file")
	if err != nil {
		return console.Reject(c, fault.Field("file", "Choose a YAML file."), h.ListPage)
	}
	defer file.Close()
	source, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	err = h.save(c, shelf.Draft{Source: string(source), Author: console.Of(c).Account.Username})
	if err == nil {
		return nil
	}
	if view.LineOf(err.Error()) == 0 {
		return console.Reject(c, err, h.ListPage)
	}
	return reopen(c, view.EditorPage{Action: view.NewHref(""), Source: strings.TrimPrefix(string(source), "\uFEFF")}, err)
}
