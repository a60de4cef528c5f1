// Package words tests membership of word lists. A list is a constant string, so it costs nothing at start-up.
package words

import "strings"

// In reports whether word is one of the space-separated words of list.
func In(word, list string) bool {
	if word == "" || len(word) > len(list) {
		return false
	}
	for at := 0; ; at++ {
		found := strings.Index(list[at:], word)
		if found < 0 {
			return false
		}
		at += found
		if end := at + len(word); (at == 0 || list[at-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return !strings.Contains(word, " ")
		}
	}
}

// Any reports whether test accepts text together with one of the words of list.
func Any(text, list string, test func(text, word string) bool) bool {
	for list != "" {
		var word string
		if word, list, _ = strings.Cut(list, " "); test(text, word) {
			return true
		}
	}
	return false
}

// Like reports whether text matches pattern, in which only * is special.
func Like(text, pattern string) bool {
	head, pattern, wild := strings.Cut(pattern, "*")
	if !wild {
		return text == head
	}
	text, ok := strings.CutPrefix(text, head)
	for ok {
		if head, pattern, wild = strings.Cut(pattern, "*"); !wild {
			return strings.HasSuffix(text, head)
		}
		_, text, ok = strings.Cut(text, head)
	}
	return false
}

// Split breaks a name such as deleteBucket or db:drop_all into lower-case words.
func Split(name string) []string {
	var parts []string
	start := 0
	for i := 0; i <= len(name); i++ {
		ends := i == len(name) || !isLower(name[i]|0x20)
		if ends || i > 0 && !isLower(name[i]) && isLower(name[i-1]) {
			if i > start {
				parts = append(parts, strings.ToLower(name[start:i]))
			}
			if start = i; ends {
				start++
			}
		}
	}
	return parts
}

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

// Destructive lists the verbs that mean loss whichever tool they are given to.
const Destructive = "delete destroy purge drop wipe terminate truncate erase nuke obliterate expunge deprovision decommission teardown"
