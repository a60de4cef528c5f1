package fault

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// CheckLine accepts one line of text of at most limit characters.
func CheckLine(field, text string, limit int) error {
	switch {
	case !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		return Field(field, "Use one line of UTF-8 text with no control characters.")
	case utf8.RuneCountInString(text) > limit:
		return Field(field, "Use at most %d characters.", limit)
	}
	return nil
}
