package kind

import (
	"usher/engine/decision"
	"usher/engine/systemone/endpoint"
)

// Settles returns the test of whether a step ends the cascade: the answer that would decide must have enough margin.
func Settles(facts Facts, basis Basis) func(endpoint.Step) bool {
	return func(step endpoint.Step) bool {
		if step.Failure != nil {
			return false
		}
		basis.Trails = []decision.Trail{{Steps: []endpoint.Step{step}}}
		deciding := facts.Judge(basis).Deciding.Question
		return deciding == "" || basis.Clear(step.Answers, deciding)
	}
}
