package guard

import (
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"usher/engine/check/passage"
	"usher/engine/decision"
	"usher/engine/gate/resultcheck"
	"usher/engine/kind"
)

// Withheld stands in for text that the agent may not read.
const Withheld = "[Withheld by Usher]"

// maxPieceBytes keeps a request below the API's 8 MiB even if JSON escapes every byte sixfold.
const maxPieceBytes = 1 << 20

// Result is what a tool returned.
type Result struct {
	Text        string `json:"result"`
	Tool        string `json:"tool,omitzero"`
	UserRequest string `json:"userRequest,omitzero"`
}

type resultRequest struct {
	Result
	SessionID   string `json:"sessionId,omitzero"`
	AlreadyRead bool   `json:"alreadyRead,omitzero"`
}

// Screened is a result after its check.
type Screened struct {
	// Text is what the agent may read.
	Text string
	// Decision is the strictest, if the result had to be sent in pieces.
	Decision *decision.Decision
}

// Pending reports whether a result went unscored or unanswered, and awaits a recheck.
func Pending(d *decision.Decision) bool { return detail(d).Pending }

func detail(d *decision.Decision) (result resultcheck.Result) {
	_ = json.Unmarshal(d.Result, &result) // Without one, nothing is readable but what was released whole.
	return result
}

func describe(d *decision.Decision, result resultcheck.Result) *decision.Decision {
	d.Result = kind.Result(result)
	return d
}

// Sendable returns text as the API takes it: UTF-8 without NUL.
func Sendable(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "\uFFFD")
}

// Check screens a result of any size and content. What goes unscored or unanswered is kept on
// this machine, and rechecked before the next call. What cannot be kept either is withheld.
func (g *Guard) Check(ctx context.Context, result Result) Screened {
	pieces := split(Sendable(result.Text))
	if len(pieces) == 0 {
		reason := decision.Reason{Code: "no_objection", Message: "The result has no text."}
		return Screened{result.Text, unrecorded(resultcheck.Name, resultcheck.Release, g.sessionID, reason)}
	}
	ctx, cancel := context.WithTimeout(ctx, resultTimeout)
	defer cancel()
	decisions := make([]*decision.Decision, len(pieces))
	for i, piece := range pieces {
		decisions[i] = g.checkPiece(ctx, Result{piece, result.Tool, Sendable(result.UserRequest)})
	}
	screened := join(pieces, decisions)
	if screened.Decision.Verdict == resultcheck.Release {
		screened.Text = result.Text
	}
	g.keepSource(screened.Text)
	return screened
}

// join makes the strictest decision speak for all the pieces.
func join(pieces []string, decisions []*decision.Decision) Screened {
	strictest := *slices.MaxFunc(decisions, func(a, b *decision.Decision) int { return strictness(a) - strictness(b) })
	var whole resultcheck.Result
	var readable strings.Builder
	for i, d := range decisions {
		part := detail(d)
		switch d.Verdict {
		case resultcheck.Release:
			readable.WriteString(pieces[i])
		case resultcheck.Redact:
			readable.WriteString(string(part.Text))
		default:
			readable.WriteString(Withheld + "\n")
		}
		if d.Verdict != strictest.Verdict {
			strictest.Verdict = resultcheck.Redact
		}
		for _, paragraph := range part.Withheld {
			whole.Withheld = append(whole.Withheld, whole.Paragraphs+paragraph)
		}
		whole.Paragraphs += part.Paragraphs
		whole.Flagged, whole.Pending = whole.Flagged || part.Flagged, whole.Pending || part.Pending
		strictest.Checked, strictest.Recorded = strictest.Checked && d.Checked, strictest.Recorded && d.Recorded
	}
	if strictest.Verdict == resultcheck.Redact {
		whole.Text = decision.Text(readable.String())
	}
	return Screened{readable.String(), describe(&strictest, whole)}
}

func strictness(d *decision.Decision) int {
	switch {
	case d.Verdict != resultcheck.Release:
		return 2
	case Pending(d):
		return 1
	}
	return 0
}

// checkPiece keeps the piece before it asks, so that a process that is killed meanwhile loses nothing.
func (g *Guard) checkPiece(ctx context.Context, piece Result) *decision.Decision {
	if g.static() {
		return g.checkStatically(piece)
	}
	file := keptPrefix + digest(piece.Tool, piece.Text)
	readBefore, notKept := g.keep(file, piece)
	d, err := g.send(ctx, piece, false)
	if err == nil {
		// What the session has not learnt of is withheld, so it matters only if the agent has read it before.
		if !worthRechecking(d) && (learnt(d) || !readBefore) {
			g.state.remove(file)
		}
		return d
	}
	d = g.checkStatically(piece)
	if d.Verdict == resultcheck.Release {
		d.Reasons = nil
	}
	d.Reasons = append(d.Reasons, reasonFor(err))
	result := detail(d)
	result.Pending = true
	describe(d, result)
	if notKept != nil {
		d.Verdict = resultcheck.Withhold
		d.Reasons = append(d.Reasons, decision.Reason{Code: "not_kept", Message: "The result could not be kept for a later check: " + notKept.Error() + "."})
	}
	return d
}

func (g *Guard) checkStatically(piece Result) *decision.Decision {
	d, err := resultcheck.Static(kind.Result(resultRequest{Result: piece, SessionID: g.sessionID}))
	if err != nil {
		return unrecorded(resultcheck.Name, resultcheck.Withhold, g.sessionID, reasonFor(BadInput(err)))
	}
	return &d
}

func (g *Guard) send(ctx context.Context, piece Result, alreadyRead bool) (*decision.Decision, error) {
	if g.server == nil {
		return nil, g.offline
	}
	return g.server.Decide(ctx, resultcheck.Name, resultRequest{piece, g.sessionID, alreadyRead})
}

// split cuts text into pieces, between paragraphs where it can. Blank text has none.
func split(text string) []string {
	var pieces []string
	for len(text) > maxPieceBytes {
		end := passage.BreakBefore(text, maxPieceBytes, maxPieceBytes/2, "\n\n", "\n", " ")
		pieces, text = append(pieces, text[:end]), text[end:]
	}
	if len(pieces) == 0 && strings.TrimSpace(text) == "" {
		return nil
	}
	return append(pieces, text)
}
