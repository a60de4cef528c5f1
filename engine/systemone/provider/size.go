package provider

import (
	"unicode/utf8"

	"usher/engine/systemone"
)

type size struct{ bytes, tokens int }

// What the wire format and the server's prompt add around the user's text.
var (
	requestOverhead  = size{bytes: 256, tokens: 32}
	questionOverhead = size{bytes: 64, tokens: 8}
	optionOverhead   = size{bytes: 32, tokens: 4}
)

func (l Limits) sizeOf(q systemone.Question) size {
	total := questionOverhead
	add := func(name string, text []byte) {
		total.bytes += len(name) + len(text)
		if l.countsTokens() {
			total.tokens += estimateTokens([]byte(name)) + estimateTokens(text)
		}
	}
	add(q.Name, q.Instructions)
	for _, option := range q.Options {
		total = size{total.bytes + optionOverhead.bytes, total.tokens + optionOverhead.tokens}
		add(option.Name, option.Description)
	}
	return total
}

// estimateTokens leans high, because some servers cut what overflows without saying so. Dividing
// the length by four would undercount hashes, numbers and most scripts other than Latin.
func estimateTokens(text []byte) (tokens int) {
	const lettersPerToken, capitalsPerToken, blanksPerToken = 5, 2, 4
	var lower, upper, blank int // the length of the current run
	for _, r := range string(text) {
		switch {
		case r >= 'a' && r <= 'z':
			if upper == 1 {
				lower = 1 // A capital began this word.
			}
			if lower%lettersPerToken == 0 {
				tokens++
			}
			lower, upper, blank = lower+1, 0, 0
		case r >= 'A' && r <= 'Z':
			if upper%capitalsPerToken == 0 {
				tokens++
			}
			lower, upper, blank = 0, upper+1, 0
		case r == ' ':
			if blank%blanksPerToken == 1 { // A single space joins the next word.
				tokens++
			}
			lower, upper, blank = 0, 0, blank+1
		default:
			tokens += max(1, utf8.RuneLen(r)-2)
			lower, upper, blank = 0, 0, 0
		}
	}
	return tokens
}
