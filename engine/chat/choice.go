package chat

import (
	"usher/engine/decision"
	"usher/engine/kind"
)

// because returns a verdict with its one reason.
func because(verdict decision.Verdict, code, message string) kind.Outcome {
	return kind.Outcome{Verdict: verdict, Reasons: []decision.Reason{{Code: code, Message: message}}}
}

// judgeChoice lets follow decide on the model's choice if that is clear. An unclear or missing one gives fallback.
func judgeChoice(basis kind.Basis, fallback decision.Verdict, follow func(choice string) kind.Outcome) kind.Outcome {
	answers, failure := basis.Answers("")
	if failure != nil {
		return kind.Outcome{Verdict: fallback, Reasons: []decision.Reason{kind.Unscored(failure)}}
	}
	question := basis.Pack.Questions[0].Name
	answer, _ := answers.Get(question)
	outcome := because(fallback, "low_margin", "The model's answer was too close to call.")
	if basis.Clear(answers, question) {
		outcome = follow(answer.Choice)
	}
	outcome.Choice, outcome.Deciding.Question = answer.Choice, question
	return outcome
}
