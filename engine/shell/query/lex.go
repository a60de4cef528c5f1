package query

import (
	"strings"

	"usher/engine/shell/mark"
)

// lex drops comments and keeps quoted text, with its opening quote, as one token.
func lex(text string, mysql bool) []string {
	var tokens []string
	for text != "" {
		n := 1
		switch c := text[0]; {
		case c <= ' ' && !mark.Leads(text):
			text = text[1:]
			continue
		case mysql && strings.HasPrefix(text, "/*!"):
			text = strings.TrimLeft(text[len("/*!"):], "0123456789")
			continue
		case strings.HasPrefix(text, "/*"):
			text = afterComment(text, !mysql)
			continue
		case strings.HasPrefix(text, "-- "), !mysql && strings.HasPrefix(text, "--"), mysql && c == '#' && !strings.HasPrefix(text, "#>"):
			_, text, _ = strings.Cut(text, "\n")
			continue
		case c == '$' && !mysql:
			for n < len(text) && isName(text[n]) {
				n++
			}
			if n < len(text) && text[n] == '$' {
				// A dollar-quoted body is often code, but a quote in it must not reach past its end.
				body, rest, _ := strings.Cut(text[n+1:], text[:n+1])
				tokens, text = append(append(tokens, "$"), lex(body, true)...), rest
				continue
			}
		case c == '\'' || c == '"' || c == '`':
			for n < len(text) && text[n] != c {
				if mysql && text[n] == '\\' {
					n++
				}
				n++
			}
			n = min(n+1, len(text))
		case isName(c):
			for n < len(text) && isName(text[n]) {
				n++
			}
		}
		tokens, text = append(tokens, text[:n]), text[n:]
	}
	return tokens
}

// afterComment skips the block comment that text starts with.
func afterComment(text string, nests bool) string {
	depth := 1
	for text = text[2:]; text != "" && depth > 0; text = text[1:] {
		if strings.HasPrefix(text, "*/") {
			depth, text = depth-1, text[1:]
		} else if nests && strings.HasPrefix(text, "/*") {
			depth, text = depth+1, text[1:]
		}
	}
	return text
}

func isName(c byte) bool {
	return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80
}
