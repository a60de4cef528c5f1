package inline

import (
	"strings"

	"usher/engine/shell/script"
)

type kind uint8

const (
	name kind = iota // an identifier, with its qualifiers
	literal
	backticks
	symbol
)

type token struct {
	kind kind
	text string
}

// lex is as much of a lexer as the scripting languages share: names, strings and comments.
func lex(code, comment string) []token {
	var tokens []token
	for code != "" {
		c, n := code[0], 1
		switch {
		case c == ' ' || c == '\t' || c == '\r':
		case strings.HasPrefix(code, comment):
			if n = strings.IndexByte(code, '\n'); n < 0 {
				n = len(code)
			}
		case c == '"' || c == '\'' || c == '`':
			var t token
			t, n = lexString(code)
			tokens = append(tokens, t)
		case strings.HasPrefix(code, "%x("), strings.HasPrefix(code, "qx("), strings.HasPrefix(code, "%x{"), strings.HasPrefix(code, "qx{"):
			body, _, _ := strings.Cut(code[3:], map[byte]string{'(': ")", '{': "}"}[code[2]])
			tokens, n = append(tokens, token{backticks, body}), 3+len(body)
		case isName(c):
			for n < len(code) && isName(code[n]) {
				n++
			}
			// Python's f"…" and r"…" are only strings.
			if n > 1 || n == len(code) || strings.IndexByte("frbu", c) < 0 || code[n] != '"' && code[n] != '\'' {
				tokens = append(tokens, token{name, code[:n]})
			}
		default:
			tokens = append(tokens, token{symbol, code[:1]})
		}
		code = code[n:]
	}
	return tokens
}

func lexString(code string) (t token, n int) {
	quote := code[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(code, triple) {
		quote = triple
	}
	for n = len(quote); n < len(code) && !strings.HasPrefix(code[n:], quote); n++ {
		if code[n] == '\\' {
			n++
		}
	}
	n = min(n, len(code))
	t = token{literal, script.Escapes(code[len(quote):n])}
	if quote == "`" {
		t.kind = backticks
	}
	return t, min(n+len(quote), len(code))
}

func isName(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '.' || c == '$'
}
