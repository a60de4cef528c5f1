// Package mark names the control characters that stand in for text that only a run would reveal.
//
// Values are plain strings with marks in them, so their origin survives concatenation, pipes,
// variables and being parsed again by a nested shell.
package mark

import "strings"

// The marks. Those from Download on follow data through filters.
const (
	Unknown     = "\x0e" // anything
	File        = "\x0f" // the unchanged contents of an ordinary file
	Found       = "\x10" // the results of a search, or the items of a list
	Download    = "\x11" // fetched from the network
	Decoded     = "\x12" // decoded from a form that a reader cannot check
	Secret      = "\x13" // the contents of a secret file
	Credential  = "\x14" // a password or token from a variable or a secret store
	Environment = "\x15" // every environment variable
	OwnSecret   = "\x16" // one of Usher's secrets
	Interactive = "\x17" // the output of a shell that takes its commands from its input
	OwnProcess  = "\x18" // Usher's process ID
)

func is(r rune) bool { return r >= rune(Unknown[0]) && r <= rune(OwnProcess[0]) }

// Any reports whether text holds a mark.
func Any(text string) bool { return strings.ContainsFunc(text, is) }

// Leads reports whether text starts with a mark.
func Leads(text string) bool { return text != "" && is(rune(text[0])) }

// Has reports whether text holds one of the given marks.
func Has(text, marks string) bool { return strings.ContainsAny(text, marks) }

// Of returns what is known about something computed from texts: Unknown and their origins.
func Of(texts ...string) string {
	out := Unknown
	for _, text := range texts {
		for i := range len(text) {
			if c := text[i]; c >= Download[0] && c <= OwnProcess[0] && strings.IndexByte(out, c) < 0 {
				out += text[i : i+1]
			}
		}
	}
	return out
}

// Without removes the given marks from text.
func Without(text, marks string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(marks, r) {
			return -1
		}
		return r
	}, text)
}

// Scrub turns the control characters that the analysis reserves into Unknown, so that input cannot forge them.
func Scrub(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= rune(Unknown[0]) && r < ' ' && r != '\x1b' {
			return rune(Unknown[0])
		}
		return r
	}, text)
}
