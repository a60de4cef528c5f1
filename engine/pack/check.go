package pack

import (
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/decision"
	"usher/engine/systemone"
	"usher/engine/text/decode"
)

// Check is the part of a pack that lets it run with no Go of its own.
type Check struct {
	// Title names the check for people.
	Title string `json:"title"`
	// Review makes every verdict ask.
	Review bool `json:"review"`
	// Input declares the request's fields. Without it the request is a free state, which may be read in chunks.
	Input  []Field `json:"input"`
	Lists  []List  `json:"lists"`
	Report []Entry `json:"report"`
	// Uses holds what each question says beyond the protocol.
	Uses map[string]Use `json:"-"`
}

// Envelope lists the members of a request that are about the request, and so are no check's input.
func Envelope() []string { return []string{"sessionId", "ref", "approval", "approvalId", "pack"} }

// FieldType says how a field of the request is read. The zero value takes any JSON as it is.
type FieldType string

// The types of field.
const (
	// Items is a list, or an object of named items. Anything else is one item.
	Items FieldType = "list"
	// Statements is Items, but text is split into sentences.
	Statements FieldType = "statements"
	Images     FieldType = "images"
)

// Field is one field of a check's request.
type Field struct {
	Name string    `json:"name"`
	Type FieldType `json:"type"`
	// Also lists other names for it.
	Also     []string       `json:"also"`
	Optional bool           `json:"optional"`
	Default  jsontext.Value `json:"default,omitzero"`
	// Min and Max bound the number of items.
	Min int `json:"min"`
	Max int `json:"max"`
	// Order tells the model how the items rank by each quantity that they share.
	Order bool `json:"order"`
	// Names says that items given as plain text are names, which may be recorded as options, and not input.
	Names bool `json:"names"`
}

// Listed reports whether the field holds items.
func (f Field) Listed() bool { return f.Type == Items || f.Type == Statements }

// Use is how a check asks a question.
type Use struct {
	// Scope limits the question to these dotted paths of the state.
	Scope Paths `json:"scope"`
	// OptionsFrom names a list whose items go before the choice's own options.
	OptionsFrom string `json:"optionsFrom"`
	// Decisive makes the answer the decision's choice, and a low margin an ask.
	Decisive bool `json:"decisive"`
}

// Paths is one dotted path or a list of them.
type Paths []string

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (p *Paths) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() == '"' {
		*p = Paths{""}
		return json.UnmarshalDecode(dec, &(*p)[0])
	}
	return json.UnmarshalDecode(dec, (*[]string)(p))
}

// List asks one question about each item, or each pair of items, in a request of its own.
type List struct {
	Name string `json:"name"`
	// Each has one or two variables. Two over the same field give each unordered pair.
	Each []Variable `json:"each"`
	// With names the fields that go whole into each item's state.
	With []string `json:"with"`
	// Within names a field that is read passage by passage.
	Within   string `json:"within"`
	Question string `json:"question"`
	// Statuses are tried in order. The last has no conditions.
	Statuses []Status `json:"statuses"`
	Compare  *Compare `json:"compare,omitzero"`
	// Any judges the list by the best of its first variable's items, rather than the worst.
	Any bool `json:"any"`
}

// Variable stands for each item of a field in turn.
type Variable struct {
	Name string `json:"name"`
	In   string `json:"in"`
}

// Status is what an item can turn out to be.
type Status struct {
	Name    string           `json:"name"`
	Verdict decision.Verdict `json:"verdict"`
	Message string           `json:"message"`
	When    []Condition      `json:"when"`
}

// Unscored is the status of an item that the model did not answer for.
const Unscored = "unscored"

// Compare lets code settle the items that are comparisons of numbers, dates or durations.
type Compare struct {
	// Rule is the variable that may hold a comparison, and Subject the variable or field that it is about.
	Rule    string `json:"rule"`
	Subject string `json:"subject"`
	// Holds and Fails name statuses. A comparison that cannot be made gets the last status.
	Holds string `json:"holds"`
	Fails string `json:"fails"`
}

// Entry is one field of the result. Besides Name, and what goes with List, it has one of its fields.
type Entry struct {
	Name string `json:"name"`
	// Choice, Ranking and Probability name a question.
	Choice      string      `json:"choice"`
	Ranking     string      `json:"ranking"`
	Probability string      `json:"probability"`
	When        []Condition `json:"when"`
	// List gives the value for that list's verdict.
	List   string                              `json:"list"`
	Values map[decision.Verdict]jsontext.Value `json:"values"`
	// Decisive makes that value the decision's choice.
	Decisive bool `json:"decisive"`
	// Passing gives the items of that list's first variable for which everything is allowed.
	Passing string `json:"passing"`
}

// readQuestions parts what the protocol says of each question from its Use.
func (p *Pack) readQuestions(written jsontext.Value) error {
	if systemone.Absent(written) {
		return nil
	}
	if err := decode.Request(written, &p.Questions); err != nil {
		return err
	}
	var known map[string]struct {
		Type         jsontext.Value `json:"type"`
		Instructions jsontext.Value `json:"instructions"`
		Criteria     jsontext.Value `json:"criteria"`
		Use
	}
	err := decode.Settings(written, &known)
	p.Uses = make(map[string]Use, len(known))
	for name, question := range known {
		p.Uses[name] = question.Use
	}
	return err
}

// Direct returns the questions that are asked once about the whole request, and not for a list.
func (p *Pack) Direct() systemone.Questions {
	return slices.DeleteFunc(slices.Clone(p.Questions), func(q systemone.Question) bool {
		return slices.ContainsFunc(p.Lists, func(l List) bool { return l.Question == q.Name })
	})
}

// Field returns the declared field of that name.
func (c *Check) Field(name string) (Field, bool) {
	return find(c.Input, func(f Field) bool { return f.Name == name })
}

// List returns the list of that name.
func (c *Check) List(name string) (List, bool) {
	return find(c.Lists, func(l List) bool { return l.Name == name })
}

// Status returns the status of that name.
func (l List) Status(name string) (Status, bool) {
	return find(l.Statuses, func(s Status) bool { return s.Name == name })
}

// Fallback is the status of an item that fits no other.
func (l List) Fallback() Status { return l.Statuses[len(l.Statuses)-1] }

func find[T any](items []T, wanted func(T) bool) (item T, ok bool) {
	if i := slices.IndexFunc(items, wanted); i >= 0 {
		return items[i], true
	}
	return item, false
}
