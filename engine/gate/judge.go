package gate

import (
	"slices"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/shell"
)

type facts struct {
	Static      []finding `json:"static,omitempty"`
	UserRequest bool      `json:"userRequest,omitzero"`
}

// finding keeps the rule's verdict beside its ID, so that a replay does not depend on today's rules.
type finding struct {
	Rule    string           `json:"rule"`
	Verdict decision.Verdict `json:"verdict"`
}

func (f *facts) denied() bool {
	return slices.ContainsFunc(f.Static, func(found finding) bool { return found.Verdict == decision.Deny })
}

// Judge starts from the static rules. The model can only add to their verdict.
func (f *facts) Judge(basis kind.Basis) kind.Outcome {
	outcome := kind.Outcome{Verdict: decision.Allow}
	for _, found := range f.Static {
		rule, _ := shell.Lookup(found.Rule)
		outcome.Raise(basis.Pack, found.Verdict, decision.Reason{Code: found.Rule, Message: rule.Reason + " " + rule.Safer})
	}
	if basis.Enforce && !f.denied() {
		f.judgeAnswers(basis, &outcome)
	}
	if len(outcome.Reasons) == 0 {
		outcome.Reasons = []decision.Reason{{Code: "no_objection", Message: "No rule objects to this call."}}
	}
	return outcome
}

func (f *facts) judgeAnswers(basis kind.Basis, outcome *kind.Outcome) {
	answers, failure := basis.Answers("")
	if failure != nil {
		outcome.Raise(basis.Pack, decision.Ask, kind.Unscored(failure))
		return
	}
	var established []string
	if f.UserRequest {
		established = append(established, "userRequest")
	}
	judgement := basis.Pack.Judge(answers, basis.Thresholds, established...)
	outcome.Choice, outcome.Deciding.Question = string(judgement.Verdict), judgement.Deciding
	outcome.Raise(basis.Pack, judgement.Verdict, judgement.Reasons...)
}
