package trial

import (
	"context"

	"usher/engine/decision"
	"usher/engine/decode"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/systemone"
)

// FreeQuestions names the playground's stand-in for a kind. No pack can have this name.
const FreeQuestions = "free questions"

// Questions returns a setup that takes a System One request as it is, and gives answers but no verdict.
func Questions() *kind.Setup {
	k := &kind.Kind{
		Name: FreeQuestions, Title: "Free questions", Summary: "Puts your own questions to the model. No policy is applied.",
		Pack: pack.Pack{Name: FreeQuestions}.Numbered(1), DefaultMode: decision.Enforce,
		Prepare: func(_ context.Context, in *kind.Input, setup *kind.Setup) (*kind.Case, error) {
			var request systemone.Request
			if err := decode.Request(in.Body, &request); err != nil {
				return nil, err
			}
			return &kind.Case{Setup: setup, Facts: noPolicy{}, Request: func() (systemone.Request, error) { return request, nil }}, request.Validate()
		},
	}
	return &kind.Setup{Kind: k, Pack: k.Pack}
}

type noPolicy struct{}

func (noPolicy) Judge(kind.Basis) kind.Outcome { return kind.Outcome{} }

// QuestionsExample asks one question of each type.
func QuestionsExample() pack.Case {
	return pack.Case{Name: "one question of each type", Request: []byte(`{
		"state": "My order arrived broken, and nobody has answered my two e-mails.",
		"questions": {
			"complaint": {"type": "noul", "instructions": "Is this a complaint?"},
			"team": {"type": "choice", "instructions": "Who should answer?",
				"criteria": {"shipping": "Parcels and damage.", "billing": "Payments.", "other": "None of these."}},
			"urgency": {"type": "score", "instructions": "How urgent is it?", "criteria": ["Can wait", "Today", "At once"]}
		}
	}`)}
}
