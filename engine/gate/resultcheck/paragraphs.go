package resultcheck

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/check/passage"
	"usher/engine/systemone"
)

const (
	// maxParagraph is the most bytes that are withheld as one.
	maxParagraph  = 4000
	maxParagraphs = 200_000
)

// paragraphsOf lists the paragraphs of every string in a result, names of members included.
func paragraphsOf(result jsontext.Value) (paragraphs []string) {
	for _, literal := range literals(result) {
		for _, paragraph := range split(systemone.Plain(literal)) {
			if paragraphs = append(paragraphs, paragraph); len(paragraphs) > maxParagraphs {
				return paragraphs
			}
		}
	}
	return paragraphs
}

// redact replaces paragraphs, given in order and counted from 1, with a notice. Everything else stays as it came.
func redact(result jsontext.Value, withheld []int) string {
	number := 0
	redacted := replace(string(result), literals(result), func(literal jsontext.Value) string {
		text := systemone.Plain(literal)
		kept := replace(text, split(text), func(paragraph string) string {
			number++
			if _, hit := slices.BinarySearch(withheld, number); hit {
				// The number keeps the names of an object distinct.
				return fmt.Sprintf("[Usher withheld paragraph %d]", number)
			}
			return paragraph
		})
		if kept == text {
			return string(literal)
		}
		return string(systemone.Text(kept))
	})
	return systemone.Plain(jsontext.Value(redacted))
}

// replace rewrites the pieces of text, which come in order with their offsets.
func replace[T string | jsontext.Value](text string, pieces iter.Seq2[int, T], with func(T) string) string {
	var out strings.Builder
	done := 0
	for at, piece := range pieces {
		out.WriteString(text[done:at])
		out.WriteString(with(piece))
		done = at + len(piece)
	}
	return out.String() + text[done:]
}

// literals yields each quoted string of valid JSON, with its offset.
func literals(doc jsontext.Value) iter.Seq2[int, jsontext.Value] {
	return func(yield func(int, jsontext.Value) bool) {
		decoder := jsontext.NewDecoder(bytes.NewBuffer(doc))
		for {
			if decoder.PeekKind() != jsontext.KindString {
				if _, err := decoder.ReadToken(); err != nil {
					return
				}
			} else if literal, err := decoder.ReadValue(); err != nil || !yield(int(decoder.InputOffset())-len(literal), literal) {
				return
			}
		}
	}
}

// split yields the runs of text between blank lines, with their offsets. A run that is too long is cut.
func split(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; ; {
			rest := strings.TrimLeft(text[at:], " \t\r\n")
			if rest == "" {
				return
			}
			at = len(text) - len(rest)
			paragraph := strings.TrimRight(rest[:paragraphEnd(rest)], " \t\r\n")
			if !yield(at, paragraph) {
				return
			}
			at += len(paragraph)
		}
	}
}

func paragraphEnd(text string) int {
	window, end := text[:min(len(text), maxParagraph)], 0
	for line := range strings.Lines(window) {
		if end > 0 && strings.HasSuffix(line, "\n") && strings.TrimSpace(line) == "" {
			return end
		}
		end += len(line)
	}
	if end == len(text) {
		return end
	}
	return passage.BreakBefore(text, end, maxParagraph/2, "\n", ". ", " ")
}

// Spans returns where each paragraph of a text starts and ends, in bytes. Paragraph 1 is the first.
func Spans(text string) (spans [][2]int) {
	for at, paragraph := range split(text) {
		spans = append(spans, [2]int{at, at + len(paragraph)})
	}
	return spans
}
