package rules

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"usher/engine/room"
	"usher/engine/room/feed"
	"usher/engine/rules/webhook"
	"usher/engine/support/notice"
)

// Topic is that of the notices about rules. Their ID is a NoticeID.
const Topic = "rule"

// NoticeID names one of a room's rules in a notice, or with no name, all of them.
func NoticeID(roomKey int64, name string) string { return fmt.Sprintf("%d/%s", roomKey, name) }

// Stored is a rule with its room.
type Stored struct {
	RoomKey int64
	Rule    *Rule
}

// Outgoing is a webhook that an action sends.
type Outgoing struct {
	Connection string
	Message    *webhook.Message
	// DeliveryID is filled in by the store.
	DeliveryID *uuid.UUID
}

// Effects is what one match of a rule changes.
type Effects struct {
	Rule  string
	Notes []feed.Entry
	Hooks []Outgoing
	// Rest is the cooldown to start. If a racing event has started one, the store keeps
	// none of these effects, sets Forestalled, and shortens Rest to what is left.
	Rest        time.Duration
	Forestalled bool
}

// Store keeps rules and what they do.
type Store interface {
	notice.Source
	// Rules returns a room's rule of that name. The empty name is all of its rules, and room 0 is every room.
	Rules(ctx context.Context, roomKey int64, name string) ([]Stored, error)
	// SaveRule also ends the rule's cooldown.
	SaveRule(ctx context.Context, roomKey int64, rule *Rule) error
	DeleteRule(ctx context.Context, roomKey int64, name string) error
	// ClaimEventCall counts a model call, unless the room has made limit of them this minute.
	ClaimEventCall(ctx context.Context, roomKey int64, limit int) (bool, error)
	// CommitEffects stores all of it or none. It calls activity once it has filled in what is the store's to fill.
	CommitEffects(ctx context.Context, r *room.Room, effects []*Effects, activity func() []Activity) error
	Webhooks(ctx context.Context, names ...string) ([]webhook.Connection, error)
}
