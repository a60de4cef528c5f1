// Package decode reads the JSON and YAML that users bring into typed values, and
// explains what is wrong with them. Duplicate keys are refused, so that Usher and
// the host can never read one document in two ways.
package decode

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/fault"
)

// MaxDepth is how deeply objects and arrays may nest.
const MaxDepth = 64

var byteOrderMark = []byte("\uFEFF")

// Screen refuses what no document may hold: NUL, which PostgreSQL and shells cannot
// take, and runaway nesting. It returns the document without a byte-order mark.
func Screen(doc []byte) (jsontext.Value, error) {
	doc = bytes.TrimPrefix(doc, byteOrderMark)
	depth, quoted := 0, false
	for i := 0; i < len(doc); i++ {
		switch c := doc[i]; {
		case c == 0, c == '\\' && bytes.HasPrefix(doc[i+1:], []byte("u0000")):
			return nil, fault.New(fault.ClassInvalid, "nul_byte", "There is a NUL character at byte %d. Remove it, and send text as UTF-8.", i)
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{', c == '[':
			if depth++; depth > MaxDepth {
				return nil, fault.New(fault.ClassInvalid, "too_deep", "The JSON is nested more than %d levels deep.", MaxDepth)
			}
		case c == '}', c == ']':
			depth--
		}
	}
	return doc, nil
}

// Request fills the struct at into from a JSON object, ignoring fields it does not know.
func Request(doc []byte, into any) error {
	return unmarshal(doc, into)
}

// Settings is Request, but refuses unknown fields. Fields that doc omits keep the
// value they have in into, and null resets them.
func Settings(doc []byte, into any) error {
	return unmarshal(doc, into, json.RejectUnknownMembers(true))
}

func unmarshal(doc []byte, into any, options ...json.Options) error {
	if jsontext.Value(doc).Kind() == 'n' {
		return malformed("Send a JSON object, not null.")
	}
	err := json.Unmarshal(doc, into, options...)
	if err == nil {
		return nil
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return explainSyntax(syntax)
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		return explainValue(semantic)
	}
	return malformed("The JSON is empty or ends too early.")
}

func malformed(format string, args ...any) *fault.Error {
	return fault.New(fault.ClassInvalid, "malformed_json", format, args...)
}

func explainSyntax(err *jsontext.SyntacticError) error {
	switch {
	case errors.Is(err, jsontext.ErrDuplicateName):
		return malformed("The JSON gives %s twice. Keep one.", dotted(err.JSONPointer))
	case errors.Is(err, io.ErrUnexpectedEOF):
		return malformed("The JSON is empty or ends too early.")
	}
	return malformed("The JSON is malformed at byte %d: %v.", err.ByteOffset, err.Err)
}

func explainValue(err *json.SemanticError) error {
	path := dotted(err.JSONPointer)
	if errors.Is(err, json.ErrUnknownName) {
		unknown := fault.Field(path, "This field is unknown. The fields here are: %s.", strings.Join(fieldNames(err.GoType), ", "))
		unknown.Code = "unknown_field"
		return unknown
	}
	if err.Err != nil && err.JSONKind != '0' {
		return fault.Under(path, err.Err)
	}
	return fault.Field(path, "Expected %s, but got %s.", expected(err.GoType), found(err))
}

func fieldNames(t reflect.Type) (names []string) {
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			names = append(names, name)
		}
	}
	return names
}

func dotted(pointer jsontext.Pointer) string {
	return strings.Join(slices.Collect(pointer.Tokens()), ".")
}

func expected(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Float32, reflect.Float64:
		return "a number"
	case reflect.Slice, reflect.Array:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "a JSON object"
	default:
		return "a whole number"
	}
}

func found(err *json.SemanticError) string {
	switch err.JSONKind {
	case '"':
		return "a string"
	case '0':
		if len(err.JSONValue) == 0 {
			return "a number"
		}
		return "the number " + string(err.JSONValue)
	case '[':
		return "a list"
	case '{':
		return "an object"
	default:
		return err.JSONKind.String()
	}
}
