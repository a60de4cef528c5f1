package rules

import (
	"bytes"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/pack/match"
)

// Missing is the subject of a check on a field that the event lacks.
const Missing = "missing"

const maxShownValue = 200

// inspect tests a field condition.
func (c Condition) inspect(event Event) Finding {
	got := event.lookUp(c.Path)
	check := Check{On: c.Path, Check: match.Check{Subject: "value", Got: shown(got), Operator: c.Operator, Want: string(c.Value), Passed: c.passes(got)}}
	if got == nil && c.Operator != Exists {
		check.Subject = Missing
	}
	return Finding{Type: c.Type, Passed: check.Passed, Checks: []Check{check}}
}

func shown(value jsontext.Value) string {
	if len(value) > maxShownValue {
		return strings.ToValidUTF8(string(value[:maxShownValue]), "") + "…"
	}
	return string(value)
}

// passes compares a field. A field that is missing passes nothing, neq included, except a test of its absence.
func (c Condition) passes(got jsontext.Value) bool {
	field, want := gjson.ParseBytes(got), gjson.ParseBytes(c.Value)
	switch {
	case c.Operator == Exists:
		return (got != nil) == (want.Type != gjson.False)
	case got == nil:
		return false
	case c.Operator.Numeric():
		return field.Type == gjson.Number && c.Operator.Compare(field.Num, want.Num)
	case c.Operator != match.Contains:
		return sameValue(field, want) == (c.Operator == match.Eq)
	case field.IsArray():
		return slices.ContainsFunc(field.Array(), func(item gjson.Result) bool { return sameValue(item, want) })
	}
	return field.Type == gjson.String && strings.Contains(strings.ToLower(field.Str), strings.ToLower(want.String()))
}

// sameValue ignores spacing, the order of keys and how a number is spelt. Whole numbers keep every digit, as IDs need.
func sameValue(a, b gjson.Result) bool {
	if a.Type != b.Type {
		return false
	}
	if a.Type == gjson.Number && !strings.ContainsAny(a.Raw+b.Raw, ".eE") {
		return a.Raw == b.Raw
	}
	x, y := jsontext.Value(a.Raw), jsontext.Value(b.Raw)
	return x.Canonicalize() == nil && y.Canonicalize() == nil && bytes.Equal(x, y)
}
