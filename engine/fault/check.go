package fault

import (
	"strconv"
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

// ParseBool reads a parameter that is true or false.
func ParseBool(field, text string) (bool, error) {
	value, err := strconv.ParseBool(text)
	if err != nil {
		return false, Field(field, "Use true or false.")
	}
	return value, nil
}
