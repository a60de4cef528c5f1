package systemone

import (
	"bytes"
	"errors"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/fault"
)

// Type is the form of a question and of its answer.
type Type string

// The three forms of question.
const (
	Noul   Type = "noul"   // yes or no
	Choice Type = "choice" // one of several named options
	Score  Type = "score"  // a level on a scale, lowest first
)

// The names of a noul's two options.
const (
	True  = "true"
	False = "false"
)

// Option is one possible answer. A noul's are named "true" and "false", and either may be left out;
// a score's are named "0", "1" and so on.
type Option struct {
	Name        string
	Description jsontext.Value
}

// Question is one thing asked about a state. The order of its options affects answers and is kept.
type Question struct {
	Name         string
	Type         Type
	Instructions jsontext.Value
	Options      []Option
}

// Option returns the option with the given name.
func (q Question) Option(name string) (Option, bool) {
	i := slices.IndexFunc(q.Options, func(o Option) bool { return o.Name == name })
	if i < 0 {
		return Option{}, false
	}
	return q.Options[i], true
}

// Questions is the protocol's object of questions by name, in the order written.
type Questions []Question

// Get returns the question with the given name.
func (qs Questions) Get(name string) (Question, bool) {
	i := slices.IndexFunc(qs, func(q Question) bool { return q.Name == name })
	if i < 0 {
		return Question{}, false
	}
	return qs[i], true
}

type wireQuestion[C any] struct {
	Type         Type           `json:"type"`
	Instructions jsontext.Value `json:"instructions,omitzero"`
	Criteria     C              `json:"criteria,omitzero"`
}

// namedOptions is the criteria object of a noul or a choice.
type namedOptions []Option

func (options namedOptions) IsZero() bool { return len(options) == 0 }

func (options namedOptions) MarshalJSONTo(enc *jsontext.Encoder) error {
	return writeMembers(enc, options, func(o Option) string { return o.Name }, func(o Option) error {
		if Absent(o.Description) {
			return enc.WriteToken(jsontext.Null)
		}
		return enc.WriteValue(o.Description)
	})
}

// MarshalJSONTo writes the protocol's questions object.
func (qs Questions) MarshalJSONTo(enc *jsontext.Encoder) error {
	return writeMembers(enc, qs, func(q Question) string { return q.Name }, func(q Question) error {
		if q.Type == Score {
			return json.MarshalEncode(enc, &wireQuestion[[]jsontext.Value]{q.Type, q.Instructions, q.Levels()})
		}
		return json.MarshalEncode(enc, &wireQuestion[namedOptions]{q.Type, q.Instructions, q.Options})
	})
}

// Levels returns the descriptions of a score's levels, lowest first.
func (q Question) Levels() []jsontext.Value {
	levels := make([]jsontext.Value, len(q.Options))
	for i, option := range q.Options {
		levels[i] = option.Description
	}
	return levels
}

// UnmarshalJSONFrom reads the protocol's questions object. It checks shapes only: see Validate.
func (qs *Questions) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	*qs = nil
	return readMembers(dec, "Give an object that maps each name to {type, instructions, criteria}.", func(name string) error {
		var wire wireQuestion[jsontext.Value]
		if err := json.UnmarshalDecode(dec, &wire); err != nil {
			return err
		}
		options, err := parseCriteria(wire.Type, wire.Criteria)
		if err != nil {
			return fault.Under(name+".criteria", err)
		}
		if Absent(wire.Instructions) {
			wire.Instructions = nil
		}
		*qs = append(*qs, Question{Name: name, Type: wire.Type, Instructions: wire.Instructions, Options: options})
		return nil
	})
}

func parseCriteria(form Type, criteria jsontext.Value) (options []Option, err error) {
	switch {
	case Absent(criteria):
	case form == Score:
		var levels []jsontext.Value
		if json.Unmarshal(criteria, &levels) != nil {
			return nil, errors.New("Give a score's levels as a list, lowest first.")
		}
		for i, level := range levels {
			options = append(options, Option{Name: strconv.Itoa(i), Description: level})
		}
	case form == Noul || form == Choice:
		dec := jsontext.NewDecoder(bytes.NewBuffer(criteria))
		err = readMembers(dec, "Give an object that maps each option to its description.", func(name string) error {
			description, err := dec.ReadValue()
			if Absent(description) {
				description = nil
			}
			options = append(options, Option{Name: name, Description: description.Clone()})
			return err
		})
	}
	return options, err
}
