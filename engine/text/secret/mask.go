// Package secret hides credentials in text that a person will review.
//
// The reader is about to approve what the text does, so masking must never hide that. A masked
// span holds no shell operator, substitution or line break, and a value that the text could run
// stays visible unless it has the shape of a credential. Where the two aims conflict, showing wins.
package secret

import "strings"

// Marker stands in for each masked value.
const Marker = "[masked]"

// Mask replaces the credentials in text with Marker, in linear time.
func Mask(text string) string { return usesIn(text).mask(text) }

func (u uses) mask(text string) string {
	var out strings.Builder
	s := scanner{text: text, uses: u}
	kept := 0
	for s.at < len(text) {
		if from, to := s.next(); to > from {
			out.WriteString(text[kept:from])
			out.WriteString(Marker)
			kept, s.at = to, to
		}
	}
	if kept == 0 {
		return text
	}
	return out.String() + text[kept:]
}

type scanner struct {
	text    string
	at      int
	uses    uses
	program string // the last program seen whose short flags carry passwords
	inKey   bool   // between the BEGIN and END lines of a private key
	opaque  int    // everything before this offset was already tried as key material
}

// next consumes one word or separator and returns the span to mask, if any.
func (s *scanner) next() (from, to int) {
	start := s.at
	rest := s.text[start:]
	if strings.HasPrefix(rest, `\n`) {
		s.at += 2
		return 0, 0
	}
	if s.inKey && start >= s.opaque {
		n := span(rest, isBase64)
		if s.opaque = start + n; isKeyMaterial(rest[:n]) {
			return start, start + n
		}
	}
	n := span(rest, isWord)
	if n == 0 {
		s.at++
		if strings.IndexByte(";|&\n", rest[0]) >= 0 {
			s.program = ""
		}
		if strings.HasPrefix(rest, "://") && !s.uses.keepURLs {
			return s.urlPassword(start + len("://"))
		}
		return 0, 0
	}
	s.at += n
	word := rest[:n]
	if isToken(word) {
		return start, s.at
	}
	switch {
	case strings.HasSuffix(word, "-BEGIN"):
		header, _, _ := strings.Cut(rest[n:min(len(rest), n+40)], "-")
		s.inKey = strings.Contains(header, "PRIVATE KEY")
	case strings.HasSuffix(word, "-END"):
		s.inKey = false
	case passwordFlag(word) != "":
		s.program = word
	}
	if s.uses.runsData {
		return 0, 0
	}
	return s.labelled(word, start)
}

// labelled finds the value that word introduces, if word says that it is a secret.
func (s *scanner) labelled(word string, start int) (from, to int) {
	rest := s.text[s.at:]
	blanks := span(rest, isBlank)
	flag := passwordFlag(s.program)
	switch {
	case flag == "-u" && (word == "-u" || word == "--user"):
		user := s.at + span(rest, func(c byte) bool { return isBlank(c) || isQuote(c) || c == '=' })
		user += span(s.text[user:], func(c byte) bool { return isWord(c) || c == '@' })
		if strings.HasPrefix(s.text[user:], ":") {
			return s.value(user+1, "")
		}
	case flag == "-pVALUE" && strings.HasPrefix(word, "-p"):
		return s.value(start+len("-p"), "")
	case word == flag, word == "Bearer" && blanks > 0:
		return s.value(s.at+blanks, "")
	case strings.EqualFold(word, "password") && strings.HasPrefix(rest, " '"),
		strings.EqualFold(word, "by") && strings.EqualFold(s.text[max(0, start-11):start], "identified "):
		return s.value(s.at+blanks, "")
	case IsName(word):
		return s.assigned(word)
	}
	return 0, 0
}

