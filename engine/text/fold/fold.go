// Package fold reduces text to what a model would read in it, so that spellings which
// only look different compare equal.
package fold

import (
	"html"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Text undoes HTML, percent and backslash escapes, and returns the text in lower case without
// accents, invisible characters or look-alike letters. Text hidden in tag characters is revealed.
func Text(text string) string {
	text = norm.NFKD.String(unescape(html.UnescapeString(text)))
	var folded strings.Builder
	folded.Grow(len(text))
	hidden := false
	for _, r := range text {
		if IsTag(r) != hidden {
			hidden = !hidden
			folded.WriteByte(' ')
		}
		if hidden {
			r -= tagBase
		}
		if r < utf8.RuneSelf || !unicode.In(r, unicode.Mn, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point) {
			folded.WriteRune(latin(unicode.ToLower(r)))
		}
	}
	return folded.String()
}

const tagBase = 0xE0000

// IsTag reports whether r is one of Unicode's invisible copies of printable ASCII.
func IsTag(r rune) bool { return r >= tagBase+' ' && r <= tagBase+'~' }

// IsGap reports whether r is no part of a word.
func IsGap(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// Words returns the words of folded text, with one space between them.
func Words(folded string) string { return strings.Join(strings.FieldsFunc(folded, IsGap), " ") }

// latin replaces the Cyrillic and Greek letters that pass for Latin ones.
func latin(r rune) rune {
	const lookAlikes, letters = "аеорсухіѕјԁԛԝһкмтвнαεικνορτυχıɡ", "aeopcyxisjdqwhkmtbhaeikvoptuxig"
	if r < utf8.RuneSelf {
		return r
	}
	if i := strings.IndexRune(lookAlikes, r); i >= 0 {
		return rune(letters[i/2]) // Each look-alike takes two bytes.
	}
	return r
}

// unescape is lenient where the library's decoders refuse: most text has a stray % or \ somewhere.
func unescape(text string) string {
	if !strings.ContainsAny(text, `%\`) {
		return text
	}
	plain := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		switch rest := text[i:]; {
		case rest[0] == '%' && isHex(rest[1:], 2):
			code, _ := strconv.ParseUint(rest[1:3], 16, 8)
			plain, i = append(plain, byte(code)), i+2
		case strings.HasPrefix(rest, `\u`) && isHex(rest[2:], 4):
			code, _ := strconv.ParseUint(rest[2:6], 16, 16)
			plain, i = utf8.AppendRune(plain, rune(code)), i+5
		case len(rest) > 1 && rest[0] == '\\' && strings.IndexByte("nrt", rest[1]) >= 0:
			plain, i = append(plain, '\n'), i+1
		default:
			plain = append(plain, rest[0])
		}
	}
	return string(plain)
}

func isHex(text string, digits int) bool {
	return len(text) >= digits && strings.Trim(text[:digits], "0123456789abcdefABCDEF") == ""
}

// Letters returns the letters and digits of folded text, with nothing between them.
func Letters(folded string) string { return strings.Join(strings.FieldsFunc(folded, IsGap), "") }
