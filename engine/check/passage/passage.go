// Package passage cuts text into the pieces that a model reads: chunks, runs of lines and sentences.
package passage

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// Lines is a range of lines, counted from 1 and inclusive.
type Lines struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Overlaps reports whether the ranges share a line.
func (l Lines) Overlaps(other Lines) bool { return l.Start <= other.End && other.Start <= l.End }

// Count is the number of lines.
func (l Lines) Count() int { return l.End - l.Start + 1 }

func (l Lines) String() string {
	if l.Start == l.End {
		return strconv.Itoa(l.Start)
	}
	return strconv.Itoa(l.Start) + "-" + strconv.Itoa(l.End)
}

// Merge joins the ranges that overlap. They must be in order of their starts.
func Merge(ranges []Lines) []Lines {
	var merged []Lines
	for _, r := range ranges {
		if last := len(merged) - 1; last >= 0 && merged[last].Overlaps(r) {
			merged[last].End = max(merged[last].End, r.End)
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}

// Piece is a part of a longer text.
type Piece struct {
	Text string
	// Offset is where it starts, in bytes.
	Offset int
	Lines  Lines
}

// Cut covers text with pieces of at most size bytes, between lines where it can. Each repeats
// about a fifth of size from the one before, so that anything shorter lies whole in some piece.
func Cut(text string, size int) []Piece {
	gaps := []string{"\n", ". ", " "}
	var pieces []Piece
	for start, line := 0, 1; ; {
		end := len(text)
		if end-start > size {
			end = BreakBefore(text, start+size, size/4, gaps...)
		}
		piece := text[start:end]
		pieces = append(pieces, Piece{piece, start, Lines{line, line + strings.Count(strings.TrimSuffix(piece, "\n"), "\n")}})
		if end == len(text) {
			return pieces
		}
		next := BreakBefore(text, end-size/5, size/5, gaps...)
		start, line = next, line+strings.Count(text[start:next], "\n")
	}
}

// BreakBefore finds where to cut among the reach bytes before limit: after the best of gaps, or else between characters.
func BreakBefore(text string, limit, reach int, gaps ...string) int {
	for _, gap := range gaps {
		if at := strings.LastIndex(text[limit-reach:limit], gap); at >= 0 {
			return limit - reach + at + len(gap)
		}
	}
	for !utf8.RuneStart(text[limit]) {
		limit--
	}
	return limit
}

// Select returns some of a piece's lines.
func (p Piece) Select(lines Lines) Piece {
	all := strings.SplitAfter(p.Text, "\n")
	skipped := lines.Start - p.Lines.Start
	return Piece{strings.Join(all[skipped:skipped+lines.Count()], ""), p.Offset + len(strings.Join(all[:skipped], "")), lines}
}

// Divide returns runs of about a quarter of the lines, each overlapping the next by half. A few lines have none.
func (p Piece) Divide() []Piece {
	const fewLines = 4
	if p.Lines.Count() <= fewLines {
		return nil
	}
	var pieces []Piece
	step := (p.Lines.Count() + 7) / 8
	for start := p.Lines.Start; start+step <= p.Lines.End; start += step {
		pieces = append(pieces, p.Select(Lines{start, min(start+2*step-1, p.Lines.End)}))
	}
	return pieces
}

// Plain returns a string's text with plain line ends, or writes any other JSON as lines of "name: value". It is never longer than the JSON.
func Plain(value gjson.Result) string {
	var text strings.Builder
	writePlain(&text, value)
	return strings.ReplaceAll(strings.TrimPrefix(text.String(), "\uFEFF"), "\r\n", "\n")
}

func writePlain(text *strings.Builder, value gjson.Result) {
	switch value.Type {
	case gjson.JSON:
		for key, member := range value.ForEach {
			if key.Type == gjson.String {
				text.WriteString(key.Str + ": ")
			}
			writePlain(text, member)
			text.WriteString("\n")
		}
	case gjson.String:
		text.WriteString(value.Str)
	default:
		text.WriteString(value.Raw)
	}
}
