package hook

import (
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/client/guard"
	"usher/engine/text/jsonwalk"
)

// site is a string in a JSON document: the name of a member, or a value under the name key.
type site struct {
	text, key string
	isName    bool
}

// rewrite returns doc with each string replaced, and its shape and order intact.
func rewrite(doc jsontext.Value, replace func(site) string) (jsontext.Value, error) {
	var key string
	return jsonwalk.Rewrite(doc, func(token jsonwalk.Token, out *jsontext.Encoder) error {
		if token.Kind() != jsontext.KindString {
			return out.WriteToken(token.Token)
		}
		s := site{text: token.String(), isName: token.IsKey}
		if token.IsKey {
			key = s.text
		} else if token.Container == jsontext.KindBeginObject {
			s.key = key
		}
		return out.WriteToken(jsontext.String(replace(s)))
	})
}

// prose is false for the strings that give a result its shape, which a host needs back unchanged, and for media.
func (s site) prose() bool {
	const longestTag, shortestMedia = 40, 1024
	tag := len(s.text) <= longestTag && !strings.ContainsFunc(s.text, unicode.IsSpace)
	switch s.key {
	case "type", "mode", "status", "mimeType", "media_type":
		return !tag
	case "data", "base64", "blob":
		return len(s.text) < shortestMedia || strings.Trim(s.text, base64Alphabet) != ""
	}
	return !s.isName || !tag
}

const base64Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="

// resultText is all that an agent can read in a result, with each string as paragraphs of its own.
func resultText(result jsontext.Value) string {
	var texts []string
	_, _ = rewrite(result, func(s site) string { // The event was checked whole.
		if s.text != "" && s.prose() {
			texts = append(texts, s.text)
		}
		return ""
	})
	return strings.Join(texts, "\n\n")
}

// redacted returns the result in its own shape, with only the lines that are in readable.
func redacted(result jsontext.Value, readable string) jsontext.Value {
	released := map[string]bool{"": true}
	for line := range strings.Lines(readable) {
		released[strings.TrimSpace(line)] = true
	}
	shaped, _ := rewrite(result, func(s site) string {
		if !s.prose() {
			return s.text
		}
		var kept strings.Builder
		dropping := false
		for line := range strings.Lines(s.text) {
			content := strings.TrimSpace(guard.Sendable(line))
			switch {
			case dropping && content == "":
			case released[content]:
				if dropping {
					kept.WriteString("\n\n")
				}
				kept.WriteString(line)
				dropping = false
			case !dropping:
				kept.WriteString(guard.Withheld)
				dropping = true
			}
		}
		return kept.String()
	})
	return shaped
}
