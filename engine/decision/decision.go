// Package decision holds what the pipeline produces: the Decision that a caller
// gets, and the Record that the log keeps of it.
package decision

import (
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"usher/engine/systemone"
)

// Mode says how far a kind relies on the model.
type Mode string

// The modes of every kind but the floor, which has its own.
const (
	Off     Mode = "off"
	Shadow  Mode = "shadow"
	Warn    Mode = "warn"
	Enforce Mode = "enforce"
)

// Verdict is what the host must do.
type Verdict string

// The verdicts of gates and checks. Other kinds define their own.
const (
	Allow Verdict = "allow"
	Ask   Verdict = "ask"
	Deny  Verdict = "deny"
)

// Reason explains a verdict. Reasons are stored, also for noTrain rooms, so they
// hold neither input nor probabilities.
type Reason struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// HasReason reports whether any of the reasons has one of the codes.
func HasReason(reasons []Reason, codes ...string) bool {
	return slices.ContainsFunc(reasons, func(r Reason) bool { return slices.Contains(codes, r.Code) })
}

// NotRecorded is the code of the reason given when a decision's commit was not confirmed.
const NotRecorded = "not_recorded"

// Text is a string that is null in JSON when empty.
type Text string

// MarshalJSONTo implements json.MarshalerTo.
func (t Text) MarshalJSONTo(enc *jsontext.Encoder) error {
	if t == "" {
		return enc.WriteToken(jsontext.Null)
	}
	return enc.WriteToken(jsontext.String(string(t)))
}

// Decision is the one public shape of every kind. A value that does not apply is null.
type Decision struct {
	ID       uuid.UUID      `json:"id"`
	Kind     string         `json:"kind"`
	Mode     Mode           `json:"mode"`
	Verdict  Verdict        `json:"verdict"`
	Reasons  []Reason       `json:"reasons"`
	Result   jsontext.Value `json:"result"`
	Checked  bool           `json:"checked"`
	Recorded bool           `json:"recorded"`

	Answers *systemone.Answers `json:"answers"`
	// Choice is what the model's answers point to. In shadow it can differ from Verdict.
	Choice Text `json:"choice"`
	// Options, Probabilities, Noul and Margin describe the answer that decided.
	Options       *[]string               `json:"options"`
	Probabilities *systemone.Distribution `json:"probabilities"`
	Noul          *float64                `json:"noul"`
	Margin        *float64                `json:"margin"`

	Profile      Text    `json:"profile"`
	Model        Text    `json:"model"`
	ModelVersion Text    `json:"modelVersion"`
	CascadedFrom Text    `json:"cascadedFrom"`
	PackVersion  Text    `json:"packVersion"`
	LatencyMs    float64 `json:"latencyMs"`

	TwoKey       *bool      `json:"twoKey"`
	ToolName     Text       `json:"toolName"`
	ApprovalID   Text       `json:"approvalId"`
	SessionID    Text       `json:"sessionId"`
	Ref          Text       `json:"ref"`
	HumanOutcome Text       `json:"humanOutcome"`
	DecidedBy    Text       `json:"decidedBy"`
	DecidedAt    *time.Time `json:"decidedAt"`
	CreatedAt    time.Time  `json:"createdAt"`
}

// Page is one page of the log, newest first.
type Page struct {
	Decisions  []Decision `json:"decisions"`
	NextCursor Text       `json:"nextCursor"`
}
