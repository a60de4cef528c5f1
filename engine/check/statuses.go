package check

import (
	"cmp"
	"slices"

	"usher/engine/check/compare"
	"usher/engine/check/passage"
	"usher/engine/decision"
	"usher/engine/pack"
)

func (j *judging) judgeLists(lists map[string][]itemFacts) {
	trails := map[string][]decision.Trail{}
	for _, trail := range j.Trails {
		part, _ := spanOf(trail.Part)
		trails[part] = append(trails[part], trail)
	}
	j.lists = map[string][]Item{}
	for _, list := range j.Pack.Lists {
		known, given := lists[list.Name]
		if !given {
			continue
		}
		items := make([]Item, len(known))
		for i, facts := range known {
			items[i] = j.judgeItem(list, facts, trails[itemPart(list.Name, facts.At)])
		}
		j.lists[list.Name] = items
		j.judgeList(list, items)
	}
}

func (j *judging) judgeList(list pack.List, items []Item) {
	counted := slices.Clone(items)
	for i, it := range counted {
		if !j.Enforce && it.Status == pack.Unscored {
			counted[i].Verdict = decision.Allow
		}
	}
	verdict := j.verdictOf(list, counted)
	if list.Any && verdict == decision.Deny {
		name := list.Each[0].Name
		j.raise(verdict, decision.Reason{Code: "no_feasible_" + name, Message: "There is no feasible " + name + "."})
	}
	j.raise(verdict, j.statusReasons(list, items, verdict)...)
	for _, it := range items {
		if it.By == byModel && it.Verdict == verdict {
			j.lean(verdict, decision.Pointer{Part: it.part, Question: list.Question})
		}
	}
}

// statusReasons has the message of each status that an item has, the most cautious first. Items that lost to a better one need none.
func (j *judging) statusReasons(list pack.List, items []Item, verdict decision.Verdict) (reasons []decision.Reason) {
	statuses := slices.Clone(list.Statuses)
	slices.SortStableFunc(statuses, func(a, b pack.Status) int { return j.Pack.Rank(b.Verdict) - j.Pack.Rank(a.Verdict) })
	for _, status := range statuses {
		seen := slices.ContainsFunc(items, func(it Item) bool { return it.Status == status.Name })
		if seen && status.Message != "" && j.Pack.Rank(status.Verdict) <= j.Pack.Rank(verdict) {
			reasons = append(reasons, decision.Reason{Code: status.Name, Message: status.Message})
		}
	}
	return reasons
}

// groups gives the most cautious verdict for each item of the first variable.
func (j *judging) groups(items []Item) (verdicts []decision.Verdict) {
	for _, it := range items {
		if first := it.At[0]; first == len(verdicts) {
			verdicts = append(verdicts, it.Verdict)
		} else {
			verdicts[first] = slices.MaxFunc([]decision.Verdict{verdicts[first], it.Verdict}, j.byCaution)
		}
	}
	return verdicts
}

func (j *judging) byCaution(a, b decision.Verdict) int { return j.Pack.Rank(a) - j.Pack.Rank(b) }

func (j *judging) verdictOf(list pack.List, items []Item) decision.Verdict {
	switch {
	case len(items) == 0:
		return decision.Allow
	case list.Any:
		return slices.MinFunc(j.groups(items), j.byCaution)
	}
	return slices.MaxFunc(j.groups(items), j.byCaution)
}

// judgeItem takes the earliest status that any passage gives. Only the last status, which says
// that nothing was found, needs every passage to have been read.
func (j *judging) judgeItem(list pack.List, facts itemFacts, trails []decision.Trail) Item {
	unscored := Item{At: facts.At, Status: pack.Unscored, Verdict: decision.Ask, Note: facts.Compared.Note()}
	if facts.Settled {
		status := list.Fallback()
		if list.Compare != nil {
			if named, ok := list.Status(map[compare.Outcome]string{compare.Holds: list.Compare.Holds, compare.Fails: list.Compare.Fails}[facts.Compared]); ok {
				status = named
			}
		}
		return Item{At: facts.At, Status: status.Name, Verdict: status.Verdict, By: byCode, Note: unscored.Note}
	}
	if j.Enforce && len(trails) == 0 {
		_, failure := j.Answers(itemPart(list.Name, facts.At))
		j.fail(itemPart(list.Name, facts.At), passage.Lines{}, failure)
	}
	var read []Item
	for _, trail := range trails {
		if failure := trail.Last().Failure; failure != nil {
			j.fail(trail.Part, passage.Lines{}, failure)
		} else {
			read = append(read, j.readItem(list, unscored, trail))
		}
	}
	if len(read) == 0 {
		return unscored
	}
	best := slices.MinFunc(read, func(a, b Item) int { return cmp.Or(a.position-b.position, cmp.Compare(*b.Probability, *a.Probability)) })
	if best.Status == list.Fallback().Name {
		if len(read) < len(trails) {
			return unscored
		}
		best.Span = nil
	}
	return best
}

func (j *judging) readItem(list pack.List, it Item, trail decision.Trail) Item {
	answers := trail.Last().Answers
	it.position = slices.IndexFunc(list.Statuses, func(s pack.Status) bool { return pack.Pass(s.When, answers, j.Thresholds) })
	status := list.Statuses[it.position]
	answer, _ := answers.Get(list.Question)
	p, named := answer.Probabilities.Of(status.Name)
	if !named {
		p = likelihood(answer)
	}
	it.Status, it.Verdict, it.By, it.Probability, it.Probabilities, it.part = status.Name, status.Verdict, byModel, &p, answer.Probabilities, trail.Part
	_, it.Span = spanOf(trail.Part)
	return it
}
