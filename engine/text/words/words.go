// Package words finds mentions, keywords and questions in chat text of any script and case.
package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold returns the form in which texts are compared: without differences of case, width or composition.
func Fold(text string) string {
	folded := cases.Fold().String(norm.NFKC.String(text))
	// Turkish pairs İ with i and I with ı, which folding alone keeps apart.
	return strings.ReplaceAll(strings.ReplaceAll(folded, "i\u0307", "i"), "ı", "i")
}

// Has reports whether folded text holds a folded word or phrase, other than as part of a longer word.
func Has(text, word string) bool {
	for from := 0; ; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return false
		}
		if start := from + i; mayBreak(text, start) && mayBreak(text, start+len(word)) {
			return true
		}
		from += i + 1
	}
}

// mayBreak reports whether a word can end at a byte offset.
func mayBreak(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return !inWord(before) || !inWord(after) || unspaced(before) || unspaced(after)
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || unicode.IsMark(r) && !emojiMark(r)
}

func emojiMark(r rune) bool { return unicode.In(r, unicode.Variation_Selector, unicode.Me) }

// unspaced reports a script that puts no space after a word or, like Korean, after a name.
func unspaced(r rune) bool {
	return r > unicode.MaxLatin1 && (r == 'ー' ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// outsideLinks yields the text between spaces, less any link in it: a link's ? and @ say nothing.
func outsideLinks(text string) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for field := range strings.FieldsSeq(text) {
			for {
				before, link, found := strings.Cut(field, "://")
				if !yield(before) {
					return
				}
				if !found {
					break
				}
				end := strings.IndexFunc(link, func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune(`>)"`, r) })
				if end < 0 {
					end = len(strings.TrimRight(link, "?!."))
				}
				field = link[end:]
			}
		}
	}
}
