// Package held prepares the inputs that Usher holds for a person to review: the call of an
// open approval, and the inputs that a room has opted to keep.
package held

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/kind"
	"usher/engine/text/secret"
)

// maxIndented keeps deep nesting from multiplying the size of a large value.
const maxIndented = 32 << 10

// WithoutEnvelope returns a request less the fields that every kind shares.
func WithoutEnvelope(body jsontext.Value) (jsontext.Value, error) {
	request := struct {
		kind.Envelope
		Rest jsontext.Value `json:",embed"`
	}{Rest: jsontext.Value("{}")}
	if json.Unmarshal(body, &request) != nil {
		// The parser's own message could quote the input.
		return nil, errors.New("the request is not a JSON object")
	}
	return request.Rest, nil
}

// Mask returns a request as it may be held.
func Mask(body jsontext.Value) (jsontext.Value, error) {
	request, err := WithoutEnvelope(body)
	return secret.MaskJSON(request), err
}

// Field is one named value of a request. Text is a string as its tool would get it, or else JSON.
type Field struct {
	Name, Text string
}

// Fields lays a held request out for reading, and leaves nothing out. For a tool call, main
// is its arguments and rest is what came with them. For any other request, main is all of it.
func Fields(request jsontext.Value) (main, rest []Field) {
	whole := gjson.ParseBytes(request)
	input := whole.Get("input")
	if !whole.Get("tool").Exists() || !input.Exists() {
		return members(whole), nil
	}
	whole.ForEach(func(name, value gjson.Result) bool {
		if name.Str != "input" {
			rest = append(rest, field(name.Str, value))
		}
		return true
	})
	if !input.IsObject() {
		return []Field{field("input", input)}, rest
	}
	return members(input), rest
}

func members(object gjson.Result) (fields []Field) {
	object.ForEach(func(name, value gjson.Result) bool {
		fields = append(fields, field(name.Str, value))
		return true
	})
	return fields
}

func field(name string, value gjson.Result) Field {
	if value.Type == gjson.String {
		return Field{name, value.Str}
	}
	text := jsontext.Value(value.Raw)
	if len(text) <= maxIndented {
		// Text that cannot be indented is shown as it is.
		_ = text.Indent(jsontext.WithIndent("  "))
	}
	return Field{name, string(text)}
}
