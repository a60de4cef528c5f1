package secret

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// uses records the ways in which a text could turn one of its values into a command.
type uses struct {
	runsData bool            // it evaluates text, so any value might be code
	keepURLs bool            // passwords in URLs are not looked for
	expanded map[string]bool // secret-looking variables that it expands
}

func usesIn(text string) uses {
	u := uses{expanded: map[string]bool{}}
	var before byte // the last character ahead of the word that is not blank or a brace
	piped := false
	for at := 0; at < len(text); {
		n := span(text[at:], isIdent)
		if n == 0 {
			if c := text[at]; !isBlank(c) && c != '{' {
				before = c
				piped = c == '|' || piped && c != ';'
			}
			at++
			continue
		}
		word := text[at : at+n]
		at += n
		switch {
		case before == '$' && IsName(word):
			u.expanded[word] = true
		case word == "eval" && before != '-', piped && before != '.' && isRunner(word):
			u.runsData = true
		}
		before = 0
	}
	return u
}

// mayHide reports whether the value of the secret called name can be masked without hiding an action.
func (u uses) mayHide(name, value string) bool {
	if value == "" || u.runsData || strings.Contains(value, "://") || strings.HasPrefix(value, Marker[:len(Marker)-1]) {
		return false
	}
	if u.expanded[name] {
		return isOpaque(value)
	}
	if value == "true" || value == "false" || value == "null" {
		return false
	}
	for word := range strings.FieldsSeq(value) {
		if isProgram(word) || strings.IndexByte("$-/~.*@[", word[0]) >= 0 && !isOpaque(word) {
			return false
		}
	}
	return true
}

// isOpaque reports whether value is a single random-looking word, and so no path, flag or command.
func isOpaque(value string) bool {
	if len(value) < 6 || !strings.ContainsFunc(value, unicode.IsDigit) || strings.ContainsAny(value, " *~?") || isProgram(value) {
		return false
	}
	if strings.ContainsAny(value, "/.") || !isIdent(value[0]) {
		return len(value) >= 32 && span(value, isBase64) == len(value) && isKeyMaterial(value)
	}
	return true
}

func isRunner(word string) bool {
	return slices.Contains([]string{"sh", "bash", "zsh", "dash", "ksh", "fish", "xargs", "source", "python", "python3", "perl", "ruby", "node"}, word)
}

// isProgram knows the programs that do harm with few or no arguments, or that run others.
func isProgram(word string) bool {
	name := strings.ToLower(path.Base(word))
	return isRunner(name) || strings.HasPrefix(name, "mkfs") || slices.Contains([]string{
		"rm", "dd", "mv", "shred", "wipefs", "chmod", "chown", "kill", "killall", "killall5", "pkill", "reboot", "halt",
		"poweroff", "shutdown", "sudo", "curl", "wget", "ssh", "scp", "nc", "git", "docker", "kubectl", "helm",
		"terraform", "aws", "gcloud", "usher", "drop", "delete", "destroy", "truncate",
	}, name)
}
