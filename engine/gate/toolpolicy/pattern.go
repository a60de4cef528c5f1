package toolpolicy

import (
	"net/url"
	"strings"
)

// joiners can add a second command, statement or file to what a pattern's author had in mind.
const joiners = ";|&`$<>(){}\n\r"

// matches reports whether all of text fits pattern.
func matches(pattern, text string) bool {
	literal, pattern, more := strings.Cut(pattern, "*")
	text, ok := strings.CutPrefix(text, literal)
	if !ok || !more {
		return ok && text == ""
	}
	for {
		if literal, pattern, more = strings.Cut(pattern, "*"); !more {
			return strings.HasSuffix(text, literal)
		}
		if _, text, ok = strings.Cut(text, literal); !ok {
			return false
		}
	}
}

func matchesFolded(pattern, text string) bool {
	return matches(strings.ToLower(pattern), strings.ToLower(text))
}

// covers is matches for an allow: a * does not stand for a joiner, a step up a path,
// a second address or another host.
func covers(pattern, text string) bool {
	if pattern == "*" || pattern == text {
		return true
	}
	if !matches(pattern, text) || stepsUp(text) > stepsUp(pattern) {
		return false
	}
	guarded := joiners
	if host, ok := hostOf(pattern); ok {
		address, err := url.Parse(text)
		if err != nil || address.User != nil || host != "*" && !matches(strings.TrimSuffix(host, "*"), address.Host) {
			return false
		}
		guarded = strings.ReplaceAll(guarded, "&", " ")
	} else if strings.Contains(pattern, "@") {
		guarded += "@"
	}
	return !strings.ContainsFunc(guarded, func(r rune) bool { return strings.Count(text, string(r)) > strings.Count(pattern, string(r)) })
}

// hostOf returns the host of a pattern that is a URL.
func hostOf(pattern string) (string, bool) {
	scheme, rest, ok := strings.Cut(pattern, "://")
	host, _, _ := strings.Cut(rest, "/")
	return host, ok && !strings.Contains(scheme, " ")
}

// stepsUp counts the .. among the segments of text, however they are quoted or encoded.
func stepsUp(text string) (steps int) {
	text = strings.NewReplacer(`"`, "", `'`, "", "%2e", ".", "%2f", "/", "%5c", "/").Replace(strings.ToLower(text))
	// A backslash is a separator on Windows and an escape in a shell.
	for _, backslash := range []string{"/", ""} {
		for segment := range strings.FieldsFuncSeq(strings.ReplaceAll(text, `\`, backslash), func(r rune) bool { return strings.ContainsRune("/ \t=:", r) }) {
			if segment == ".." {
				steps++
			}
		}
	}
	return steps
}
