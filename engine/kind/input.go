package kind

import (
	"math"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/text/decode"
)

// maxIDLength bounds each name from a request that is recorded.
const maxIDLength = 256

// Input is a request for a decision.
type Input struct {
	Room *room.Room
	// Requester is the subject of the caller's token.
	Requester string
	Body      jsontext.Value
	Received  time.Time
	Envelope
	// DryRun decides as enforce would, and neither records nor changes anything.
	DryRun bool
}

// Envelope holds the fields that any request may carry.
type Envelope struct {
	SessionID string `json:"sessionId"`
	Ref       string `json:"ref"`
	// Approval asks for an approval to be opened if the verdict is ask.
	Approval   bool   `json:"approval"`
	ApprovalID string `json:"approvalId"`
}

// Session names the request's session within the room.
func (in *Input) Session() string { return decision.Session(in.SessionID, in.Requester) }

// NewInput screens the body of a request and reads the fields that every kind shares.
func NewInput(r *room.Room, requester string, body []byte) (*Input, error) {
	doc, err := decode.Screen(body)
	if err != nil {
		return nil, err
	}
	in := &Input{Room: r, Requester: requester, Body: doc, Received: time.Now()}
	if err := decode.Request(doc, &in.Envelope); err != nil {
		return nil, err
	}
	if err := fault.CheckLine("sessionId", in.SessionID, maxIDLength); err != nil {
		return nil, err
	}
	return in, fault.CheckLine("ref", in.Ref, maxIDLength)
}

// ElapsedMs is the time since the request was received.
func (in *Input) ElapsedMs() float64 {
	return math.Round(float64(time.Since(in.Received).Microseconds())/10) / 100
}

// StaticDecision is the answer of a kind's static rules, reached with no room, model or record.
func (in *Input) StaticDecision(kind, toolName string, outcome Outcome) decision.Decision {
	record := decision.Record{
		ID: decision.NewID(), Kind: kind, Mode: decision.Off, Verdict: outcome.Verdict, Reasons: outcome.Reasons, Result: outcome.Result,
		ToolName: toolName, SessionID: in.SessionID, Ref: in.Ref, LatencyMs: in.ElapsedMs(),
	}
	d := record.Decision()
	d.Recorded = false
	return d
}

// CheckToolName accepts the name of a tool, which is recorded.
func CheckToolName(name string) error { return fault.CheckLine("tool", name, maxIDLength) }
