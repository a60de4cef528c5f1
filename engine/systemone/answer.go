package systemone

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Probability is the chance of one option.
type Probability struct {
	Option string
	P      float64
}

// Distribution is a JSON object of probabilities by option, in order.
type Distribution []Probability

// Of returns the probability of an option.
func (d Distribution) Of(option string) (float64, bool) {
	for _, p := range d {
		if p.Option == option {
			return p.P, true
		}
	}
	return 0, false
}

// likeliest returns the most probable option; a tie goes to the earlier one.
func (d Distribution) likeliest() Probability {
	return slices.MaxFunc(d, func(a, b Probability) int { return cmp.Compare(a.P, b.P) })
}

// MarshalJSONTo writes the probabilities unrounded.
func (d Distribution) MarshalJSONTo(enc *jsontext.Encoder) error {
	return writeMembers(enc, d, func(p Probability) string { return p.Option }, func(p Probability) error {
		return enc.WriteToken(jsontext.Float(p.P))
	})
}

// UnmarshalJSONFrom reads an object of numbers. A null is left out, so it never reads as zero.
func (d *Distribution) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	*d = nil
	return readMembers(dec, "probabilities must be an object of numbers", func(option string) error {
		var p *float64
		err := json.UnmarshalDecode(dec, &p)
		if p != nil {
			*d = append(*d, Probability{option, *p})
		}
		return err
	})
}

// Answer is a model's checked answer to one question.
type Answer struct {
	Question string
	Type     Type
	// Noul is the probability of yes, and Score the expected zero-based level.
	Noul, Score float64
	// Choice is the likeliest option: its name, a level's index, or "true" for a noul of 0.5 or more.
	Choice string
	// Probabilities follow the question's option order. A noul has "true" and "false".
	Probabilities Distribution
	// Confidence is the endpoint's own figure, if it gave one. Vendors define it differently.
	Confidence *float64
	// Legend describes a score's levels. It repeats the question's own text.
	Legend []jsontext.Value
}

// NoulAnswer returns the answer that gives yes the probability p.
func NoulAnswer(question string, p float64) Answer {
	both := Distribution{{True, p}, {False, tidy(1 - p)}}
	return Answer{Question: question, Type: Noul, Noul: p, Probabilities: both, Choice: both.likeliest().Option}
}

// Margin is the top probability minus the second, which for a noul is |2p − 1|.
func (a Answer) Margin() float64 {
	var top, second float64
	for _, p := range a.Probabilities {
		top, second = max(top, p.P), max(second, min(top, p.P))
	}
	return tidy(top - second)
}

// tidy drops the noise of binary subtraction, so that 0.575 − 0.425 meets a threshold of 0.15.
func tidy(x float64) float64 { return math.Round(x*1e12) / 1e12 }

// Label names the likeliest option: for a score, the description of that level.
func (a Answer) Label() string {
	if level, err := strconv.Atoi(a.Choice); err == nil && level >= 0 && level < len(a.Legend) {
		return Plain(a.Legend[level])
	}
	return a.Choice
}

// Answers is the protocol's object of answers by question name, in the order asked.
type Answers []Answer

// Get returns the answer to the named question.
func (as Answers) Get(question string) (Answer, bool) {
	for i := range as {
		if as[i].Question == question {
			return as[i], true
		}
	}
	return Answer{}, false
}

// wireAnswer is an answer in Usher's own replies and records.
type wireAnswer struct {
	Reported
	Legend legend `json:"legend,omitzero"`
}

// legend is an object keyed "0", "1" and so on.
type legend map[int]jsontext.Value

func (l legend) MarshalJSONTo(enc *jsontext.Encoder) error {
	return json.MarshalEncode(enc, map[int]jsontext.Value(l), json.Deterministic(true))
}

// MarshalJSONTo writes the protocol's answers object.
func (as Answers) MarshalJSONTo(enc *jsontext.Encoder) error {
	return writeMembers(enc, as, func(a Answer) string { return a.Question }, func(a Answer) error {
		wire := wireAnswer{Reported: Reported{Type: a.Type, Confidence: a.Confidence}}
		switch a.Type {
		case Noul:
			wire.Noul = &a.Noul
		case Choice:
			wire.Choice, wire.Probabilities = &a.Choice, a.Probabilities
		case Score:
			wire.Score, wire.Probabilities = &a.Score, a.Probabilities
		}
		if len(a.Legend) > 0 {
			wire.Legend = make(legend, len(a.Legend))
			for level, description := range a.Legend {
				wire.Legend[level] = description
			}
		}
		return json.MarshalEncode(enc, &wire)
	})
}

// UnmarshalJSONFrom reads answers that were checked before, as in a record. What an endpoint sends
// goes through Question.Accept instead.
func (as *Answers) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	*as = nil
	return readMembers(dec, "answers must be an object that maps each question to its answer", func(name string) error {
		var wire wireAnswer
		if err := json.UnmarshalDecode(dec, &wire); err != nil {
			return err
		}
		q := Question{Name: name, Type: wire.Type}
		for i, p := range wire.Probabilities {
			option := Option{Name: p.Option}
			if q.Type == Score {
				option = Option{Name: strconv.Itoa(i), Description: wire.Legend[i]}
			}
			q.Options = append(q.Options, option)
		}
		answer, problem := q.accept(wire.Reported)
		if problem != "" {
			return fmt.Errorf("the answer to %q %s", name, problem)
		}
		if wire.Legend == nil {
			answer.Legend = nil
		}
		*as = append(*as, answer)
		return nil
	})
}
