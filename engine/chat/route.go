package chat

import (
	"context"
	_ "embed"
	"slices"
	"time"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/text/words"
)

const (
	questionMark = "question"
	// questionSpan is how long an agent's question waits for its reply.
	questionSpan = 24 * time.Hour
)

//go:embed route.yaml
var routePack []byte

// RouteResult is the result of routeModel. Reply comes with skip, and the others with small.
type RouteResult struct {
	Reply     decision.Text `json:"reply"`
	MaxTokens *int          `json:"maxTokens"`
	Model     decision.Text `json:"model"`
}

func (c *Chat) route() messageKind {
	return messageKind{prepare: c.prepareRoute, assumed: User, Kind: &kind.Kind{
		Name:        RouteModel,
		Title:       "Cost router",
		Summary:     "Chooses whether an answer needs the large model, a small one or none.",
		Pack:        pack.MustParse(routePack),
		Modes:       kind.UsualModes(),
		DefaultMode: decision.Shadow,
		Options:     []string{SkipReply.Name, MaxTokens.Name, SmallModel.Name},
		Unrecorded:  Large,
		NewFacts:    func() kind.Facts { return new(routeFacts) },
	}}
}

type routeFacts struct {
	Question     bool `json:"question,omitzero"`
	Mention      bool `json:"mention,omitzero"`
	AnswersAgent bool `json:"answersAgent,omitzero"`

	Reply      string `json:"reply"`
	MaxTokens  int    `json:"maxTokens"`
	SmallModel string `json:"smallModel,omitzero"`
}

func (c *Chat) prepareRoute(m *message, setup *kind.Setup) *kind.Case {
	open := MarkID{m.roster.room.Key, questionMark}
	route := &kind.Case{Setup: setup, Request: m.ask(setup, nil), Facts: &routeFacts{
		Question: m.question, Mention: len(m.mentions.all) > 0 || m.mentions.everyone,
		AnswersAgent: m.answersAgent() || len(m.History) == 0 && c.marks.live(open),
		Reply:        SkipReply.Of(setup).Value, MaxTokens: MaxTokens.Of(setup).Value, SmallModel: SmallModel.Of(setup).Value,
	}}
	// Where a reply could be skipped, an agent's question is remembered for hosts that send no history.
	route.Apply = func(ctx context.Context, _ *kind.Draft) {
		if m.Author.isPerson() {
			c.marks.release(ctx, open)
		} else if m.Author.Kind == Agent && m.question && setup.Stance() == decision.Enforce && !c.marks.live(open) {
			c.marks.keep(ctx, open, questionSpan)
		}
	}
	return route
}

// answersAgent reports whether an agent has asked a question since the author last wrote.
func (m *message) answersAgent() bool {
	for _, line := range slices.Backward(m.History) {
		if line.Author.Kind == Agent && words.IsQuestion(*line.Text) {
			return true
		}
		if line.Author == m.Author {
			break
		}
	}
	return false
}

func (f *routeFacts) Judge(basis kind.Basis) kind.Outcome {
	outcome := because(Large, "not_enforced", "Routing is not enforced, so every message gets the large model.")
	if basis.Enforce {
		outcome = judgeChoice(basis, Large, f.follow)
	}
	var result RouteResult
	switch outcome.Verdict {
	case Skip:
		result.Reply = decision.Text(f.Reply)
	case Small:
		result.MaxTokens, result.Model = &f.MaxTokens, decision.Text(f.SmallModel)
	default:
	}
	outcome.Result = kind.Result(result)
	return outcome
}

func (f *routeFacts) follow(choice string) kind.Outcome {
	switch {
	case choice == string(Small):
		return because(Small, "model_choice", "The model finds that a short answer will do.")
	case choice != string(Skip):
		return because(Large, "model_choice", "The model finds that this needs the large model.")
	case f.Question:
		return because(Large, "never_skipped", "A question is never skipped.")
	case f.Mention:
		return because(Large, "never_skipped", "A mention is never skipped.")
	case f.AnswersAgent:
		return because(Large, "never_skipped", "A reply to an agent's question is never skipped.")
	}
	return because(Skip, "model_choice", "The model finds that an acknowledgement will do.")
}
