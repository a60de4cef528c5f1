package kind

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/decision"
	"usher/engine/pack"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

// Facts is what code has worked out about a request. Facts are recorded as JSON, so
// they hold no input and no text derived from it.
type Facts interface {
	// Judge is pure: the same facts and basis give the same outcome, now or in a replay.
	Judge(Basis) Outcome
}

// Basis is everything besides facts that a verdict may depend on.
type Basis struct {
	// Enforce is false in off, shadow and warn. There are then no Trails, so those modes cannot differ.
	Enforce    bool
	Pack       *pack.Pack
	Thresholds pack.Thresholds
	MarginMin  float64
	Trails     []decision.Trail
}

// Outcome is a verdict with its grounds.
type Outcome struct {
	Verdict decision.Verdict
	Reasons []decision.Reason
	// Result is recorded, so it holds no input. See Case.Reply for one that does.
	Result jsontext.Value
	TwoKey *bool
	// Choice is what the model's answers alone point to, and Deciding the answer behind it.
	Choice   string
	Deciding decision.Pointer
	// Promised marks a verdict that holds even unrecorded, such as the push for a mention.
	Promised bool
}

// Raise adds grounds for a verdict. If it is the most cautious so far it stands, and its reasons lead.
func (o *Outcome) Raise(p *pack.Pack, verdict decision.Verdict, reasons ...decision.Reason) {
	if p.Rank(verdict) > p.Rank(o.Verdict) {
		o.Verdict, o.Reasons = verdict, slices.Concat(reasons, o.Reasons)
	} else {
		o.Reasons = slices.Concat(o.Reasons, reasons)
	}
}

// Answers returns the answers to the request filed under part, which is "" for a case's only
// request. With no answers, it returns the failure to explain that.
func (b Basis) Answers(part string) (systemone.Answers, *systemone.Failure) {
	i := slices.IndexFunc(b.Trails, func(t decision.Trail) bool { return t.Part == part })
	if i < 0 {
		return nil, systemone.Fail(systemone.NotAsked, "The model was not asked.")
	}
	last := b.Trails[i].Last()
	if last.Failure == nil || last.Profile == "" {
		return last.Answers, last.Failure
	}
	// The reason reaches people who do not see the steps, as in a coding agent's prompt.
	named := *last.Failure
	named.Message = "The model " + last.Profile + " gave no score. " + named.Message
	return nil, &named
}

// Clear reports whether the answer to a question has enough margin to be relied on.
func (b Basis) Clear(answers systemone.Answers, question string) bool {
	answer, ok := answers.Get(question)
	return ok && answer.Margin() >= b.MarginMin
}

// Unscored is the reason to give when the model's answer is needed and absent.
func Unscored(failure *systemone.Failure) decision.Reason {
	return decision.Reason{Code: failure.Code, Message: failure.Message}
}

// Judge is Facts.Judge with one rule for every kind. When an unclear answer was passed
// to the next profile and that one failed, the more cautious reading stands: the
// unclear answer's, or that of having none.
func Judge(facts Facts, basis Basis) Outcome {
	outcome := facts.Judge(basis)
	answered := basis
	answered.Trails = slices.Clone(basis.Trails)
	differs := false
	for i, trail := range answered.Trails {
		for last, step := range slices.Backward(trail.Steps) {
			if step.Failure == nil {
				differs = differs || last < len(trail.Steps)-1
				answered.Trails[i].Steps = trail.Steps[:last+1]
				break
			}
		}
	}
	if !differs {
		return outcome
	}
	if earlier := facts.Judge(answered); basis.Pack.Rank(earlier.Verdict) > basis.Pack.Rank(outcome.Verdict) {
		return earlier
	}
	return outcome
}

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
