package trial

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/decision"
	"usher/engine/gate/resultcheck"
)

// Piece is a stretch of the input. One that a finding points at has a Verdict.
type Piece struct {
	Text    string
	Verdict decision.Verdict
	// Note says what was found there.
	Note string
}

type span struct {
	start, end int
	verdict    decision.Verdict
	note       string
}

// Highlight divides the main text of a request at the places that its result points to: the lines of
// findings, withheld paragraphs and the passages of claims. It returns nil if there are none.
func Highlight(text string, result jsontext.Value) (pieces []Piece) {
	spans := spansOf(text, gjson.ParseBytes(result))
	if len(spans) == 0 {
		return nil
	}
	slices.SortStableFunc(spans, func(a, b span) int { return a.start - b.start })
	done := 0
	for _, s := range spans {
		if s.start >= done {
			pieces = append(pieces, Piece{Text: text[done:s.start]}, Piece{text[s.start:s.end], s.verdict, s.note})
			done = s.end
			continue
		}
		// Findings that overlap share a piece.
		last := &pieces[len(pieces)-1]
		last.Text += text[done:max(done, s.end)]
		if done = max(done, s.end); !strings.Contains(last.Note, s.note) {
			last.Note += ", " + s.note
		}
		if s.verdict == decision.Deny || last.Verdict == decision.Allow {
			last.Verdict = s.verdict
		}
	}
	return append(pieces, Piece{Text: text[done:]})
}

func spansOf(text string, result gjson.Result) (spans []span) {
	starts := []int{0}
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	for _, finding := range result.Get("findings").Array() {
		for _, lines := range append(finding.Get("lines").Array(), finding.Get("locations").Array()...) {
			if first, last := int(lines.Get("start").Int()), int(lines.Get("end").Int()); first >= 1 && first <= last && last < len(starts) {
				end := starts[first-1] + len(strings.TrimSuffix(text[starts[first-1]:starts[last]], "\n"))
				spans = append(spans, span{starts[first-1], end, decision.Verdict(finding.Get("verdict").Str), finding.Get("question").Str})
			}
		}
	}
	if withheld := result.Get("withheld").Array(); len(withheld) > 0 {
		paragraphs := resultcheck.Spans(text)
		for _, number := range withheld {
			if i := int(number.Int()) - 1; i >= 0 && i < len(paragraphs) {
				spans = append(spans, span{paragraphs[i][0], paragraphs[i][1], decision.Deny, "withheld"})
			}
		}
	}
	for _, claim := range result.Get("claims").Array() {
		passage := claim.Get("passage").Str
		if at := strings.Index(text, passage); at >= 0 && passage != "" {
			spans = append(spans, span{at, at + len(passage), decision.Verdict(claim.Get("verdict").Str), claim.Get("status").Str})
		}
	}
	return spans
}
