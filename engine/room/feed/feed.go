// Package feed holds what Usher has to tell a room: suggestions of a bot, and notes from event rules.
package feed

import (
	"context"
	"net/url"
	"time"

	"github.com/google/uuid"

	"usher/engine/decision"
	"usher/engine/fault"
)

// Type says what put an entry in the feed.
type Type string

// Suggestion is an entry that proposes a bot.
const Suggestion Type = "suggestion"

// Entry is one item of a room's feed. Its ID is a UUIDv7, which orders the feed.
type Entry struct {
	ID   uuid.UUID `json:"id" db:"id"`
	Type Type      `json:"type" db:"type"`
	Text string    `json:"text" db:"text"`
	// Bot is the handle that a suggestion proposes, and DecisionID the decision behind it.
	Bot        decision.Text `json:"bot" db:"bot"`
	DecisionID *uuid.UUID    `json:"decisionId" db:"decision_id"`
	CreatedAt  time.Time     `json:"createdAt" db:"-"`
}

// NewEntry returns an entry made now.
func NewEntry(t Type, text string) Entry {
	id := decision.NewID()
	return Entry{ID: id, Type: t, Text: text, CreatedAt: decision.CreatedAt(id)}
}

// Page is one page of a feed, newest first.
type Page struct {
	Entries    []Entry       `json:"feed"`
	NextCursor decision.Text `json:"nextCursor"`
}

// Writer adds entries to the feed of the room with the given key.
type Writer interface {
	AppendFeed(ctx context.Context, roomKey int64, entry Entry) error
}

// Query selects a page: the entries older than Cursor and newer than After, where those are set.
type Query struct {
	Cursor, After uuid.UUID
	Limit         int
}

// ParseQuery reads a query string. The feed is paged as the log is, and has none of its filters.
func ParseQuery(values url.Values) (Query, error) {
	for name := range values {
		if name != "cursor" && name != "after" && name != "limit" {
			return Query{}, fault.Field(name, "The feed has no such parameter. Use cursor, after or limit.")
		}
	}
	f, err := decision.ParseFilter(values)
	return Query{Cursor: f.Cursor, After: f.After, Limit: f.Limit}, err
}
