package check

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/check/passage"
	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/systemone"
)

// Result holds what every check reports, and classify's findings. A pack's lists and report add to it.
type Result struct {
	Findings []Finding `json:"findings"`
	// Complete says that all of the input was scored, unless the pack's report gives the name another meaning.
	Complete   bool       `json:"complete"`
	Unscored   []Unscored `json:"unscored"`
	Unresolved []string   `json:"unresolved"`
}

// Finding is the most cautious answer to one question. One that went unanswered has no probability, and asks.
type Finding struct {
	Question    string           `json:"question"`
	Probability *float64         `json:"probability"`
	Answer      string           `json:"answer,omitzero"`
	Verdict     decision.Verdict `json:"verdict"`
	Message     string           `json:"message,omitzero"`
	// Lines is the strongest of the Locations. Only text in which a rule found something has them.
	Lines     *passage.Lines  `json:"lines"`
	Locations []passage.Lines `json:"locations,omitempty"`
}

// Unscored is a request that the model did not answer.
type Unscored struct {
	Part  string         `json:"part"`
	Lines *passage.Lines `json:"lines"`
	decision.Reason
}

// Who gave an item its status.
const (
	byModel = "model"
	byCode  = "code"
)

// Item is what became of one item or pair of a list. The reply adds each variable's item, and the passage.
type Item struct {
	// At is the position of each variable's item, from 0.
	At            []int                  `json:"at"`
	Status        string                 `json:"status"`
	Verdict       decision.Verdict       `json:"verdict"`
	By            decision.Text          `json:"by"`
	Probability   *float64               `json:"probability"`
	Probabilities systemone.Distribution `json:"probabilities,omitempty"`
	Note          string                 `json:"note,omitzero"`
	// Span is the bytes of the text that gave the status. The reply has the passage instead.
	Span []int `json:"span,omitempty"`

	part string
	// position is that of the status among the list's.
	position int
}

// Rank is one place of a ranking.
type Rank struct {
	Option      jsontext.Value `json:"option"`
	Probability float64        `json:"probability"`
}

// result is what is recorded: positions and options stand for the caller's items.
func (j *judging) result(f *facts, complete bool) jsontext.Value {
	var result object
	for _, entry := range j.Pack.Report {
		value := j.entry(entry)
		if put(&result, entry.Name, value); entry.Decisive {
			j.outcome.Choice = systemone.Plain(value)
		}
	}
	if len(j.Pack.Report) == 0 && len(j.Pack.Direct()) > 0 {
		put(&result, "findings", j.findings())
	}
	for _, list := range j.Pack.Lists {
		put(&result, list.Name, j.lists[list.Name])
	}
	if !slices.ContainsFunc(result, func(m member) bool { return m.name == "complete" }) {
		put(&result, "complete", complete)
	}
	put(&result, "unscored", j.unscored)
	put(&result, "unresolved", f.Unresolved)
	return result.json()
}

// entry is nil where there is nothing to go by.
func (j *judging) entry(e pack.Entry) jsontext.Value {
	if list, ok := j.Pack.List(cmp.Or(e.List, e.Passing)); ok {
		return j.listEntry(e, list)
	}
	if len(e.When) > 0 {
		if slices.ContainsFunc(e.When, func(c pack.Condition) bool { _, answered := j.answers.Get(c.Question); return !answered }) {
			return nil
		}
		return kind.Result(pack.Pass(e.When, j.answers, j.Thresholds))
	}
	answer, answered := j.answers.Get(cmp.Or(e.Choice, e.Ranking, e.Probability))
	switch {
	case !answered, e.Choice != "" && answer.Choice == None:
		return nil
	case e.Choice != "":
		return systemone.Text(answer.Choice)
	case e.Probability != "":
		return kind.Result(likelihood(answer))
	}
	ranking := make([]Rank, len(answer.Probabilities))
	for i, p := range answer.Probabilities {
		ranking[i] = Rank{systemone.Text(p.Option), p.P}
	}
	slices.SortStableFunc(ranking, func(a, b Rank) int { return cmp.Compare(b.Probability, a.Probability) })
	return kind.Result(ranking)
}

func (j *judging) listEntry(e pack.Entry, list pack.List) jsontext.Value {
	items, given := j.lists[list.Name]
	if !given {
		return nil
	}
	if e.List != "" {
		verdict := j.verdictOf(list, items)
		if verdict != decision.Deny && slices.ContainsFunc(items, func(it Item) bool { return it.Status == pack.Unscored }) {
			return nil
		}
		return e.Values[verdict]
	}
	var passing []int
	for position, verdict := range j.groups(items) {
		if verdict == decision.Allow {
			passing = append(passing, position)
		}
	}
	return kind.Result(passing)
}
