package words

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// MaxHandleLength is the longest handle, in characters.
const MaxHandleLength = 64

// IsHandle reports whether a mention can spell the whole of handle.
func IsHandle(handle string) bool {
	return handle != "" && leadingHandle(handle) == handle && utf8.RuneCountInString(handle) <= MaxHandleLength
}

// Mentions lists the handles that text mentions, once each and as written. An e-mail address
// mentions nobody. known reports whether a folded handle is somebody's, which tells where it
// ends in a script without spaces.
func Mentions(text string, known func(folded string) bool) []string {
	if !strings.ContainsAny(text, "@＠") {
		return nil
	}
	var handles []string
	seen := map[string]bool{}
	for field := range outsideLinks(text) {
		field = norm.NFKC.String(field)
		for at, r := range field {
			if r != '@' {
				continue
			}
			handle := leadingHandle(field[at+1:])
			if handle == "" || isAddress(field[:at], handle) {
				continue
			}
			handle = knownPart(handle, known)
			if folded := Fold(handle); !seen[folded] {
				seen[folded], handles = true, append(handles, handle)
			}
		}
	}
	return handles
}

func leadingHandle(text string) string {
	if end := strings.IndexFunc(text, func(r rune) bool { return !inWord(r) && r != '-' && r != '.' }); end >= 0 {
		text = text[:end]
	}
	text, _, _ = strings.Cut(text, "..")
	return strings.TrimRight(text, "-.")
}

// isAddress reports whether the texts around an @ make an e-mail address.
func isAddress(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	if inWord(last) && !unspaced(last) {
		return true
	}
	return (unspaced(last) || strings.ContainsRune(".+-%", last)) && strings.Contains(after, ".")
}

// knownPart returns the longest known handle that starts word and ends where a word can, or else all of it.
func knownPart(word string, known func(string) bool) string {
	longest, length := word, 0
	for at, r := range word {
		if length++; length > MaxHandleLength+1 {
			break
		}
		if at > 0 && inWord(r) && endsUnspaced(word[:at], r) && known(Fold(word[:at])) {
			longest = word[:at]
		}
	}
	if longest != word && known(Fold(word)) {
		return word
	}
	return longest
}

func endsUnspaced(handle string, next rune) bool {
	last, _ := utf8.DecodeLastRuneInString(handle)
	return unspaced(next) || unspaced(last) && next > '9' && next != '_'
}
