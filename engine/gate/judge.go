package gate

import (
	"fmt"
	"slices"
	"strings"

	"usher/engine/decision"
	"usher/engine/gate/toolpolicy"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/shell"
)

// SessionUnavailable is the reason for asking about a call whose session could not be read.
const SessionUnavailable = "session_unavailable"

// facts are the gate's. Tool approval has them too.
type facts struct {
	Static      []finding         `json:"static,omitempty"`
	Policy      toolpolicy.Ruling `json:"policy,omitzero"`
	UserRequest bool              `json:"userRequest,omitzero"`
	// Inert says that the call is provably read-only and uses no network.
	Inert bool `json:"inert,omitzero"`

	Flagged       bool `json:"flagged,omitzero"`
	Pending       bool `json:"pending,omitzero"`
	CarriedOver   bool `json:"carriedOver,omitzero"`
	SessionUnread bool `json:"sessionUnread,omitzero"`
}

// finding keeps the rule's verdict beside its ID, so that a replay does not depend on today's rules.
type finding struct {
	Rule    string           `json:"rule"`
	Verdict decision.Verdict `json:"verdict"`
}

func (f *facts) denied() bool {
	return f.CarriedOver || f.Policy.Verdict == decision.Deny ||
		slices.ContainsFunc(f.Static, func(found finding) bool { return found.Verdict == decision.Deny })
}

func (f *facts) needsModel() bool { return !f.denied() && f.Policy.Verdict != decision.Allow }

// Judge starts from the deterministic rules. The model can only add to their verdict.
func (f *facts) Judge(basis kind.Basis) kind.Outcome {
	outcome := f.judgeRules(basis.Pack)
	f.judgeAnswers(basis, &outcome)
	return explained(outcome)
}

func (f *facts) judgeRules(p *pack.Pack) kind.Outcome {
	outcome := kind.Outcome{Verdict: decision.Allow}
	raise := func(holds bool, verdict decision.Verdict, code, message string) {
		if holds {
			outcome.Raise(p, verdict, decision.Reason{Code: code, Message: strings.TrimSpace(message)})
		}
	}
	for _, found := range f.Static {
		rule, _ := shell.Lookup(found.Rule)
		lifted := found.Verdict == decision.Ask && f.Policy.Verdict == decision.Allow
		raise(!lifted, found.Verdict, found.Rule, rule.Reason+" "+rule.Safer)
	}
	if f.Policy.Rule > 0 {
		raise(true, f.Policy.Verdict, "tool_policy",
			fmt.Sprintf("Rule %d of the room's tool policy says %s. %s", f.Policy.Rule, f.Policy.Verdict, f.Policy.Note))
	}
	raise(f.CarriedOver, decision.Deny, "carried_over",
		"The call repeats text from a result that was flagged. Leave that text out, or have a person clear the session.")
	raise(f.Flagged && !f.Inert, decision.Ask, "session_flagged",
		"This session has met a flagged result, so all but local reads need a person. One of the room's mods can clear it under Sessions.")
	raise(f.Pending && !f.Inert, decision.Ask, "session_pending",
		"This session has read a result that no model checked, so all but local reads need a person. Check that result again, or have the session cleared.")
	raise(f.SessionUnread, decision.Ask, SessionUnavailable,
		"The session's history could not be read. Check Usher's database, then try again.")
	return outcome
}

func (f *facts) judgeAnswers(basis kind.Basis, outcome *kind.Outcome) {
	if !basis.Enforce || !f.needsModel() {
		return
	}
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

func explained(outcome kind.Outcome) kind.Outcome {
	if len(outcome.Reasons) == 0 {
		outcome.Reasons = []decision.Reason{{Code: "no_objection", Message: "No rule objects to this call."}}
	}
	return outcome
}
