package systemone

import "math"

// Reported is an answer as an endpoint sent it, not yet checked.
type Reported struct {
	Type          Type         `json:"type"`
	Noul          *float64     `json:"noul,omitzero"`
	Choice        *string      `json:"choice,omitzero"`
	Score         *float64     `json:"score,omitzero"`
	Probabilities Distribution `json:"probabilities,omitzero"`
	Confidence    *float64     `json:"confidence,omitzero"`
}

// Accept checks a reported answer against its question. Rounded probabilities pass; anything
// missing, mistyped or out of range is a failure.
func (q Question) Accept(reported Reported) (Answer, *Failure) {
	answer, problem := q.accept(reported)
	if problem != "" {
		return Answer{}, q.BadAnswer(problem)
	}
	return answer, nil
}

// BadAnswer is the failure of an answer with the given problem, such as "is not a number".
func (q Question) BadAnswer(problem string) *Failure {
	return q.Fail(BadAnswer, "The model's answer to", " "+problem+". Check that the model is a decision model and its server is up to date.")
}

// Fail returns a Failure whose message has the question's name between two texts.
func (q Question) Fail(code, before, after string) *Failure {
	return &Failure{Code: code, Message: before + " " + q.Quoted() + after, NamesQuestion: true}
}

// Quoted names the question in a message. A name that could be free text is left out.
func (q Question) Quoted() string {
	if !PortableName(q.Name) {
		return "one question"
	}
	return `"` + q.Name + `"`
}

func (q Question) accept(reported Reported) (answer Answer, problem string) {
	switch {
	case reported.Type != q.Type:
		return answer, "is not a " + string(q.Type)
	case q.Type == Choice || q.Type == Score:
		answer, problem = q.acceptDistribution(reported)
	case reported.Noul == nil:
		return answer, "has no probability"
	case !isProbability(*reported.Noul):
		return answer, "is not between 0 and 1"
	default:
		answer = NoulAnswer(q.Name, *reported.Noul)
	}
	answer.Confidence = reported.Confidence
	return answer, problem
}

func (q Question) acceptDistribution(reported Reported) (answer Answer, problem string) {
	answer = Answer{Question: q.Name, Type: q.Type, Probabilities: make(Distribution, len(q.Options))}
	var sum, expected float64
	for i, option := range q.Options {
		p, found := reported.Probabilities.Of(option.Name)
		if !found {
			return answer, "lacks the probability of an option"
		}
		if !isProbability(p) {
			return answer, "has a probability that is not between 0 and 1"
		}
		answer.Probabilities[i] = Probability{option.Name, p}
		sum, expected = sum+p, expected+float64(i)*p
	}
	// Two decimals lose up to 0.005 an option. The cap keeps all zeros from passing as rounding.
	if math.Abs(sum-1) > min(0.005*float64(len(q.Options))+0.011, 0.1) {
		return answer, "has probabilities that do not add up to 1"
	}
	top := answer.Probabilities.likeliest()
	answer.Choice = top.Option

	switch {
	case q.Type == Score:
		answer.Legend, answer.Score = q.Levels(), tidy(expected)
		if reported.Score != nil {
			answer.Score = *reported.Score
		}
		if highest := float64(len(q.Options) - 1); !(answer.Score >= 0 && answer.Score <= highest*1.05) {
			return answer, "has a score outside its levels"
		}
	case reported.Choice != nil:
		p, found := answer.Probabilities.Of(*reported.Choice)
		if !found {
			return answer, "is not one of the options"
		}
		if p == top.P { // The endpoint saw the tie before rounding.
			answer.Choice = *reported.Choice
		}
	}
	return answer, ""
}

func isProbability(p float64) bool { return p >= 0 && p <= 1 }
