package secret

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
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
	lenient := []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
	// One field can run another, as a command does with its environment.
	var all strings.Builder
	err := eachToken(jsontext.NewDecoder(bytes.NewReader(value), lenient...), func(token jsontext.Token) error {
		if token.Kind() == '"' {
			all.WriteString(token.String() + " ")
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	u := usesIn(all.String())

	var out bytes.Buffer
	decoder, encoder := jsontext.NewDecoder(bytes.NewReader(value), lenient...), jsontext.NewEncoder(&out, lenient...)
	label := "" // the key or flag ahead of the next value, when it names a secret
	err = eachToken(decoder, func(token jsontext.Token) error {
		name := label
		label = ""
		if kind := token.Kind(); kind != '"' && kind != '0' {
			return encoder.WriteToken(token)
		}
		text := token.String()
		container, length := decoder.StackIndex(decoder.StackDepth())
		isKey := container == '{' && length%2 == 1
		if IsName(text) && (isKey || container == '[' && text[0] == '-') {
			label = text
		}
		masked := u.mask(text)
		if name != "" {
			masked = u.maskField(name, text)
		}
		if masked != text {
			token = jsontext.String(masked)
		}
		return encoder.WriteToken(token)
	})
	return bytes.TrimSpace(out.Bytes()), err
}

func eachToken(decoder *jsontext.Decoder, visit func(jsontext.Token) error) error {
	for {
		token, err := decoder.ReadToken()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = visit(token)
		}
		if err != nil {
			return err
		}
	}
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
