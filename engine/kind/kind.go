// Package kind is the contract between the pipeline and each kind of decision. A kind
// is a pack, a Prepare that turns a request into facts and questions, and a pure Judge.
package kind

import (
	"context"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/decision"
	"usher/engine/pack"
	"usher/engine/systemone"
	"usher/engine/systemone/provider"
)

// DefaultMaxBody is the largest request of a kind that takes only text.
const DefaultMaxBody = 2 << 20

// Kind describes one kind of decision.
type Kind struct {
	Name string
	// Title and Summary are for people: a few words, and what the kind does in a sentence.
	Title, Summary string
	Pack           *pack.Pack
	Modes          []decision.Mode
	DefaultMode    decision.Mode
	// Stance maps a kind's own modes to Off, Shadow or Enforce. It is nil for the usual four.
	Stance func(*Setup) decision.Mode
	// Options lists the JSON names of the room.Options that apply to the kind.
	Options []string
	// MaxBody is the largest request in bytes. Zero is DefaultMaxBody.
	MaxBody int64
	// Cap is the longest that one model call may take. Zero is the usual cap.
	Cap time.Duration
	// Unrecorded is the least cautious verdict that may stand when the record is not confirmed.
	Unrecorded decision.Verdict
	// Prepare works out the facts. It may note the request in its session, but in a dry run it changes nothing.
	Prepare func(context.Context, *Input, *Setup) (*Case, error)
	// NewFacts returns an empty value of the kind's facts, for reading a record back.
	NewFacts func() Facts
}

// UsualModes lists the modes of most kinds.
func UsualModes() []decision.Mode {
	return []decision.Mode{decision.Off, decision.Shadow, decision.Warn, decision.Enforce}
}

// Case is one decision, prepared.
type Case struct {
	Setup *Setup
	Facts Facts
	// ToolName and Class, the action class, are recorded where a kind has them.
	ToolName, Class string

	// Request builds what the model is asked. It is nil when no answer could matter, and is
	// called only if a model will be asked. Cases decided together share the first one's state.
	Request func() (systemone.Request, error)
	// Consult replaces Request for a kind that makes several requests, or makes one from another's answers.
	Consult func(context.Context, Asker)

	// Apply makes the outcome take effect before it is recorded, and may amend it if that fails.
	// It runs in every mode, with that mode's outcome, and never in a dry run.
	Apply func(context.Context, *Draft)
	// Caveats follow the reasons of whatever verdict is reached.
	Caveats []decision.Reason
	// Reply builds a result that derives from the input, and so is returned but not recorded.
	Reply func(Outcome) jsontext.Value
}

// AsksModel reports whether the case has anything to ask.
func (c *Case) AsksModel() bool { return c.Request != nil || c.Consult != nil }

// Asker sends a case's requests down the room's cascade. It is safe for concurrent use.
type Asker interface {
	// Ask sends one request, and files its trail under part for Judge. The next profile
	// is asked while settled reports false; nil takes the first answer.
	Ask(ctx context.Context, part string, request systemone.Request, settled func(systemone.Answers) bool) (systemone.Answers, *systemone.Failure)
	// Limits are those of the room's profiles, in cascade order, for a kind that splits its input.
	Limits() []provider.Limits
}

// Draft is a decision that has been judged and not yet recorded.
type Draft struct {
	Input   *Input
	Case    *Case
	Outcome Outcome
	// Basis is what Outcome was judged on.
	Basis Basis
	// Record has its ID and, if a model was asked, its Score. The rest is filled in from Outcome.
	Record *decision.Record
	// Recorded is set once the record's commit is confirmed.
	Recorded bool
}

// Rejudge replaces the outcome after Case.Apply has changed the facts.
func (d *Draft) Rejudge() { d.Outcome = Judge(d.Case.Facts, d.Basis) }

// Result encodes a kind's typed result.
func Result[T any](result T) jsontext.Value {
	// Results are plain structs, and invalid text is replaced, so this cannot fail.
	doc, _ := json.Marshal(result, jsontext.AllowInvalidUTF8(true))
	return doc
}
