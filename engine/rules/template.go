package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/fault"
	"usher/engine/systemone"
	"usher/engine/text/jsonwalk"
)

const maxFilledBytes = 1 << 20

// cutPlaceholder splits text around its first {{path}}. Of several opening braces, the last two count.
func cutPlaceholder(text string) (before, path, after string, found bool) {
	open := strings.Index(text, "{{")
	if open < 0 {
		return text, "", "", false
	}
	inside, after, found := strings.Cut(text[open:], "}}")
	if !found {
		return text, "", "", false
	}
	last := strings.LastIndex(inside, "{{")
	return text[:open+last], strings.TrimSpace(inside[last+2:]), after, true
}

// placeholders lists the paths in a template's strings.
func placeholders(template jsontext.Value) (paths []string) {
	// Templates were decoded from JSON, so they can be read again.
	_, _ = rewrite(template, func(text string) (jsontext.Value, error) {
		for {
			_, path, after, found := cutPlaceholder(text)
			if !found {
				return jsontext.Value("null"), nil
			}
			paths, text = append(paths, path), after
		}
	})
	return paths
}

func checkTemplate(field string, template jsontext.Value) error {
	for _, path := range placeholders(template) {
		if err := checkPath(field, path); err != nil {
			return err
		}
	}
	return nil
}

// filler fills templates from one event, in one pass: what the event supplies is never read as a template.
// Its errors are safe to store, since they name the rule's path and nothing of the event.
type filler struct {
	event Event
	used  int
}

func (f *filler) resolve(path string) (jsontext.Value, error) {
	value := f.event.lookUp(path)
	if value == nil {
		return nil, fault.New(fault.ClassInvalid, "path_not_found", "The event has nothing at {{%s}}.", path)
	}
	if f.used += len(value); f.used > maxFilledBytes {
		return nil, fault.New(fault.ClassTooLarge, "template_too_large", "The filled template would be over %d KiB. Name smaller parts of the event.", maxFilledBytes>>10)
	}
	return value, nil
}

// text fills a string. A value that is no string goes in as JSON.
func (f *filler) text(template string) (string, error) {
	var out strings.Builder
	for {
		before, path, after, found := cutPlaceholder(template)
		if out.WriteString(before); !found {
			return out.String(), nil
		}
		value, err := f.resolve(path)
		if err != nil {
			return "", err
		}
		if value.Kind() == jsontext.KindString {
			out.WriteString(systemone.Plain(value))
		} else if value = value.Clone(); value.Compact() == nil {
			out.Write(value)
		}
		template = after
	}
}

// value fills the strings of a JSON value. A string that is one placeholder alone takes that value's type.
func (f *filler) value(template jsontext.Value) (jsontext.Value, error) {
	return rewrite(template, func(text string) (jsontext.Value, error) {
		if before, path, after, found := cutPlaceholder(text); found && before == "" && after == "" {
			return f.resolve(path)
		}
		filled, err := f.text(text)
		return systemone.Text(filled), err
	})
}

// request fills a condition's state, instructions and criteria. Names of questions and options are never filled.
func (f *filler) request(c Condition) (request systemone.Request, err error) {
	if request.State, err = f.value(c.StateTemplate); err != nil {
		return request, err
	}
	for _, q := range c.Questions {
		if q.Instructions, err = f.value(q.Instructions); err != nil {
			return request, err
		}
		q.Options = slices.Clone(q.Options)
		for i, option := range q.Options {
			if q.Options[i].Description, err = f.value(option.Description); err != nil {
				return request, err
			}
		}
		request.Questions = append(request.Questions, q)
	}
	if err := request.Validate(); err != nil {
		return request, fmt.Errorf("A lone placeholder gave a number, a boolean or null where a model needs something to read. %s", err.Error())
	}
	return request, nil
}

// rewrite copies a JSON value with each string, but no key, replaced by what change returns.
func rewrite(value jsontext.Value, change func(text string) (jsontext.Value, error)) (jsontext.Value, error) {
	return jsonwalk.Rewrite(value, func(token jsonwalk.Token, out *jsontext.Encoder) error {
		if token.IsKey || token.Kind() != jsontext.KindString {
			return out.WriteToken(token.Token)
		}
		changed, err := change(token.String())
		if err != nil {
			return err
		}
		return out.WriteValue(changed)
	})
}
