// Package compare settles comparisons of numbers, dates and durations in code. Models get them wrong.
package compare

import (
	"cmp"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"usher/engine/fault"
	"usher/engine/pack/match"
)

// Outcome is what a comparison comes to.
type Outcome string

// Anything but Holds and Fails says why the comparison could not be made.
const (
	Holds   Outcome = "holds"
	Fails   Outcome = "fails"
	Missing Outcome = "missing"
	Unlike  Outcome = "unlike"
	// InProse is a bound that is written in words, which code cannot apply.
	InProse Outcome = "in_prose"
)

// Note explains an outcome that is neither Holds nor Fails.
func (o Outcome) Note() string {
	switch o {
	case Missing:
		return "The field to compare is not there."
	case Unlike:
		return "The values are not numbers, dates or durations of one sort. Use ISO dates, and give a unit where one side is a duration."
	case InProse:
		return `Code cannot read this bound, and models compare numbers badly. Write it as "field >= 10h" or {field, operator, value} to have code compare it.`
	default:
		return ""
	}
}

// Comparison holds what is measured of a subject against one or two bounds.
type Comparison struct {
	// field, from with to, or gaps says what is measured.
	field, from, to, gaps string
	sum                   bool
	unit                  string
	bounds                []bound
}

type bound struct {
	operator match.Operator
	value    gjson.Result
}

var forms = sync.OnceValue(func() (f struct{ short, prose *regexp.Regexp }) {
	f.short = regexp.MustCompile(`^\s*([\pL_*][\pL\d_.*-]*)\s*(<=|>=|==|!=|≤|≥|≠|<|>|=)\s*(\S.*?)\s*$`)
	f.prose = regexp.MustCompile(`(?i)[<>≤≥]=?\s*\p{Sc}?\d|\d\W*(\pL+\W+){0,2}(or (more|less|fewer|over|under|older|younger|later|earlier|above|below)|minimum|maximum|limit|cap|at (least|most))\b|` +
		`\b(at (least|most)|than|under|over|above|below|exceeds?|exceeding|min|max|minimum|maximum|limit|cap|budget|deadline|up to|within|before|after|by|until|between|exactly)\b\W*(\pL+\W+){0,3}\d`)
	return f
})

func operatorOf(written string) (match.Operator, bool) {
	operator, ok := map[string]match.Operator{
		"<": match.Lt, "<=": match.Lte, "≤": match.Lte, ">": match.Gt, ">=": match.Gte, "≥": match.Gte,
		"=": match.Eq, "==": match.Eq, "!=": match.Neq, "≠": match.Neq,
	}[written]
	if !ok {
		operator = match.Operator(strings.ToLower(written))
	}
	return operator, operator.Numeric() || operator == match.Eq || operator == match.Neq
}

// Read returns the comparison that a rule is, or nil for a rule in words.
func Read(rule gjson.Result) (*Comparison, error) {
	if !rule.IsObject() {
		return readShort(rule.Str), nil
	}
	c := &Comparison{
		field: cmp.Or(rule.Get("field").Str, rule.Get("path").Str), from: rule.Get("from").Str, to: rule.Get("to").Str,
		gaps: rule.Get("gaps").Str, sum: rule.Get("sum").Bool(), unit: rule.Get("unit").Str,
	}
	if written := cmp.Or(rule.Get("operator").Str, rule.Get("op").Str); written != "" {
		operator, ok := operatorOf(written)
		if !ok {
			return nil, fault.Field("operator", "Use eq, neq, gt, gte, lt or lte, or their signs.")
		}
		if rule.Get("value").Type == gjson.Null {
			return nil, fault.Field("value", "Give the value to compare with.")
		}
		c.bounds = append(c.bounds, bound{operator, rule.Get("value")})
	}
	for _, b := range []bound{{match.Gte, rule.Get("min")}, {match.Lte, rule.Get("max")}} {
		if b.value.Type != gjson.Null {
			c.bounds = append(c.bounds, b)
		}
	}
	switch {
	case len(c.bounds) == 0:
		return readShort(rule.Get("text").Str), nil
	case c.field == "" && c.gaps == "" && (c.from == "" || c.to == ""):
		return nil, fault.Field("field", "Say what to compare: field, from and to, or gaps.")
	}
	return c, nil
}

// readShort reads a rule such as "rest >= 10h".
func readShort(text string) *Comparison {
	parts := forms().short.FindStringSubmatch(text)
	if parts == nil {
		return nil
	}
	value := gjson.Result{Type: gjson.String, Str: strings.TrimSuffix(parts[3], ".")}
	if _, ok := read(value, ""); !ok {
		return nil
	}
	operator, _ := operatorOf(parts[2])
	return &Comparison{field: parts[1], bounds: []bound{{operator, value}}}
}

// BoundsInWords reports whether a rule that is no comparison seems to hold something against a figure
// all the same, as "at least 10 hours" and {"maxCost": 500} do.
func BoundsInWords(rule gjson.Result) bool {
	if rule.Type != gjson.JSON {
		_, isFigure := read(rule, "")
		return isFigure || forms().prose.MatchString(rule.Str)
	}
	for name, member := range rule.ForEach {
		if !slices.Contains([]string{"id", "name", "priority", "weight"}, name.Str) && BoundsInWords(member) {
			return true
		}
	}
	return false
}

