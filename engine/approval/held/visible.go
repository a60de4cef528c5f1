package held

import (
	"fmt"
	"iter"
	"strings"
	"unicode"
)

const blankBraille = '\u2800'

// hidden is true of a character that draws nothing, passes for a space, or moves the text around it.
func hidden(r rune) bool {
	if r <= unicode.MaxASCII {
		return unicode.IsControl(r) && r != '\n' && r != '\t'
	}
	return !unicode.IsPrint(r) || r == blankBraille || unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// HasHidden reports whether text holds a character that Runs would name.
func HasHidden(text string) bool { return strings.ContainsFunc(text, hidden) }

// Runs splits text into runs that are safe to show. A run of hidden characters comes as their code points, with true.
func Runs(text string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for isHidden := false; text != ""; isHidden = !isHidden {
			end := strings.IndexFunc(text, func(r rune) bool { return hidden(r) != isHidden })
			if end < 0 {
				end = len(text)
			}
			run := text[:end]
			if text = text[end:]; isHidden {
				run = codePoints(run)
			}
			if run != "" && !yield(run, isHidden) {
				return
			}
		}
	}
}

func codePoints(run string) string {
	var names []byte
	for _, r := range run {
		names = fmt.Appendf(names, "‹%U›", r)
	}
	return string(names)
}

// Visible is text with each hidden character named, as in ‹U+202E›.
func Visible(text string) string {
	var shown strings.Builder
	for run := range Runs(text) {
		shown.WriteString(run)
	}
	return shown.String()
}
