package chat

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// Detail is one field of a result, as text for people.
type Detail struct {
	Name, Value string
}

// Details lists the fields of a result that apply. The lists in these results all hold handles.
func Details(result jsontext.Value) (details []Detail) {
	for name, field := range gjson.ParseBytes(result).ForEach {
		value := field.String()
		switch {
		case field.IsArray():
			var handles []string
			for _, handle := range field.Array() {
				handles = append(handles, "@"+handle.Str)
			}
			value = strings.Join(handles, ", ")
		case field.IsBool():
			continue
		}
		if value != "" {
			details = append(details, Detail{name.Str, value})
		}
	}
	return details
}
