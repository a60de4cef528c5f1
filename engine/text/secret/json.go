package secret

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/text/jsonwalk"
)

// MaskJSON masks every string of a JSON value, and the values under secret-looking keys, keeping
// the order of members. Input that is not JSON comes back as one masked JSON string.
func MaskJSON(value jsontext.Value) jsontext.Value {
	if len(value) == 0 {
		return value
	}
	masked, err := maskTokens(value)
	if err != nil {
		// The only error is invalid UTF-8, which the result has replaced.
		masked, _ = jsontext.AppendQuote(nil, Mask(string(value)))
	}
	return masked
}

func maskTokens(value jsontext.Value) (jsontext.Value, error) {
	// One field can run another, as a command does with its environment.
	var all strings.Builder
	if _, err := jsonwalk.Rewrite(value, func(token jsonwalk.Token, _ *jsontext.Encoder) error {
		if token.Kind() == '"' {
			all.WriteString(token.String() + " ")
		}
		return nil
	}); err != nil {
		return nil, err
	}
	u := usesIn(all.String())

	label := "" // the key or flag ahead of the next value, when it names a secret
	return jsonwalk.Rewrite(value, func(token jsonwalk.Token, out *jsontext.Encoder) error {
		name := label
		label = ""
		if kind := token.Kind(); kind != '"' && kind != '0' {
			return out.WriteToken(token.Token)
		}
		text := token.String()
		if IsName(text) && (token.IsKey || token.Container == '[' && text[0] == '-') {
			label = text
		}
		masked := u.mask(text)
		if name != "" {
			masked = u.maskField(name, text)
		}
		if masked != text {
			return out.WriteToken(jsontext.String(masked))
		}
		return out.WriteToken(token.Token)
	})
}

// maskField masks a whole value that is known to be the secret called name.
func (u uses) maskField(name, text string) string {
	scheme := schemeLength(text)
	value := text[scheme:]
	// No shell reads a lone field, so operators in one word are only a password's punctuation.
	isPlain := span(value, func(c byte) bool { return isInert(c) || c == ' ' }) == len(value) ||
		!strings.ContainsAny(value, " \t\r\n`") && !strings.Contains(value, "$(") && !strings.Contains(value, "${") &&
			!strings.Contains(value, ";") && !strings.Contains(value, "|")
	if isPlain && u.mayHide(name, value) {
		return text[:scheme] + Marker
	}
	return u.mask(text)
}
