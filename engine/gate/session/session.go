// Package session is the ledger of what each agent session has read. It holds marks and
// keyed hashes, and never text.
package session

import (
	"context"
	"time"

	"github.com/google/uuid"

	"usher/engine/decision"
	"usher/engine/support/notice"
)

const (
	// Topic announces a change to the session whose Key.String is the notice's ID.
	Topic = "session"
	// idleLimit is how long a session that nobody uses is remembered.
	idleLimit = 30 * 24 * time.Hour
)

// Source says how untrusted input reached a session.
type Source string

// The sources of untrusted input.
const (
	GuestMessage   Source = "guest_message"
	WebhookMessage Source = "webhook_message"
	ToolResult     Source = "tool_result"
)

// State is what a decision needs to know of a session. The zero value is a clean one.
type State struct {
	// Untrusted says that the session has read input from outside, harmful or not.
	Untrusted bool `json:"untrusted" db:"untrusted"`
	// Flagged says that it has met an injection or a canary.
	Flagged bool `json:"flagged" db:"flagged"`
	// Pending counts the results that were released unscored.
	Pending int `json:"pending" db:"pending"`
}

// Tainted reports whether the session's calls need a person.
func (s State) Tainted() bool { return s.Flagged || s.Pending > 0 }

// Session is one line of the ledger.
type Session struct {
	ID string `json:"id" db:"id"`
	State
	CreatedAt  time.Time `json:"createdAt" db:"created_at"`
	LastSeenAt time.Time `json:"lastSeenAt" db:"last_seen_at"`
}

// Change names what happened to a session.
type Change string

// The changes.
const (
	BecameUntrusted Change = "untrusted"
	BecameFlagged   Change = "flagged"
	BecamePending   Change = "pending"
	Rechecked       Change = "rechecked"
	Cleared         Change = "cleared"
)

// Event is one change in a session's history.
type Event struct {
	Change Change    `json:"change" db:"change"`
	At     time.Time `json:"at" db:"at"`
	// Source is set when the session became untrusted, and DecisionID when a result check made the change.
	Source     Source     `json:"source,omitzero" db:"source"`
	DecisionID *uuid.UUID `json:"decisionId,omitzero" db:"decision_id"`
	// By and Reason are those of the person who cleared the session.
	By     string `json:"by,omitzero" db:"author"`
	Reason string `json:"reason,omitzero" db:"reason"`
}

// History is a session with its latest events, newest first.
type History struct {
	Session
	Events []Event `json:"events"`
}

// Page is some of a room's sessions, the most recently used first.
type Page struct {
	Sessions   []Session     `json:"sessions"`
	NextCursor decision.Text `json:"nextCursor"`
}

// Clearance is a person's word that a session may go on.
type Clearance struct {
	Reason string `json:"reason"`
	// Untrusted also forgets that the session has read untrusted input, which ends two-key's asks.
	Untrusted bool `json:"untrusted,omitzero"`
}

// Entry is what one message or result adds to a session.
type Entry struct {
	// Untrusted is empty for input that is trusted.
	Untrusted  Source
	DecisionID *uuid.UUID
	// Digest identifies a result, and Shingles are its runs of words. Both are keyed hashes.
	Digest   []byte
	Shingles []int64
	// Flag and Pend add taint. Settle ends the result's pending taint.
	Flag, Pend, Settle bool
}

// Query selects sessions to list.
type Query struct {
	TaintedOnly bool
	// After is the last session of the page before.
	After *Session
	Limit int
}

// Store keeps the ledger. Whatever changes a session's State announces it under Topic.
type Store interface {
	notice.Source
	// LedgerKey returns the key of the hashes, which is proposed if there is none yet.
	LedgerKey(ctx context.Context, proposed []byte) ([]byte, error)
	SessionState(ctx context.Context, key Key) (State, error)
	SessionHasShingle(ctx context.Context, key Key, shingles []int64) (bool, error)
	AddToSession(ctx context.Context, key Key, entry Entry) error
	ClearSession(ctx context.Context, key Key, by string, clearance Clearance) error
	TouchSessions(ctx context.Context, keys []Key) error
	ForgetSessions(ctx context.Context, idle time.Duration) error
	Sessions(ctx context.Context, roomKey int64, query Query) ([]Session, error)
	SessionHistory(ctx context.Context, key Key) (History, error)
}
