package decision

import (
	"slices"

	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

// Score is what the model said about a decision, and what policy makes of that.
type Score struct {
	Trails []Trail `json:"trails,omitempty"`
	// Checked says that a model answered every request.
	Checked bool   `json:"checked,omitzero"`
	Choice  string `json:"choice,omitzero"`
	// Deciding is the answer that the choice turned on.
	Deciding Pointer `json:"deciding,omitzero"`
	// Thresholds and MarginMin are the values in force, wherever they were set.
	Thresholds map[string]float64 `json:"thresholds,omitempty"`
	MarginMin  float64            `json:"marginMin,omitzero"`
	// Would and WouldReasons are enforce's answer, in the modes that do not act on it.
	Would        Verdict  `json:"would,omitzero"`
	WouldReasons []Reason `json:"wouldReasons,omitempty"`
}

// Pointer names one answer: a question in one of a decision's requests.
type Pointer struct {
	Part     string `json:"part,omitzero"`
	Question string `json:"question,omitzero"`
}

// Trail is one request's way down the cascade.
type Trail struct {
	// Part tells a decision's requests apart, where it makes several.
	Part  string          `json:"part,omitzero"`
	Steps []endpoint.Step `json:"steps"`
}

// Last is the step whose answers or failure stand. A trail has at least one.
func (t Trail) Last() endpoint.Step { return t.Steps[len(t.Steps)-1] }

// Source is the step that the deciding answer came from, or failing that the first
// request's last answer. It reports false if no model answered.
func (s *Score) Source() (step endpoint.Step, cascadedFrom string, ok bool) {
	if len(s.Trails) == 0 {
		return step, "", false
	}
	deciding := slices.IndexFunc(s.Trails, func(t Trail) bool { return t.Part == s.Deciding.Part })
	steps := s.Trails[max(deciding, 0)].Steps
	for i, step := range slices.Backward(steps) {
		if step.Failure != nil {
			continue
		}
		if i > 0 {
			cascadedFrom = steps[i-1].Profile
		}
		return step, cascadedFrom, true
	}
	return step, "", false
}

func (s *Score) describe(d *Decision) {
	d.Checked, d.Choice = s.Checked, Text(s.Choice)
	step, cascadedFrom, ok := s.Source()
	if !ok {
		return
	}
	d.Profile, d.Model, d.ModelVersion, d.CascadedFrom = Text(step.Profile), Text(step.Model), Text(step.ModelVersion), Text(cascadedFrom)
	if len(step.Answers) > 0 {
		d.Answers = &step.Answers
	}
	answer, ok := step.Answers.Get(s.Deciding.Question)
	if !ok {
		return
	}
	options := make([]string, len(answer.Probabilities))
	for i, p := range answer.Probabilities {
		options[i] = p.Option
	}
	d.Options, d.Probabilities, d.Margin = &options, &answer.Probabilities, new(answer.Margin())
	if answer.Type == systemone.Noul {
		d.Noul = &answer.Noul
	}
}

func (s *Score) verdictOnly() *Score {
	kept := &Score{Checked: s.Checked, Would: s.Would, WouldReasons: s.WouldReasons}
	for _, trail := range s.Trails {
		steps := slices.Clone(trail.Steps)
		for i := range steps {
			steps[i].Answers = nil
		}
		kept.Trails = append(kept.Trails, Trail{Part: trail.Part, Steps: steps})
	}
	return kept
}
