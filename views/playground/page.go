// Package playground renders the page on which a request is tried.
package playground

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/pack/trial"
	"usher/engine/room"
	"usher/engine/systemone/dropin"
	"usher/engine/systemone/endpoint"
	"usher/views/ui"
)

const (
	// maxShown is the longest request that the page prints. Beyond it, a request is mostly encoded media.
	maxShown = 100 << 10
	// maxBodies is how many of a long input's requests it prints.
	maxBodies = 20
)

// Page is what was chosen and typed, and what came of it. Room is nil if the viewer has none.
type Page struct {
	Here, Origin string
	Rooms        []ui.Option
	Room         *room.Room
	// ChatRoom is another room with bots or a policy, if Room has neither.
	ChatRoom *room.Room
	HasModel bool
	Profiles []endpoint.Profile
	Kinds    []*kind.Setup
	Setup    *kind.Setup
	Examples []pack.Case
	Example  pack.Case
	Form     trial.Form

	Body jsontext.Value
	Runs []Run
}

// Run is what one profile, or the room's cascade, made of the request.
type Run struct {
	*trial.Result
	Profile string
	Sent    []trial.Sent
}

func (r Run) title() string { return cmp.Or(r.Profile, "The room's models") }

// Href opens the playground on a kind, with one of its cases if example is not empty.
func Href(kind, example string) string {
	return ui.WithQuery(ui.Path("playground"), "kind", kind, "example", example)
}

func (p *Page) free() bool { return p.Setup.Kind.Name == dropin.Name }

func title(k *kind.Kind) string {
	if k.Name == dropin.Name {
		return "Free questions"
	}
	return k.Title
}

func (p *Page) kindOptions() (options []ui.Option) {
	for _, setup := range p.Kinds {
		options = append(options, ui.Option{Value: setup.Kind.Name, Label: title(setup.Kind)})
	}
	return options
}

func (p *Page) exampleOptions() (options []ui.Option) {
	for _, example := range p.Examples {
		options = append(options, ui.Option{Value: example.Name, Label: example.Name})
	}
	return options
}

func (p *Page) profileOptions(none string) []ui.Option {
	options := []ui.Option{{Label: none}}
	for _, profile := range p.Profiles {
		options = append(options, ui.Option{Value: profile.Name, Label: profile.Name})
	}
	return options
}

func (p *Page) textField() ui.Field {
	path := p.Form.Path
	return ui.Field{Name: path, Label: ui.Words(path[strings.LastIndexByte(path, '.')+1:]), Value: p.Form.Text, Mono: true, Rows: rows(p.Form.Text)}
}

func (p *Page) otherFields() ui.Field {
	field := ui.Field{Name: "fields", Label: "Other fields", Value: p.Form.Fields, Hint: "The rest of the request, as YAML or JSON.", Mono: true, Rows: rows(p.Form.Fields)}
	if p.free() {
		field.Label, field.Hint = "Questions", "Each has a type: noul (yes or no), choice or score."
	} else if p.Form.Path == "" {
		field.Label, field.Hint = "Request", "As YAML or JSON."
	}
	return field
}

func rows(text string) int { return min(max(strings.Count(text, "\n")+2, 4), 20) }

func (p *Page) simulated() bool {
	return slices.ContainsFunc(p.Runs, func(r Run) bool { return r.Simulated() })
}

func (p *Page) differ() bool {
	return len(p.Runs) == 2 && p.Runs[0].Decision.Verdict != p.Runs[1].Decision.Verdict
}

func (p *Page) curl() string {
	path := "/decisions/" + p.Setup.Kind.Name
	if p.free() {
		path = "/v1/systemone"
	}
	body := string(p.Body)
	if len(body) > maxShown {
		body = "@request.json"
	}
	return ui.Curl(p.Origin+"/rooms/"+p.Room.ID+path, "$USHER_TOKEN", body)
}

func indented(doc jsontext.Value) string {
	if len(doc) > maxShown {
		return strings.ToValidUTF8(string(doc[:maxShown]), "") + "\n… and " + ui.Count(len(doc)-maxShown) + " more bytes"
	}
	doc = doc.Clone()
	_ = doc.Indent(jsontext.WithIndent("  ")) // What is not JSON stays as it is.
	return string(doc)
}

func (r Run) asJSON() string {
	doc, _ := json.Marshal(r.Decision, jsontext.AllowInvalidUTF8(true)) // The API encodes the same value.
	return indented(doc)
}
