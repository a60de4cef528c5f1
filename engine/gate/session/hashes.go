package session

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/text/fold"
)

// runLength is how many words in a row count as carried over.
const runLength = 8

// digest identifies a result, however its JSON is spaced, ordered or escaped.
func (l *Ledger) digest(result jsontext.Value) []byte {
	canonical := result.Clone()
	// A result was decoded before it was checked, so it is valid.
	_ = canonical.Canonicalize()
	mac := hmac.New(sha256.New, l.secret)
	mac.Write(canonical)
	return mac.Sum(nil)
}

// shingles hashes each run of words in a JSON value's strings.
func (l *Ledger) shingles(value jsontext.Value) []int64 {
	var values, names strings.Builder
	gather(gjson.ParseBytes(value), &values, &names)
	words := split(fold.Text(values.String() + names.String()))
	mac, sum := hmac.New(sha256.New, l.secret), make([]byte, 0, sha256.Size)
	var hashes []int64
	var run []byte
	for start := range words {
		if run = appendRun(run[:0], words[start:]); len(run) == 0 {
			break
		}
		mac.Reset()
		mac.Write(run)
		hashes = append(hashes, int64(binary.BigEndian.Uint64(mac.Sum(sum)))) //nolint:gosec // A hash has no sign to lose.
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

// gather keeps names apart, so that text spread over a list or several fields still reads as one run.
func gather(value gjson.Result, values, names *strings.Builder) {
	if value.Type != gjson.JSON {
		values.WriteString(value.String() + " ")
		return
	}
	value.ForEach(func(name, member gjson.Result) bool {
		names.WriteString(name.Str + " ")
		gather(member, values, names)
		return true
	})
}

// split cuts at spaces, so that a path or a URL is one word, and drops punctuation. In scripts
// that are written without spaces, each character stands alone.
func split(folded string) []string {
	var spaced strings.Builder
	for _, r := range folded {
		switch {
		case r == '+': // A space, in a query string.
			spaced.WriteByte(' ')
		case isUnspaced(r):
			spaced.WriteString(" " + string(r) + " ")
		default:
			spaced.WriteRune(r)
		}
	}
	var words []string
	for field := range strings.FieldsSeq(spaced.String()) {
		if word := fold.Words(field); word != "" {
			words = append(words, word)
		}
	}
	return words
}

func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// appendRun appends the run that starts words, or nothing if they are too few. Only the inner ends
// of its first and last word count, since a quote or a flag may be joined to the outer ones.
func appendRun(run []byte, words []string) []byte {
	halves := 0
	for i, word := range words {
		if halves += 2; strings.ContainsFunc(word, isUnspaced) {
			halves--
		}
		if halves >= 2*runLength {
			last, _, _ := strings.Cut(word, " ")
			return append(run, last...)
		}
		if i == 0 {
			word = word[strings.LastIndexByte(word, ' ')+1:]
		}
		run = append(append(run, word...), ' ')
	}
	return nil
}
