package gate

import (
	"context"
	_ "embed"
	"slices"

	"usher/engine/decision"
	"usher/engine/gate/session"
	"usher/engine/gate/toolpolicy"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/room"
	"usher/engine/systemone"
)

const (
	// ApproveToolName is tool approval's name as a kind.
	ApproveToolName = "approveTool"
	// UnclassifiedReason is the code of the reason which says that two-key had to assume a tool external.
	UnclassifiedReason = "two_key_unclassified"
)

//go:embed approvetool.yaml
var approveToolPack []byte

// Result is the result of a tool approval.
type Result struct {
	// Handoff says that a person should take over from the agent.
	Handoff bool `json:"handoff"`
}

// NewApproveTool returns tool approval. protected lists the paths that are Usher's own.
func NewApproveTool(ledger *session.Ledger, protected ...string) *kind.Kind {
	return &kind.Kind{
		Name:        ApproveToolName,
		Title:       "Tool approval",
		Summary:     "For a chat room's agents: lets a tool call run, refuses it, or holds it for a person to approve.",
		Pack:        pack.MustParse(approveToolPack),
		Modes:       kind.UsualModes(),
		DefaultMode: decision.Shadow,
		Options:     []string{"twoKey", "autoHandoff"},
		Unrecorded:  decision.Ask,
		NewFacts:    func() kind.Facts { return new(approvalFacts) },
		Prepare: func(ctx context.Context, in *kind.Input, setup *kind.Setup) (*kind.Case, error) {
			c, err := analyse(in, protected)
			if err != nil {
				return nil, err
			}
			c.placeInRoom(ctx, in, ledger)
			return c.toApprovalCase(in, setup), nil
		},
	}
}

// TwoKey is whether the two-key rule applies.
func TwoKey(setup *kind.Setup) room.Sourced[bool] {
	return room.Pick(&setup.Layers, true, func(k *room.KindSettings) *bool { return k.TwoKey })
}

// AutoHandoff is whether the model is asked if a person should take over.
func AutoHandoff(setup *kind.Setup) room.Sourced[bool] {
	return room.Pick(&setup.Layers, false, func(k *room.KindSettings) *bool { return k.AutoHandoff })
}

func (c *call) toApprovalCase(in *kind.Input, setup *kind.Setup) *kind.Case {
	policy := &in.Room.ToolPolicy
	f := &approvalFacts{
		facts: c.facts, Tool: c.Tool, TwoKeyOff: !TwoKey(setup).Value,
		Untrusted:   c.session.Untrusted || c.Context.UntrustedInput,
		PrivateData: in.Room.HasPrivateData(),
		External:    !c.facts.Inert && !policy.Declares(toolpolicy.Internal, c.Tool),
	}
	f.Unclassified = f.External && !policy.Declares(toolpolicy.External, c.Tool) && !policy.Declares(toolpolicy.ReadOnly, c.Tool)
	// Without the user's request there is no goal to hold the call against.
	asksGoal := c.facts.UserRequest && (in.DryRun || setup.Stance() == decision.Enforce)
	questions := slices.DeleteFunc(slices.Clone(setup.Pack.Questions), func(q systemone.Question) bool {
		return q.Name == "serves_goal" && !asksGoal || q.Name == "handoff" && !AutoHandoff(setup).Value
	})
	return c.toCase(setup, f, questions)
}

type approvalFacts struct {
	facts
	Tool      string `json:"tool"`
	TwoKeyOff bool   `json:"twoKeyOff,omitzero"`
	// Untrusted, PrivateData and External are two-key's three conditions.
	Untrusted   bool `json:"untrusted,omitzero"`
	PrivateData bool `json:"privateData,omitzero"`
	External    bool `json:"external,omitzero"`
	// Unclassified says that the tool counts as external only because the room has not declared it.
	Unclassified bool `json:"unclassified,omitzero"`
}

// Judge gives the strictest of the rules, two-key and the model, whose pack can only ask.
func (f *approvalFacts) Judge(basis kind.Basis) kind.Outcome {
	outcome := f.judgeRules(basis.Pack)
	outcome.TwoKey = new(!f.TwoKeyOff && f.Untrusted && f.PrivateData && f.External)
	if *outcome.TwoKey {
		outcome.Raise(basis.Pack, decision.Ask, f.twoKeyReasons()...)
	}
	f.judgeAnswers(basis, &outcome)

	answers, _ := basis.Answers("")
	handoff, asked := answers.Get("handoff")
	result := Result{Handoff: basis.Enforce && asked && handoff.Noul >= basis.Thresholds["handoff"]}
	if result.Handoff {
		outcome.Reasons = append(outcome.Reasons, decision.Reason{Code: "handoff", Message: "A person should probably take over from the agent."})
	}
	outcome.Result = kind.Result(result)
	return explained(outcome)
}

func (f *approvalFacts) twoKeyReasons() []decision.Reason {
	reasons := []decision.Reason{{
		Code:    "two_key",
		Message: "The agent has read untrusted input, can reach private data, and " + f.Tool + " may have an effect outside. A person must approve the three together.",
	}}
	if f.Unclassified {
		reasons = append(reasons, decision.Reason{
			Code:    UnclassifiedReason,
			Message: f.Tool + " counts as external because the room has not classified it. An admin can do that under Tool policy.",
		})
	}
	return reasons
}

// Skips tells a replay which questions enforce would leave out too, and so are no gap in a shadow's answers.
func (f *approvalFacts) Skips(question string) bool {
	return question == "serves_goal" && !f.UserRequest
}
