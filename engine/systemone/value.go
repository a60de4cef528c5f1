// Package systemone holds the types of the System One protocol: questions, answers, media and the
// ways a call can fail. It checks what goes out and what comes back, and does no I/O.
package systemone

import (
	"errors"

	"github.com/go-json-experiment/json/jsontext"
)

// Text returns s as a JSON string. Invalid UTF-8 becomes U+FFFD.
func Text(s string) jsontext.Value {
	quoted, _ := jsontext.AppendQuote(nil, s) // The only error reports the replacement.
	return quoted
}

// Plain returns a JSON string's text, any other value's JSON, and "" for null or no value.
func Plain(v jsontext.Value) string {
	if Absent(v) {
		return ""
	}
	if text, err := jsontext.AppendUnquote(nil, v); err == nil {
		return string(text)
	}
	return string(v)
}

// Absent reports whether v is null or was left out.
func Absent(v jsontext.Value) bool {
	return len(v) == 0 || v.Kind() == jsontext.KindNull
}

// isContent reports whether v is something a model can read: a string, an object or an array.
func isContent(v jsontext.Value) bool {
	kind := v.Kind()
	return kind == jsontext.KindString || kind == jsontext.KindBeginObject || kind == jsontext.KindBeginArray
}

// readMembers calls read for each member of an object, in order; read consumes the member's value.
// Null has no members, and any other value is refused with the message notObject.
func readMembers(dec *jsontext.Decoder, notObject string, read func(name string) error) error {
	open, err := dec.ReadToken()
	if err != nil || open.Kind() == jsontext.KindNull {
		return err
	}
	if open.Kind() != jsontext.KindBeginObject {
		return errors.New(notObject)
	}
	for {
		name, err := dec.ReadToken()
		if err != nil || name.Kind() == jsontext.KindEndObject {
			return err
		}
		if err := read(name.String()); err != nil {
			return err
		}
	}
}

// writeMembers writes items as one object, in order; write emits the value of an item.
func writeMembers[T any](enc *jsontext.Encoder, items []T, name func(T) string, write func(T) error) error {
	if err := enc.WriteToken(jsontext.BeginObject); err != nil {
		return err
	}
	for _, item := range items {
		if err := enc.WriteToken(jsontext.String(name(item))); err != nil {
			return err
		}
		if err := write(item); err != nil {
			return err
		}
	}
	return enc.WriteToken(jsontext.EndObject)
}
