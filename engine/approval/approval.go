// Package approval holds a call that was answered with ask until a person decides,
// and lets the host spend that person's grant once, on that call alone.
package approval

import (
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"usher/engine/decision"
	"usher/engine/fault"
)

// Status is where an approval stands. A person's answer is any but Pending.
type Status string

// An Escalated approval is still open, but only to admins.
const (
	Pending   Status = "pending"
	Escalated Status = decision.Escalated
	Approved  Status = decision.Approved
	Denied    Status = decision.Denied
)

// Open reports whether an answer is still awaited.
func (s Status) Open() bool { return s == Pending || s == Escalated }

// Approval is one held call. Its JSON form is the API's.
type Approval struct {
	ID     uuid.UUID `json:"id"`
	RoomID string    `json:"roomId"`
	Status Status    `json:"status"`
	// Expired marks a denial by the clock: nobody answered in time, or the grant went unspent.
	Expired bool `json:"expired"`
	Spent   bool `json:"spent"`

	Kind      string        `json:"kind"`
	ToolName  decision.Text `json:"toolName"`
	Requester string        `json:"requester"`
	SessionID decision.Text `json:"sessionId"`
	// DecisionID is the decision that opened the approval, and Reasons are why it asked.
	DecisionID uuid.UUID         `json:"decisionId"`
	Reasons    []decision.Reason `json:"reasons"`
	// Call is the request with its secrets masked, and Preview its first words. Both are
	// for approvers only, and are erased when the approval is resolved.
	Call    jsontext.Value `json:"call"`
	Preview decision.Text  `json:"preview"`

	EscalatedBy decision.Text `json:"escalatedBy"`
	DecidedBy   decision.Text `json:"decidedBy"`
	DecidedAt   *time.Time    `json:"decidedAt"`
	Comment     decision.Text `json:"comment"`
	// ExpiresAt ends the wait for an answer and then, once approved, the time to spend the grant.
	ExpiresAt time.Time `json:"expiresAt"`
	CreatedAt time.Time `json:"createdAt"`
	// URL is the approval's page in the console.
	URL string `json:"url"`

	// Binding is a keyed hash of all that the approval covers.
	Binding []byte `json:"-"`
}

// Answer is a person's word on an approval.
type Answer struct {
	Decision Status `json:"decision"`
	Comment  string `json:"comment,omitzero"`
}

// Page is one page of approvals, without their calls.
type Page struct {
	Approvals  []*Approval   `json:"approvals"`
	NextCursor decision.Text `json:"nextCursor"`
}

// running reports whether the clock still matters: an answer is awaited, or a grant is unspent.
func (a *Approval) running() bool { return a.Status.Open() || a.Status == Approved && !a.Spent }

// expire denies an approval whose time is up, and reports whether it did.
func (a *Approval) expire(now time.Time) bool {
	if !a.running() || now.Before(a.ExpiresAt) {
		return false
	}
	a.Status, a.Expired, a.Call, a.Preview = Denied, true, nil, ""
	return true
}

// answer applies an approver's word. A grant lasts for lifetime.
func (a *Approval) answer(word Answer, by string, isAdmin bool, now time.Time, lifetime time.Duration) error {
	conflict := func(code, format string, args ...any) error {
		return fault.New(fault.ClassConflict, code, format, args...)
	}
	a.expire(now)
	switch {
	case by == a.Requester:
		return fault.New(fault.ClassForbidden, "own_request", "Nobody answers their own request. Ask another of the room's mods or admins.")
	case a.Expired:
		return conflict("expired", "This approval has expired. The agent must ask again.")
	case !a.Status.Open():
		return conflict("already_resolved", "%s has already %s this call.", a.DecidedBy, a.Status)
	case a.Status == Escalated && (!isAdmin || word.Decision == Escalated):
		return conflict("already_escalated", "%s has escalated this call. It is now for one of the room's admins to approve or deny.", a.EscalatedBy)
	}
	a.Status, a.Comment = word.Decision, decision.Text(word.Comment)
	if a.Status == Escalated {
		a.EscalatedBy = decision.Text(by)
		return nil
	}
	a.DecidedBy, a.DecidedAt, a.Call, a.Preview = decision.Text(by), &now, nil, ""
	if a.Status == Approved {
		a.ExpiresAt = now.Add(lifetime)
	}
	return nil
}

// spend uses up the grant, and reports whether there was one to use.
func (a *Approval) spend(now time.Time) bool {
	if a.expire(now); a.Status != Approved || a.Spent {
		return false
	}
	a.Spent = true
	return true
}

// human is the answer that resolved the approval.
func (a *Approval) human() *decision.Human {
	return &decision.Human{Outcome: string(a.Status), By: string(a.DecidedBy), At: *a.DecidedAt}
}
