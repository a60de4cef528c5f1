package llms

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/labstack/echo/v4"

	"usher/engine/fault"
	"usher/engine/room/directory"
	"usher/engine/systemone/endpoint"
	"usher/handlers/console"
	view "usher/views/llms"
	"usher/views/ui"
)

// draft is what a form last sent, and how its test went. It lives in memory only, under an ID that the form carries,
// so that a browser without scripts need not be sent its key back.
type draft struct {
	author  string
	profile endpoint.Profile
	key     string
	test    *endpoint.Step
}

const (
	maxDrafts     = 256
	draftLifetime = 30 * time.Minute
)

// Submit tests or saves the form, as its button says. Save asks first unless exactly these values have passed a test.
func (h Handler) Submit(c echo.Context) error {
	last, _ := h.drafts.GetIfPresent(c.FormValue("draft"))
	if last.author != console.Of(c).Account.Username {
		last = draft{}
	}
	now, edit, err := h.read(c, last)
	if err != nil {
		// A key that is held stays held while another field is mended.
		return console.Reject(c, err, h.showing(c, now, view.Progress{}))
	}
	var progress view.Progress
	if now.profile == last.profile && now.key == last.key {
		now.test = last.test
	}
	switch action := c.FormValue("do"); {
	case action == view.DoTest:
		now.test = new(h.pool.Test(c.Request().Context(), now.profile, now.key))
	case action == view.DoSaveAnyway || now.test != nil && now.test.Failure == nil:
		return h.save(c, now, edit)
	case now.test != nil:
		progress.Doubt = "Its last test failed."
	case last.test != nil:
		progress.Doubt = "It has changed since it was tested."
	default:
		progress.Doubt = "It has not been tested."
	}
	return console.Again(c, h.showing(c, now, progress))
}

func (h Handler) save(c echo.Context, d draft, edit directory.ProfileEdit) error {
	if _, err := h.directory.PutProfile(c.Request().Context(), d.profile.Name, edit); err != nil {
		return console.Reject(c, err, h.showing(c, d, view.Progress{}))
	}
	h.drafts.Invalidate(c.FormValue("draft"))
	return console.Redirect(c, ui.WithQuery(view.ListHref, "saved", d.profile.Name), fmt.Sprintf("Saved %s.", d.profile.Name))
}

// showing keeps a draft and returns the handler that shows the form with it.
func (h Handler) showing(c echo.Context, d draft, progress view.Progress) echo.HandlerFunc {
	h.drafts.Invalidate(c.FormValue("draft"))
	// With htmx the key never leaves its field, and is sent each time.
	progress.Draft, progress.Test, progress.HoldsKey = rand.Text(), d.test, d.key != "" && !console.FromHTMX(c)
	h.drafts.Set(progress.Draft, d)
	return func(c echo.Context) error { return h.form(c, progress) }
}

// read returns the profile as it would be saved, with the edit that saves it.
func (h Handler) read(c echo.Context, last draft) (draft, directory.ProfileEdit, error) {
	now := draft{author: console.Of(c).Account.Username, key: console.Text(c, "apiKey")}
	held := now.key == "" && c.FormValue("holdsKey") != ""
	if held {
		now.key, now.profile = last.key, last.profile
	}
	name, err := h.name(c)
	if err != nil {
		return now, nil, err
	}
	edit := func(p *endpoint.Profile) (*string, error) {
		if now.key == "" && !console.Switched(c, "dropKey") {
			return nil, readFields(c, p)
		}
		return &now.key, readFields(c, p)
	}
	profile, _, err := h.directory.PreviewProfile(name, edit)
	if err != nil {
		return now, nil, err
	}
	// A key goes only to the address that it was typed for.
	if held && (now.key == "" || last.profile.BaseURL != "" && last.profile.BaseURL != profile.BaseURL) {
		return draft{author: now.author}, nil, fault.Field("apiKey", "Type the key again: the address has changed, or the form has waited too long.")
	}
	now.profile = profile
	return now, edit, nil
}

func (h Handler) name(c echo.Context) (string, error) {
	if c.Param("name") != "" {
		profile, err := h.saved(c)
		return profile.Name, err
	}
	name := console.Text(c, "name")
	if _, taken := h.directory.Profile(name); taken {
		return "", fault.Field("name", "There is already a connection with this name. Choose another.")
	}
	return name, nil
}

func readFields(c echo.Context, p *endpoint.Profile) error {
	p.Preset, p.Provider = c.FormValue("preset"), c.FormValue("provider")
	p.BaseURL, p.Model, p.KeyEnv = console.Text(c, "baseUrl"), console.Text(c, "model"), console.Text(c, "keyEnv")
	p.NoTrain = console.Switched(c, "noTrain")
	for _, limit := range view.LimitFields(&p.Limits) {
		n, err := console.Whole(c, limit.Name)
		if err != nil {
			return err
		}
		*limit.Value = *cmp.Or(n, new(0))
	}
	return nil
}
