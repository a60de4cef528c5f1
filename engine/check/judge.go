package check

import (
	"cmp"
	"slices"
	"strings"

	"usher/engine/check/compare"
	"usher/engine/check/passage"
	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/systemone"
)

// facts leave out how the input was cut up: the trails' parts say that.
type facts struct {
	Review bool `json:"review,omitzero"`
	// Direct says that there are questions about the request as a whole.
	Direct     bool     `json:"direct,omitzero"`
	Unresolved []string `json:"unresolved,omitempty"`
	// Lists lacks a list whose optional field was not given.
	Lists map[string][]itemFacts `json:"lists,omitempty"`
}

type itemFacts struct {
	At []int `json:"at"`
	// Compared is what code made of the item, and Settled says that the model is therefore not asked.
	Compared compare.Outcome `json:"compared,omitzero"`
	Settled  bool            `json:"settled,omitzero"`
}

func (f *facts) asks() bool {
	for _, items := range f.Lists {
		if slices.ContainsFunc(items, func(i itemFacts) bool { return !i.Settled }) {
			return true
		}
	}
	return f.Direct
}

// judging is one verdict in the making.
type judging struct {
	kind.Basis
	outcome  kind.Outcome
	unscored []Unscored
	// chosen says that a decisive question has given the choice.
	chosen bool

	// chunks are the first passes, and closer the later ones by chunk. answers are the worst chunk's.
	chunks      []reading
	closer      map[int][]reading
	scopedParts map[string]string
	answers     systemone.Answers

	lists map[string][]Item
}

// Judge lets comparisons, unresolved scopes and review count in every mode, and answers only in enforce.
func (f *facts) Judge(basis kind.Basis) kind.Outcome {
	j := &judging{Basis: basis, outcome: kind.Outcome{Verdict: decision.Allow}}
	j.judgeDirect()
	j.judgeLists(f.Lists)
	if basis.Enforce && f.asks() && len(basis.Trails) == 0 {
		_, failure := basis.Answers("")
		j.fail("", passage.Lines{}, failure)
	}
	for _, part := range j.unscored {
		j.raise(decision.Ask, part.Reason)
	}
	if len(j.unscored) > 0 {
		j.raise(decision.Ask, decision.Reason{Code: "incomplete", Message: "The check is incomplete: some or all of the input was not scored."})
	}
	if len(f.Unresolved) > 0 {
		j.raise(decision.Ask, decision.Reason{Code: "unresolved_scope", Message: "The state has nothing at " + strings.Join(f.Unresolved, ", ") + ", so a question was not asked."})
	}
	unasked := f.asks() && !basis.Enforce
	switch {
	case f.Review:
		j.outcome.Verdict = decision.Ask
		j.outcome.Reasons = slices.Insert(j.outcome.Reasons, 0, decision.Reason{Code: "human_review", Message: "This check only assesses. A person must decide."})
		if !j.chosen && j.outcome.Choice != "" {
			j.outcome.Choice = string(decision.Ask)
		}
	case unasked:
		j.raise(decision.Allow, decision.Reason{Code: "not_enforced", Message: "This check is not enforced here, so no model's answer counted."})
	case len(j.outcome.Reasons) == 0 && len(j.Pack.Rules)+len(j.Pack.Lists) == 0 && !j.chosen:
		j.raise(decision.Allow, decision.Reason{Code: "no_rules", Message: "This pack has no rules, so it reports the answers and objects to none. Add a rule to make it ask or deny."})
	case len(j.outcome.Reasons) == 0:
		j.raise(decision.Allow, decision.Reason{Code: "no_objection", Message: "The check found nothing to object to."})
	}
	j.outcome.Result = j.result(f, !unasked && len(j.unscored)+len(f.Unresolved) == 0)
	return j.outcome
}

// raise gives one reason for each code.
func (j *judging) raise(verdict decision.Verdict, reasons ...decision.Reason) {
	fresh := slices.DeleteFunc(slices.Clone(reasons), func(r decision.Reason) bool {
		return decision.HasReason(j.outcome.Reasons, r.Code)
	})
	j.outcome.Raise(j.Pack, verdict, fresh...)
}

// lean notes where some of the answers point. The most cautious stands.
func (j *judging) lean(verdict decision.Verdict, deciding decision.Pointer) {
	if !j.chosen && j.Pack.Rank(verdict) > j.Pack.Rank(decision.Verdict(j.outcome.Choice)) {
		j.outcome.Choice, j.outcome.Deciding = string(verdict), deciding
	}
}

func (j *judging) fail(part string, lines passage.Lines, failure *systemone.Failure) {
	unscored := Unscored{Part: cmp.Or(part, "all"), Reason: kind.Unscored(failure)}
	if lines.Start > 0 {
		unscored.Lines = &lines
	}
	j.unscored = append(j.unscored, unscored)
}
