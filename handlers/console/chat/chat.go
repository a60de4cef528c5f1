// Package chat serves a room's Chat and Feed pages, and the options of the kinds that decide about messages.
package chat

import (
	"github.com/labstack/echo/v4"

	"usher/engine"
	"usher/engine/chat"
	"usher/engine/kind"
	"usher/engine/room/feed"
	"usher/handlers/console"
	"usher/store"
	view "usher/views/chat"
)

// Handler serves the pages.
type Handler struct {
	Engine *engine.Engine
	Chat   *chat.Chat
	Store  *store.Store
}

// Page shows the editors and the box to try a message.
func (h Handler) Page(c echo.Context) error { return h.render(c, nil) }

func (h Handler) render(c echo.Context, tried []view.Tried) error {
	policy, err := h.Engine.Catalog.Setup(console.Of(c).Room, chat.NLPolicy)
	if err != nil {
		return err
	}
	return console.Render(c, "Chat", view.Chat(view.Page{
		PolicyMode: policy.Mode().Value,
		Heading:    console.RoomHeading(c), Room: console.Of(c).Room, Inherited: h.Engine.Catalog.Defaults().NLPolicy, Tried: tried, Origin: console.Origin(c),
	}))
}

// Try decides about a message without recording or changing anything.
func (h Handler) Try(c echo.Context) error {
	tried, err := h.try(c)
	if err != nil {
		return console.Reject(c, err, h.Page)
	}
	return console.Again(c, func(c echo.Context) error { return h.render(c, tried) })
}

func (h Handler) try(c echo.Context) ([]view.Tried, error) {
	visit := console.Of(c)
	request := chat.Request{Line: chat.Line{Text: new(console.Text(c, "text")), Author: chat.Author{Kind: chat.AuthorKind(c.FormValue("author.kind"))}}}
	if before := console.Text(c, "before"); before != "" {
		request.History = []chat.Line{{Text: &before, Author: chat.Author{Kind: chat.Agent}}}
	}
	in, err := kind.NewInput(visit.Room, visit.Account.Username, kind.Result(request))
	if err != nil {
		return nil, err
	}
	in.DryRun = true
	decided, err := h.Chat.Decide(c.Request().Context(), h.Engine, in)
	if err != nil {
		return nil, err
	}
	tried := make([]view.Tried, len(decided))
	for i, d := range decided {
		tried[i].Decided = d
		if tried[i].Setup, err = h.Engine.Catalog.Setup(visit.Room, d.Decision.Kind); err != nil {
			return nil, err
		}
	}
	return tried, nil
}

// FeedPage shows a page of the feed.
func (h Handler) FeedPage(c echo.Context) error {
	visit := console.Of(c)
	query, err := feed.ParseQuery(c.QueryParams())
	if err != nil {
		return err
	}
	page := view.FeedPage{Room: visit.Room, Here: console.Here(c), ChatHref: visit.Href("/console/rooms/:room/chat")}
	if page.Page, err = h.Store.Feed(c.Request().Context(), visit.Room.Key, query); err != nil {
		return err
	}
	if console.Wants(c, view.FeedID) {
		return console.Fragment(c, view.FeedEntries(page))
	}
	page.Heading = console.RoomHeading(c)
	return console.Render(c, "Feed", view.Feed(page))
}