// Apply holds if every value that it measures is within every bound. One that is outside fails it, whatever the rest are.
func (c *Comparison) Apply(subject gjson.Result) Outcome {
	outcome := Holds
	for _, b := range c.bounds {
		for _, one := range c.against(subject, b) {
			if one == Fails {
				return Fails
			} else if one != Holds {
				outcome = one
			}
		}
	}
	return outcome
}

func (c *Comparison) against(subject gjson.Result, b bound) (outcomes []Outcome) {
	want, measurable := read(b.value, c.unit)
	if !measurable && (b.operator.Numeric() || c.field == "" || c.sum) {
		return []Outcome{Unlike}
	}
	if !measurable {
		for _, value := range Select(subject, c.field) {
			outcomes = append(outcomes, b.sameText(value))
		}
		return outcomes
	}
	for _, got := range c.measure(subject) {
		outcome := got.problem
		if outcome == "" {
			outcome = b.admits(got.as(want.dimension), want)
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes
}

func (b bound) sameText(value gjson.Result) Outcome {
	if value.Type == gjson.Null {
		return Missing
	}
	return outcomeOf(strings.EqualFold(value.String(), b.value.String()) == (b.operator == match.Eq))
}

func (b bound) admits(got, want quantity) Outcome {
	if got.dimension != want.dimension {
		return Unlike
	}
	order := got.size.Cmp(want.size)
	if b.operator.Numeric() {
		return outcomeOf(b.operator.Compare(float64(order), 0))
	}
	return outcomeOf((order == 0) == (b.operator == match.Eq))
}

func outcomeOf(holds bool) Outcome {
	if holds {
		return Holds
	}
	return Fails
}

// measured is a quantity, or the reason that there is none.
type measured struct {
	quantity
	problem Outcome
}

func (c *Comparison) measure(subject gjson.Result) []measured {
	var all []measured
	switch {
	case c.field != "":
		all = quantities(subject, c.field, c.unit)
	case c.gaps != "":
		all = gaps(quantities(subject, c.gaps+".*.start", ""), quantities(subject, c.gaps+".*.end", ""))
	default:
		all = spans(quantities(subject, c.from, ""), quantities(subject, c.to, ""))
	}
	if !c.sum || len(all) == 0 {
		return all
	}
	total := quantity{dimension: all[0].dimension, size: new(big.Rat)}
	for _, m := range all {
		if m.problem != "" || m.dimension != total.dimension || m.dimension > duration {
			return []measured{{problem: cmp.Or(m.problem, Unlike)}}
		}
		total.size.Add(total.size, m.size)
	}
	return []measured{{quantity: total}}
}

func quantities(subject gjson.Result, path, unit string) (all []measured) {
	for _, value := range Select(subject, path) {
		switch q, ok := read(value, unit); {
		case ok:
			all = append(all, measured{quantity: q})
		case value.Type == gjson.Null:
			all = append(all, measured{problem: Missing})
		default:
			all = append(all, measured{problem: Unlike})
		}
	}
	return all
}

func spans(starts, ends []measured) []measured {
	if len(starts) != len(ends) {
		return []measured{{problem: Missing}}
	}
	all := make([]measured, len(starts))
	for i, start := range starts {
		var ok bool
		if all[i].quantity, ok = start.until(ends[i].quantity); !ok {
			all[i].problem = cmp.Or(start.problem, ends[i].problem, Unlike)
		}
	}
	return all
}

// gaps measures from the end of each period to the start of the next in time. Times of day alone have no order.
func gaps(starts, ends []measured) []measured {
	for _, m := range slices.Concat(starts, ends) {
		if m.problem != "" || m.dimension != starts[0].dimension || m.dimension <= clock {
			return []measured{{problem: cmp.Or(m.problem, Unlike)}}
		}
	}
	for _, moments := range [][]measured{starts, ends} {
		slices.SortFunc(moments, func(a, b measured) int { return a.size.Cmp(b.size) })
	}
	return spans(ends[:len(ends)-1], starts[1:])
}

// Select follows a dotted path, in which * stands for each member. What is not there is one null.
func Select(value gjson.Result, path string) []gjson.Result {
	name, rest, deeper := strings.Cut(path, ".")
	found := []gjson.Result{{}}
	if value.Type == gjson.JSON && name != "*" {
		found[0] = value.Get(gjson.Escape(name))
	} else if members := value.Get("@values").Array(); value.Type == gjson.JSON && len(members) > 0 {
		found = members
	}
	if !deeper {
		return found
	}
	var all []gjson.Result
	for _, member := range found {
		if member.Type == gjson.Null {
			all = append(all, member)
		} else {
			all = append(all, Select(member, rest)...)
		}
	}
	return all
}

// Order gives the values' positions from the lowest to the highest, with equal ones together.
// It is nil unless all are quantities of one sort.
func Order(values []gjson.Result) (ranks [][]int) {
	all, positions := make([]quantity, len(values)), make([]int, len(values))
	for i, value := range values {
		var ok bool
		if all[i], ok = read(value, ""); !ok || all[i].dimension != all[0].dimension {
			return nil
		}
		positions[i] = i
	}
	slices.SortStableFunc(positions, func(a, b int) int { return all[a].size.Cmp(all[b].size) })
	for i, position := range positions {
		if i == 0 || all[position].size.Cmp(all[positions[i-1]].size) != 0 {
			ranks = append(ranks, nil)
		}
		ranks[len(ranks)-1] = append(ranks[len(ranks)-1], position)
	}
	return ranks
}
