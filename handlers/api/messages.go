package api

import (
	"usher/engine"
	"usher/engine/chat"
	"usher/engine/kind"
	"usher/engine/room/feed"
	"usher/store"
)

// Messages decides about a room's messages, and reads its feed.
type Messages struct {
	Engine *engine.Engine
	Chat   *chat.Chat
	Store  *store.Store
}

// Decide makes every decision about one message.
func (h Messages) Decide(c Call) error {
	in, err := c.Input(kind.DefaultMaxBody)
	if err != nil {
		return err
	}
	decided, err := h.Chat.Decide(c.Request().Context(), h.Engine, in)
	return c.OK(chat.NewReply(decided), err)
}

// Feed returns a page of the feed.
func (h Messages) Feed(c Call) error {
	query, err := feed.ParseQuery(c.QueryParams())
	if err != nil {
		return err
	}
	return c.OK(h.Store.Feed(c.Request().Context(), c.Room.Key, query))
}
