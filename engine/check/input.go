package check

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/check/compare"
	"usher/engine/check/passage"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/systemone"
)

const maxItems = 1000

// input is a request, read as its pack declares.
type input struct {
	// state is what the direct questions are asked about.
	state gjson.Result
	// path is the file that a free state came from.
	path   string
	values map[string]gjson.Result
	items  map[string][]item
	images []systemone.Media
	audio  *systemone.Media
}

// item is one member of a list.
type item struct {
	// name is empty for an item that has none.
	name  string
	value gjson.Result
	// isName is set if the value, for want of a name, is one.
	isName bool
}

// label is how the caller knows the item.
func (i item) label() jsontext.Value {
	if i.name != "" {
		return systemone.Text(i.name)
	}
	return jsontext.Value(i.value.Raw)
}

// shown is the item as the model sees it, with its name.
func (i item) shown() jsontext.Value {
	if i.name == "" || i.name == nameOf(i.value) {
		return jsontext.Value(i.value.Raw)
	}
	return object{{i.name, jsontext.Value(i.value.Raw)}}.json()
}

func nameOf(value gjson.Result) string {
	if value.IsObject() {
		for _, key := range []string{"name", "id", "title", "label"} {
			if name := value.Get(key); name.Type == gjson.String || name.Type == gjson.Number {
				return name.String()
			}
		}
	}
	return ""
}

func blank(value gjson.Result) bool {
	if value.Type == gjson.JSON {
		return strings.TrimSpace(value.Raw[1:len(value.Raw)-1]) == ""
	}
	return strings.TrimSpace(value.String()) == ""
}

func textValue(text string) gjson.Result { return gjson.ParseBytes(systemone.Text(text)) }

func readInput(p *pack.Pack, body jsontext.Value) (*input, error) {
	doc := gjson.ParseBytes(body)
	given := doc.Map()
	// A check's fields may also come inside state, as classify sends them.
	if _, declared := p.Field("state"); len(p.Input) > 0 && !declared {
		for name, value := range given["state"].Map() {
			if !given[name].Exists() {
				given[name] = value
			}
		}
	}
	in := &input{values: map[string]gjson.Result{}, items: map[string][]item{}}
	if err := in.readMedia(p, given); err != nil {
		return nil, err
	}
	if len(p.Input) == 0 {
		return in, in.readFreeState(doc, given)
	}
	size := 0
	for _, field := range p.Input {
		if err := in.readField(field, given); err != nil {
			return nil, err
		}
		size += len(in.values[field.Name].Raw)
	}
	in.state = in.declaredState(p)
	return in, checkSize(size)
}

func checkSize(size int) error {
	if size > MaxText {
		return fault.New(fault.ClassTooLarge, "input_too_large", "The request holds more than %d MiB of text. Send it in parts.", MaxText>>20)
	}
	return nil
}

// readFreeState takes state, or without one the request's own fields.
func (in *input) readFreeState(doc gjson.Result, given map[string]gjson.Result) error {
	in.state = given["state"]
	if in.state.Exists() {
		in.path = given["path"].Str
	} else {
		var own object
		for name, value := range doc.ForEach {
			if !slices.Contains(pack.Envelope(), name.Str) && name.Str != "images" && name.Str != "audio" {
				own = append(own, member{name.Str, jsontext.Value(value.Raw)})
			}
		}
		in.state = gjson.ParseBytes(own.json())
	}
	switch {
	case blank(in.state) && in.hasMedia():
		in.state = attached()
	case blank(in.state):
		return fault.Field("state", `Give what to check, as in {"state": "text or any JSON"}, or images or audio.`)
	case in.state.Type != gjson.JSON:
		in.state = textValue(passage.Plain(in.state))
	}
	return cmp.Or(fault.CheckLine("path", in.path, 4096), checkSize(len(in.state.Raw)))
}

func (in *input) readField(field pack.Field, given map[string]gjson.Result) error {
	names := append([]string{field.Name}, field.Also...)
	var values []gjson.Result
	for _, name := range names {
		if given[name].Type != gjson.Null && (field.Default != nil || !blank(given[name])) {
			values = append(values, given[name])
		}
	}
	if len(values) == 0 && field.Default != nil {
		values = append(values, gjson.ParseBytes(field.Default))
	}
	switch {
	case len(values) == 0 && (field.Optional || field.Name == "state" && in.hasMedia()):
		return nil
	case len(values) == 0:
		return fault.Field(field.Name, "This is missing or empty. Give %s.", strings.Join(names, " or "))
	case field.Type == pack.Images:
		return nil
	case field.Listed():
		return fault.Under(field.Name, in.readList(field, values))
	case len(values) > 1:
		return fault.Field(field.Name, "Give only one of %s.", strings.Join(names, ", "))
	}
	in.values[field.Name] = values[0]
	return nil
}

func (in *input) readList(field pack.Field, values []gjson.Result) error {
	var items []item
	least, most := max(field.Min, 1), min(cmp.Or(field.Max, maxItems), maxItems)
	for _, value := range values {
		items = appendItems(items, value, field.Type)
	}
	switch {
	case len(items) == 0 && field.Type == pack.Statements:
		return fault.Field("", "There is no statement to check. Code blocks, headings and questions do not count.")
	case len(items) > most:
		return fault.Field("", "Give %d to %d. This has more.", least, most)
	case len(items) < least:
		return fault.Field("", "Give %d to %d, not %d.", least, most, len(items))
	}
	shown := make([]jsontext.Value, len(items))
	for i, it := range items {
		if it.name == "" && blank(it.value) {
			return fault.Field(strconv.Itoa(i), "This is empty. Fill it in, or remove it.")
		}
		shown[i], items[i].isName = it.shown(), field.Names
	}
	in.items[field.Name], in.values[field.Name] = items, gjson.ParseBytes(kind.Result(shown))
	return nil
}

// appendItems stops just past the most that any list may have.
func appendItems(items []item, value gjson.Result, form pack.FieldType) []item {
	lone, _ := compare.Read(value)
	switch {
	case value.IsArray(), value.IsObject() && lone == nil:
		for key, each := range value.ForEach {
			if items = append(items, item{name: cmp.Or(key.Str, nameOf(each)), value: each}); len(items) > maxItems {
				break
			}
		}
	case value.Type == gjson.String && form == pack.Statements:
		statements := passage.Statements(passage.Plain(value))
		for _, statement := range statements[:min(len(statements), maxItems+1)] {
			items = append(items, item{value: textValue(statement)})
		}
	default:
		items = append(items, item{name: nameOf(value), value: value})
	}
	return items
}

// declaredState holds the fields that were given, less those that become options. A lone state is itself.
func (in *input) declaredState(p *pack.Pack) gjson.Result {
	var state object
	for _, field := range p.Input {
		value, given := in.values[field.Name]
		offered := slices.ContainsFunc(p.Questions, func(q systemone.Question) bool { return p.Uses[q.Name].OptionsFrom == field.Name })
		if given && !offered {
			state = append(state, member{field.Name, jsontext.Value(value.Raw)})
		}
		if order := orderOf(in.items[field.Name], field.Order); len(order) > 0 {
			state = append(state, member{field.Name + " from lowest to highest", order.json()})
		}
	}
	switch {
	case len(state) == 0:
		return attached()
	case len(state) == 1 && state[0].name == "state" && in.values["state"].Type != gjson.JSON:
		return textValue(in.values["state"].String())
	case len(state) == 1 && state[0].name == "state":
		return in.values["state"]
	}
	return gjson.ParseBytes(state.json())
}
