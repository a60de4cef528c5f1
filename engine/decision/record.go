package decision

import (
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"
)

// Record is what the log keeps: enough to replay the decision with no model call,
// and nothing of the input. Its JSON form is the stored format.
type Record struct {
	ID uuid.UUID `json:"-"`
	// RoomKey is the room's Key, which unlike its ID is never reused.
	RoomKey int64 `json:"-"`

	Kind    string   `json:"kind"`
	Mode    Mode     `json:"mode"`
	Verdict Verdict  `json:"verdict"`
	Reasons []Reason `json:"reasons"`
	// Result is the part of the result that derives from no input text.
	Result jsontext.Value `json:"result,omitzero"`
	Facts  jsontext.Value `json:"facts,omitzero"`

	Requester  string `json:"requester"`
	SessionID  string `json:"sessionId,omitzero"`
	Ref        string `json:"ref,omitzero"`
	ToolName   string `json:"toolName,omitzero"`
	Class      string `json:"class,omitzero"`
	ApprovalID string `json:"approvalId,omitzero"`
	TwoKey     *bool  `json:"twoKey,omitzero"`

	PackVersion     string  `json:"packVersion,omitzero"`
	SettingsVersion int64   `json:"settingsVersion"`
	LatencyMs       float64 `json:"latencyMs"`

	Shadow ShadowState `json:"shadow,omitzero"`
	// Score is nil until a model was asked or enforce's verdict is otherwise known.
	Score *Score `json:"score,omitzero"`
	// Human is read from beside the log, which never changes.
	Human *Human `json:"-"`
}

// ShadowState says what became of a decision's shadow call when it was answered.
type ShadowState string

// A decision that was ShadowQueued and has no Score is still waiting, or its call was lost.
const (
	ShadowQueued     ShadowState = "queued"
	ShadowShed       ShadowState = "shed"
	ShadowNotSampled ShadowState = "not_sampled"
)

// Human is a person's word on a decision.
type Human struct {
	Outcome string
	By      string
	At      time.Time
}

// The values of Human.Outcome.
const (
	Approved  = "approved"
	Denied    = "denied"
	Escalated = "escalated"
)

// CreatedAt is when the decision was made.
func (r *Record) CreatedAt() time.Time { return CreatedAt(r.ID) }

// Session names the session that the decision was made in.
func (r *Record) Session() string { return Session(r.SessionID, r.Requester) }

// Session names a request's session within its room. A requester who gives no ID has one session of their own.
func Session(id, requester string) string {
	if id == "" {
		return "user:" + requester
	}
	return id
}

// Would is what enforce would have answered instead, or empty if it agrees or is not known.
func (r *Record) Would() Verdict {
	// An approval answers enforce's ask just as it answered this one.
	if r.Score == nil || r.Score.Would == r.Verdict || r.Score.Would == Ask && r.ApprovalID != "" {
		return ""
	}
	return r.Score.Would
}

// VerdictOnly returns the record as a noTrain room keeps it.
func (r Record) VerdictOnly() *Record {
	r.Result, r.Facts = nil, nil
	if r.Score != nil {
		r.Score = r.Score.verdictOnly()
	}
	return &r
}

// Decision returns the record in its public shape.
func (r *Record) Decision() Decision {
	d := Decision{
		ID: r.ID, Kind: r.Kind, Mode: r.Mode, Verdict: r.Verdict, Reasons: r.Reasons,
		Result: r.Result, Recorded: true, PackVersion: Text(r.PackVersion), LatencyMs: r.LatencyMs,
		TwoKey: r.TwoKey, ToolName: Text(r.ToolName), ApprovalID: Text(r.ApprovalID),
		SessionID: Text(r.SessionID), Ref: Text(r.Ref), CreatedAt: r.CreatedAt(),
	}
	if r.Score != nil {
		r.Score.describe(&d)
	}
	if r.Human != nil {
		d.HumanOutcome, d.DecidedBy, d.DecidedAt = Text(r.Human.Outcome), Text(r.Human.By), &r.Human.At
	}
	return d
}
