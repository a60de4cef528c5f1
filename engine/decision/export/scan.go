package export

import "bytes"

// scanner steps through JSON that is known to be valid, as a json column's is. It checks and decodes
// nothing, and passes each byte once, which is what lets an export keep pace with the database.
type scanner struct {
	text []byte
	at   int
}

// peek passes over space, commas and colons, and returns the first byte of the next token, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; c > ' ' && c != ',' && c != ':' {
			return c
		}
	}
	return 0
}

// enter goes into the next value if it opens with this bracket, and otherwise passes over it.
func (s *scanner) enter(bracket byte) bool {
	if s.peek() != bracket {
		s.value()
		return false
	}
	s.at++
	return true
}

// more reports whether the object or array that was entered goes on, and otherwise leaves it.
func (s *scanner) more() bool {
	c := s.peek()
	if c == '}' || c == ']' {
		s.at++
		return false
	}
	return c != 0
}

// members yields the quoted name of each member of the next value. The loop's body must read the member's value.
func (s *scanner) members(yield func(name []byte) bool) {
	for open := s.enter('{'); open && s.more(); {
		start := s.at
		if s.at = endOfString(s.text, start); !yield(s.text[start:s.at]) {
			return
		}
	}
}

// elements yields once for each element of the next value. The loop's body must read the element.
func (s *scanner) elements(yield func() bool) {
	for open := s.enter('['); open && s.more() && yield(); {
	}
}

// value returns the text of the next value.
func (s *scanner) value() []byte {
	first := s.peek()
	text, start, at := s.text, s.at, s.at
	switch first {
	case '"':
		at = endOfString(text, at)
	case '{', '[':
		at = endOfBrackets(text, at)
	default:
		for at < len(text) && text[at] > ' ' && text[at] != ',' && text[at] != '}' && text[at] != ']' {
			at++
		}
	}
	s.at = at
	return text[start:at]
}

func endOfString(text []byte, open int) int {
	for at := open + 1; ; {
		n := bytes.IndexByte(text[at:], '"')
		if n < 0 {
			return len(text)
		}
		at += n + 1
		escaped := false
		for i := at - 2; text[i] == '\\'; i-- {
			escaped = !escaped
		}
		if !escaped {
			return at
		}
	}
}

func endOfBrackets(text []byte, at int) int {
	for depth := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = endOfString(text, at) - 1
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return at
}
