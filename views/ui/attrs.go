package ui

import (
	"maps"

	"github.com/a-h/templ"
)

// Attrs holds further attributes of an element, such as hx-post or data-autosubmit.
// In a plain tag, spread it with { attrs... }.
type Attrs map[string]string

// Items lets templ render the attributes, in a stable order.
func (a Attrs) Items() []templ.KeyValue[string, any] {
	attributes := make(templ.Attributes, len(a))
	for name, value := range a {
		attributes[name] = value
	}
	return attributes.Items()
}

// optional makes attributes of the name and value pairs whose value is not empty.
func optional(pairs ...string) Attrs {
	attrs := Attrs{}
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			attrs[pairs[i]] = pairs[i+1]
		}
	}
	return attrs
}

// shortcut binds a key, or keys pressed in turn such as "g r", to an element and lists it under "?".
func shortcut(key, label string) Attrs {
	if key == "" {
		return nil
	}
	return Attrs{"data-key": key, "data-key-label": label}
}

// when is text if the condition holds, else empty.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func merged(list []Attrs) Attrs {
	all := Attrs{}
	for _, attrs := range list {
		maps.Copy(all, attrs)
	}
	return all
}
