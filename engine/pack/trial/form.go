package trial

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/goccy/go-yaml"
	"github.com/tidwall/gjson"

	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/systemone"
	"usher/engine/text/decode"
)

// Form is a request as a person types it: its main text as it is, and its other fields as YAML.
type Form struct {
	// Path is where Text belongs in the request.
	Path, Text string
	Fields     string
	Media      []systemone.Media
}

// TextPath finds the main text in the requests of a pack, from its first case. It is empty if they have none.
func TextPath(p *pack.Pack, cases []pack.Case) string {
	if len(cases) == 0 && len(p.Input) > 0 {
		return ""
	} else if len(cases) == 0 {
		return "state"
	}
	for _, path := range []string{"state", "text", "result", "source", "input.command"} {
		if gjson.GetBytes(cases[0].Request, path).Exists() {
			return path
		}
	}
	return ""
}

// FormOf takes a request apart.
func FormOf(request jsontext.Value, path string) (form Form, err error) {
	form.Path = path
	if text := gjson.GetBytes(request, path); text.Type == gjson.String {
		form.Text, request = text.Str, replace(request, path, nil)
	}
	if len(request) > 0 {
		fields, err := yaml.JSONToYAML(request)
		form.Fields = string(fields)
		return form, err
	}
	return form, nil
}

// Body puts the request together.
func (f Form) Body() (jsontext.Value, error) {
	body := jsontext.Value("{}")
	if _, err := decode.YAML([]byte(f.Fields), &body); err != nil {
		return nil, fault.Under("fields", err)
	}
	if body.Kind() != '{' {
		return nil, fault.Field("fields", "Write each field as `name: value` on a line of its own, or give a JSON object.")
	}
	var images []systemone.Media
	for _, media := range f.Media {
		switch {
		case strings.HasPrefix(media.ContentType, "image/"):
			images = append(images, media)
		case gjson.GetBytes(body, "audio").Exists():
			return nil, fault.Field("file", "A request takes one audio clip.")
		default:
			body = replace(body, "audio", systemone.Text(media.DataURL()))
		}
	}
	if len(images) > 0 {
		body = replace(body, "images", kind.Result(images))
	}
	switch {
	case f.Text == "" || f.Path == "":
		return body, nil
	case gjson.GetBytes(body, f.Path).Exists():
		return nil, fault.Field("fields", "%s is given here and in the box above. Keep one.", f.Path)
	}
	return replace(body, f.Path, systemone.Text(f.Text)), nil
}

// replace sets the value at a dotted path, or removes it if value is nil, and keeps the order of
// the rest, which models are sensitive to. An object that is left empty becomes nil.
func replace(object jsontext.Value, path string, value jsontext.Value) jsontext.Value {
	name, below, nested := strings.Cut(path, ".")
	parsed := gjson.ParseBytes(object)
	if nested {
		value = replace(jsontext.Value(parsed.Get(name).Raw), below, value)
	}
	var members []string
	if parsed.IsObject() {
		for key, member := range parsed.ForEach {
			if key.Str != name {
				members = append(members, key.Raw+":"+member.Raw)
			}
		}
	}
	if value != nil {
		members = append(members, `"`+name+`":`+string(value))
	}
	if len(members) == 0 {
		return nil
	}
	return jsontext.Value("{" + strings.Join(members, ",") + "}")
}

// QuestionsExample is a request of free questions, with one of each type.
func QuestionsExample() pack.Case {
	return pack.Case{Name: "one question of each type", Request: []byte(`{
		"state": "My order arrived broken, and nobody has answered my two e-mails.",
		"questions": {
			"complaint": {"type": "noul", "instructions": "Is this a complaint?"},
			"team": {"type": "choice", "instructions": "Who should answer?",
				"criteria": {"shipping": "Parcels and damage.", "billing": "Payments.", "other": "None of these."}},
			"urgency": {"type": "score", "instructions": "How urgent is it?", "criteria": ["Can wait", "Today", "At once"]}
		}
	}`)}
}