// assigned reads what follows a secret's name: `=v`, `: v`, `": "v"`, or the argument of a flag.
func (s *scanner) assigned(name string) (from, to int) {
	at := s.at + span(s.text[s.at:min(len(s.text), s.at+2)], func(c byte) bool { return isQuote(c) || c == '\\' })
	at += span(s.text[at:], isBlank)
	rest := s.text[at:]
	switch {
	case at == s.at && strings.HasPrefix(rest, "="):
		// In `TOKEN= reboot` the next word is a command, so no blank is skipped.
		return s.value(at+1, name)
	case strings.HasPrefix(rest, "://"):
	case strings.HasPrefix(rest, "="), strings.HasPrefix(rest, ":"):
		at += span(rest, func(c byte) bool { return c == '=' || c == ':' })
		at += span(s.text[at:], isBlank)
		return s.value(at+schemeLength(s.text[at:]), name)
	case at > s.at && isBlank(s.text[s.at]) && (name[0] == '-' || strings.Contains(name, "_")):
		return s.value(at, name)
	}
	return 0, 0
}

// value returns the span of the value that starts at offset at, unless it has to stay visible.
func (s *scanner) value(at int, name string) (from, to int) {
	if strings.HasPrefix(s.text[at:], `\"`) {
		at++
	}
	quoted := at < len(s.text) && isQuote(s.text[at])
	if quoted {
		at++
		at += schemeLength(s.text[at:])
	}
	rest := s.text[at:min(len(s.text), at+maxValue)]
	n := span(rest, isInert)
	if quoted {
		phrase := span(rest, func(c byte) bool { return isInert(c) || c == ' ' })
		if phrase < len(rest) && rest[phrase] == s.text[at-1] {
			n = phrase
		}
	}
	value := strings.TrimRight(rest[:n], "$,]")
	if !s.uses.mayHide(name, value) {
		// Stepping over a long refusal keeps a chain such as `token=-token=-…` linear.
		if len(value) > maxRescan {
			s.at = at + len(value)
		}
		return 0, 0
	}
	return at, at + len(value)
}

const (
	maxValue  = 8 << 10
	maxRescan = 256
)

func (s *scanner) urlPassword(at int) (from, to int) {
	authority := s.text[at:]
	authority = authority[:span(authority, func(c byte) bool { return isInert(c) && c != '/' && c != '#' && c != '?' })]
	colon, end := strings.IndexByte(authority, ':'), strings.LastIndexByte(authority, '@')
	if colon < 0 || end < colon || authority[colon+1] == '$' {
		return 0, 0
	}
	return at + colon + 1, at + end
}

// schemeLength measures the readable part of an Authorization value.
func schemeLength(value string) int {
	for _, scheme := range [...]string{"bearer ", "basic ", "token ", "apikey ", "bot "} {
		if len(value) > len(scheme) && strings.EqualFold(value[:len(scheme)], scheme) {
			return len(scheme)
		}
	}
	return 0
}

// passwordFlag names the short flag through which program takes a password.
func passwordFlag(program string) string {
	switch program {
	case "curl":
		return "-u"
	case "mysql", "mariadb", "mysqldump", "mysqladmin", "7z":
		return "-pVALUE"
	case "sshpass", "login", "mongo", "mongosh", "mongodump", "mongorestore":
		return "-p"
	case "redis-cli", "valkey-cli":
		return "-a"
	case "sqlcmd", "zip", "unzip":
		return "-P"
	}
	return ""
}

func span(text string, in func(byte) bool) int {
	n := 0
	for n < len(text) && in(text[n]) {
		n++
	}
	return n
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isIdent(c byte) bool  { return isLetter(c) || isDigit(c) || c == '_' }
func isWord(c byte) bool   { return isIdent(c) || c == '-' || c == '.' }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isQuote(c byte) bool  { return c == '"' || c == '\'' }
func isBase64(c byte) bool { return isLetter(c) || isDigit(c) || c == '+' || c == '/' || c == '=' }

// isInert reports whether a shell takes c as part of the current word and nothing more.
func isInert(c byte) bool { return c > ' ' && strings.IndexByte("\"'`\\;|&<>(){}", c) < 0 }
