package pack

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/systemone"
)

// withCallersOptions pads the choices that take options from the request, so that they can be validated without one.
func (p *Pack) withCallersOptions() systemone.Questions {
	questions := slices.Clone(p.Questions)
	for i, q := range questions {
		if p.Uses[q.Name].OptionsFrom != "" && q.Type == systemone.Choice {
			questions[i].Options = append([]systemone.Option{{Name: "(first item)"}, {Name: "(second item)"}}, q.Options...)
		}
	}
	return questions
}

// names keeps the names of one kind of thing apart.
type names map[string]bool

func reserved(taken ...string) names {
	n := names{}
	for _, name := range taken {
		n[name] = true
	}
	return n
}

func (n names) claim(field, name string) error {
	if n[name] {
		return fault.Field(field, "The name %q is taken. Choose another.", name)
	}
	n[name] = true
	return room.CheckID(field, name)
}

func (p *Pack) validateCheck() error {
	fields := reserved(append(Envelope(), "audio", "order")...)
	if err := each("input", p.Input, func(f Field) error { return validateField(f, fields) }); err != nil {
		return err
	}
	for _, q := range p.Questions {
		if err := p.validateUse(q); err != nil {
			return fault.Under("questions."+q.Name, err)
		}
	}
	results := reserved("unscored", "unresolved")
	if err := each("report", p.Report, func(e Entry) error { return cmp.Or(results.claim("name", e.Name), p.validateEntry(e)) }); err != nil {
		return err
	}
	results["complete"], results["findings"] = true, results["findings"] || len(p.Direct()) > 0
	return each("lists", p.Lists, func(l List) error { return cmp.Or(results.claim("name", l.Name), p.validateList(l)) })
}

func validateField(f Field, taken names) error {
	switch {
	case f.Type != "" && f.Type != Images && !f.Listed():
		return fault.Field("type", "Use list, statements or images, or leave it out for any value.")
	case !f.Listed() && (f.Min != 0 || f.Max != 0 || f.Order):
		return fault.Field("type", "min, max and order need the type list or statements.")
	case f.Min < 0 || f.Max != 0 && f.Max < f.Min:
		return fault.Field("max", "Give bounds from 0, with max at least min.")
	}
	return cmp.Or(taken.claim("name", f.Name), each("also", f.Also, func(name string) error { return taken.claim("", name) }))
}

func (p *Pack) validateUse(q systemone.Question) error {
	use := p.Uses[q.Name]
	if _, direct := p.Direct().Get(q.Name); !direct && (len(use.Scope) > 0 || use.OptionsFrom != "" || use.Decisive) {
		return fault.Field("", "A list's question takes no scope, optionsFrom or decisive. The list says what it reads.")
	}
	for _, path := range use.Scope {
		if slices.Contains(strings.Split(path, "."), "") {
			return fault.Field("scope", "Give dotted paths into the state, such as order.items.0.")
		}
	}
	switch {
	case use.OptionsFrom == "":
		return nil
	case q.Type != systemone.Choice:
		return fault.Field("optionsFrom", "Only a choice has options.")
	}
	return p.needList("optionsFrom", use.OptionsFrom)
}

func (p *Pack) needList(field, name string) error {
	if f, _ := p.Field(name); !f.Listed() {
		return fault.Field(field, "%q is not a list. Declare it under input with the type list or statements.", name)
	}
	return nil
}

func (p *Pack) validateList(l List) error {
	question, ok := p.Questions.Get(l.Question)
	switch {
	case !ok:
		return fault.Field("question", "There is no question %q.", l.Question)
	case len(l.Each) < 1 || len(l.Each) > 2:
		return fault.Field("each", "Give one variable, or two for pairs, as in [{name: claim, in: claims}].")
	case len(l.Statuses) < 2:
		return fault.Field("statuses", "Give two or more statuses.")
	}
	// Variables are members of each item's state, and of its result.
	state := reserved("at", "status", "verdict", "by", "probability", "probabilities", "note", "span", "passage")
	shown := func(name string) error {
		if f, ok := p.Field(name); !ok || f.Type == Images {
			return fault.Field("", "There is no field %q that holds text. Declare it under input.", name)
		}
		return state.claim("", name)
	}
	statuses := reserved(Unscored)
	err := cmp.Or(
		each("each", l.Each, func(v Variable) error { return cmp.Or(state.claim("name", v.Name), p.needList("in", v.In)) }),
		each("with", l.With, shown),
		each("statuses", l.Statuses, func(s Status) error {
			return cmp.Or(statuses.claim("name", s.Name), p.validateStatus(s, s.Name == l.Fallback().Name, question))
		}),
	)
	if err == nil && l.Within != "" {
		err = fault.Under("within", shown(l.Within))
	}
	if err == nil && l.Compare != nil {
		err = fault.Under("compare", validateCompare(l))
	}
	return err
}

func (p *Pack) validateStatus(s Status, last bool, question systemone.Question) error {
	switch {
	case p.Rank(s.Verdict) < 0:
		return fault.Field("verdict", "Use one of %v.", p.Verdicts)
	case p.Rank(s.Verdict) > 0 && s.Message == "":
		return fault.Field("message", "Say in a sentence why this status matters.")
	case last && len(s.When) > 0:
		return fault.Field("when", "The last status is for whatever fits no other, so it has no conditions.")
	case last:
		return nil
	}
	return p.validateConditions("when", s.When, systemone.Questions{question})
}

func validateCompare(l List) error {
	isVariable := func(name string) bool {
		return slices.ContainsFunc(l.Each, func(v Variable) bool { return v.Name == name })
	}
	_, holds := l.Status(l.Compare.Holds)
	_, fails := l.Status(l.Compare.Fails)
	switch {
	case !isVariable(l.Compare.Rule):
		return fault.Field("rule", "Name one of the variables under each.")
	case !isVariable(l.Compare.Subject) && !slices.Contains(l.With, l.Compare.Subject):
		return fault.Field("subject", "Name a variable under each, or a field under with.")
	case !holds:
		return fault.Field("holds", "Name one of the list's statuses.")
	case !fails:
		return fault.Field("fails", "Name one of the list's statuses.")
	case l.Fallback().Verdict == decision.Allow:
		return fault.Field("", "A comparison that cannot be made gets the last status, so that status must not allow.")
	}
	return nil
}

func (p *Pack) validateEntry(e Entry) error {
	given := slices.DeleteFunc([]string{e.Choice, e.Ranking, e.Probability, e.List, e.Passing}, func(name string) bool { return name == "" })
	if len(given)+min(len(e.When), 1) != 1 {
		return fault.Field("", "Give one of choice, ranking, probability, when, list or passing.")
	}
	switch {
	case len(e.When) > 0:
		return p.validateConditions("when", e.When, p.Direct())
	case e.List == "" && e.Passing == "":
		if _, ok := p.Direct().Get(given[0]); !ok {
			return fault.Field("", "There is no question %q outside the lists.", given[0])
		}
		return nil
	}
	if _, ok := p.List(given[0]); !ok {
		return fault.Field("", "There is no list %q.", given[0])
	}
	if e.List != "" && len(e.Values) == 0 {
		return fault.Field("values", "Give a value for each of %v.", p.Verdicts)
	}
	for verdict := range e.Values {
		if p.Rank(verdict) < 0 {
			return fault.Field(fmt.Sprint("values.", verdict), "Use one of %v.", p.Verdicts)
		}
	}
	return nil
}
