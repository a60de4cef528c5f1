package events

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/fault"
	"usher/engine/systemone"
)

// notation is how a field writes a JSON value, so that people type plain text and nothing is lost on the way back.
type notation int

const (
	// prose is text, unless it is a JSON object, list or quoted string.
	prose notation = iota
	// literal is one line of prose that also reads numbers, true, false and null as such.
	literal
	// document is prose in which text that starts as an object or a list must be one.
	document
)

func (n notation) read(field, text string) (jsontext.Value, error) {
	value := jsontext.Value(text)
	structured := strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "{{")
	switch err := value.Compact(jsontext.AllowDuplicateNames(false)); {
	case text == "":
		return nil, nil
	case err == nil && (structured || n == literal || value.Kind() == jsontext.KindString):
		return value, nil
	case structured && n == document:
		return nil, fault.Field(field, `This starts as JSON but is not valid (%s). Put placeholders in quotes, as in {"data": "{{data}}"}, and quote plain text that starts with a bracket.`,
			strings.TrimPrefix(err.Error(), "jsontext: "))
	}
	return systemone.Text(text), nil
}

func (n notation) write(value jsontext.Value) string {
	plain := systemone.Plain(value)
	if value.Kind() == jsontext.KindString && plain == strings.TrimSpace(plain) && !strings.Contains(plain, "\r") && (n == document || !strings.Contains(plain, "\n")) {
		if again, _ := n.read("", plain); bytes.Equal(again, systemone.Text(plain)) {
			return plain
		}
	}
	// Values were decoded from JSON, so they can be formatted.
	if value = value.Clone(); n == document {
		_ = value.Indent(jsontext.WithIndent("  "))
	} else {
		_ = value.Compact()
	}
	return string(value)
}

// lenient reads in a notation that refuses nothing.
func (n notation) lenient(text string) jsontext.Value {
	value, _ := n.read("", text)
	return value
}

func readNumber(field, text string) (*float64, error) {
	if text == "" {
		return nil, nil
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return nil, fault.Field(field, "Use a number, with a point for decimals.")
	}
	return &value, nil
}

func writeNumber(value *float64) string {
	if value == nil {
		return ""
	}
	return strconv.FormatFloat(*value, 'f', -1, 64)
}
