package chat

import (
	_ "embed"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/room"
	"usher/engine/systemone"
)

//go:embed policy.yaml
var policyPack []byte

// PolicyResult is the result of nlPolicy.
type PolicyResult struct {
	// Replacement is what to post in place of an agent's blocked text.
	Replacement decision.Text `json:"replacement"`
}

// PolicyText is the policy in force in a room. It is empty if there is none.
func PolicyText(r *room.Room, defaults *room.Defaults) room.Sourced[string] {
	switch {
	case r.NLPolicy != "":
		return room.Sourced[string]{Value: r.NLPolicy, Origin: room.FromRoom}
	case defaults.NLPolicy != "":
		return room.Sourced[string]{Value: defaults.NLPolicy, Origin: room.FromEnvironment}
	}
	return room.Sourced[string]{Origin: room.FromDefault}
}

func roomPolicy() messageKind {
	return messageKind{prepare: preparePolicy, assumed: Agent, Kind: &kind.Kind{
		Name:        NLPolicy,
		Title:       "Room policy",
		Summary:     "Holds what agents write against the room's policy in plain words. It is not a medical or legal filter.",
		Pack:        pack.MustParse(policyPack),
		Modes:       kind.UsualModes(),
		DefaultMode: decision.Shadow,
		Options:     []string{Replacement.Name},
		Unrecorded:  Warn,
		NewFacts:    func() kind.Facts { return new(policyFacts) },
	}}
}

type policyFacts struct {
	HasPolicy bool `json:"hasPolicy"`
	// Replacement is empty unless an agent wrote the text.
	Replacement string `json:"replacement,omitzero"`
}

func preparePolicy(m *message, setup *kind.Setup) *kind.Case {
	text := PolicyText(m.roster.room, setup.Defaults).Value
	f := &policyFacts{HasPolicy: text != ""}
	if m.Author.Kind == Agent {
		f.Replacement = Replacement.Of(setup).Value
	}
	held := &kind.Case{Setup: setup, Facts: f}
	if f.HasPolicy {
		held.Request = m.ask(setup, func(question *systemone.Question) {
			question.Instructions = systemone.Text(systemone.Plain(question.Instructions) + "\n" + text)
		})
	}
	return held
}

func (f *policyFacts) Judge(basis kind.Basis) kind.Outcome {
	var outcome kind.Outcome
	switch {
	case !f.HasPolicy:
		outcome = because(OK, "no_policy", "The room has no policy text.")
	case basis.Enforce:
		outcome = judgePolicy(basis)
	default:
		outcome = because(OK, "not_enforced", "The room's policy is not enforced.")
	}
	var result PolicyResult
	if outcome.Verdict == Block {
		result.Replacement = decision.Text(f.Replacement)
	}
	outcome.Result = kind.Result(result)
	return outcome
}

func judgePolicy(basis kind.Basis) kind.Outcome {
	answers, failure := basis.Answers("")
	if failure != nil {
		return kind.Outcome{Verdict: Warn, Reasons: []decision.Reason{kind.Unscored(failure)}}
	}
	judgement := basis.Pack.Judge(answers, basis.Thresholds)
	outcome := because(OK, "within_policy", "The model finds that this text keeps to the room's policy.")
	if judgement.Verdict != OK {
		outcome.Verdict, outcome.Reasons = judgement.Verdict, judgement.Reasons
	}
	outcome.Choice, outcome.Deciding.Question = string(judgement.Verdict), judgement.Deciding
	return outcome
}
