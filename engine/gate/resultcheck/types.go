// Package resultcheck decides what an agent may read of a tool's result.
package resultcheck

import (
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/decision"
)

// Name is the check's name as a kind.
const Name = "checkResult"

// The verdicts.
const (
	Release  decision.Verdict = "release"
	Redact   decision.Verdict = "redact"
	Withhold decision.Verdict = "withhold"
)

// Request is a tool's result that an agent is about to read.
type Request struct {
	// Result is a string or any other JSON.
	Result      jsontext.Value `json:"result"`
	Tool        string         `json:"tool,omitzero"`
	UserRequest string         `json:"userRequest,omitzero"`
	// AlreadyRead marks the recheck of a result that the agent has seen, which withholding no longer keeps from it.
	AlreadyRead bool `json:"alreadyRead,omitzero"`
}

// Result is the decision's result.
type Result struct {
	// Text is what to release when the verdict is Redact. For a result that was not a string,
	// it is JSON of the same shape. It is in the reply only.
	Text decision.Text `json:"text"`
	// Paragraphs counts the result's paragraphs, and Withheld lists those that were hit, from 1.
	Paragraphs int   `json:"paragraphs"`
	Withheld   []int `json:"withheld"`
	// Flagged says that the result flags the session, and Pending that it leaves the session
	// pending until the same result is checked again.
	Flagged bool `json:"flagged"`
	Pending bool `json:"pending"`
}
