package chat

import (
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"usher/engine/access"
	"usher/engine/chat"
	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/handlers/console"
	view "usher/views/chat"
	"usher/views/decisions"
)

func (h Handler) owns(name string) bool {
	return slices.ContainsFunc(h.Chat.Kinds(), func(k *kind.Kind) bool { return k.Name == name })
}

// KindPanel fills the card of a kind that decides about messages.
func (h Handler) KindPanel(c echo.Context, setup *kind.Setup) (templ.Component, error) {
	if !h.owns(setup.Kind.Name) {
		return nil, nil
	}
	visit := console.Of(c)
	return view.KindPanel(visit.Room, setup, visit.Can(access.Configure)), nil
}

// ResultPanel shows the result on the page of a decision about a message.
func (h Handler) ResultPanel(_ echo.Context, r *decision.Record) (templ.Component, error) {
	if !h.owns(r.Kind) || len(chat.Details(r.Result)) == 0 {
		return nil, nil
	}
	return view.Result(r.Result), nil
}

// KindOptions adds the options of the kinds that decide about messages to their forms.
func KindOptions() console.KindOptions {
	return console.KindOptions{Read: readOptions, Fields: func(_ echo.Context, setup *kind.Setup) templ.Component { return view.OptionFields(setup) }}
}

func readOptions(c echo.Context, setup *kind.Setup, settings *room.KindSettings, reset bool) error {
	if reset {
		settings.ChatOptions = room.ChatOptions{}
		return nil
	}
	for _, control := range view.Controls(setup) {
		if err := control.Set(settings, console.Text(c, decisions.FieldName(setup.Kind.Name, control.Name))); err != nil {
			return err
		}
	}
	return nil
}
