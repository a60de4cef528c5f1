package kind

import (
	"math"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/decision"
	"usher/engine/room"
	"usher/engine/text/decode"
)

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
	if err := room.CheckLine("sessionId", in.SessionID, maxIDLength); err != nil {
		return nil, err
	}
	return in, room.CheckLine("ref", in.Ref, maxIDLength)
}

// ElapsedMs is the time since the request was received.
func (in *Input) ElapsedMs() float64 {
	return math.Round(float64(time.Since(in.Received).Microseconds())/10) / 100
}
