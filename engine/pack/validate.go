package pack

import (
	"fmt"
	"maps"
	"slices"

	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/pack/match"
	"usher/engine/room"
	"usher/engine/systemone"
)

func (p *Pack) validate() error {
	if err := room.CheckID("name", p.Name); err != nil {
		return err
	}
	if p.Version < 1 {
		return fault.Field("version", "Use a whole number from 1.")
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(p.Verdicts))); len(distinct) < max(2, len(p.Verdicts)) {
		return fault.Field("verdicts", "List two or more different verdicts, the most permissive first.")
	}
	if len(p.Questions) > 0 {
		if err := p.withCallersOptions().Validate(); err != nil {
			return fault.Under("questions", err)
		}
	}
	p.defaults = Thresholds{}
	if err := each("thresholds", p.Thresholds, p.addThreshold); err != nil {
		return err
	}
	if err := each("rules", p.Rules, p.validateRule); err != nil {
		return err
	}
	if err := each("eases", p.Eases, p.validateEase); err != nil {
		return err
	}
	if err := p.validateCheck(); err != nil {
		return err
	}
	return each("cases", p.Cases, p.validateCase)
}

func (p *Pack) validateCase(c Case) error {
	switch {
	case c.Name == "":
		return fault.Field("name", "Say in a few words what the case shows.")
	case c.Request.Kind() != '{':
		return fault.Field("request", "Give the request as an object, as the API takes it.")
	case p.Rank(c.Verdict) < 0:
		return fault.Field("verdict", "Give the verdict to expect: one of %v.", p.Verdicts)
	}
	return nil
}

func each[T any](field string, items []T, validate func(T) error) error {
	for i, item := range items {
		if err := validate(item); err != nil {
			return fault.Under(fmt.Sprintf("%s.%d", field, i), err)
		}
	}
	return nil
}

func (p *Pack) addThreshold(threshold Threshold) error {
	if _, taken := p.defaults[threshold.Name]; taken {
		return fault.Field("name", "Another threshold is called %q.", threshold.Name)
	}
	if threshold.Default == nil {
		return fault.Field("default", "The threshold %q is empty. Give a number from 0 to 1.", threshold.Name)
	}
	if err := match.CheckProbability("default", threshold.Default); err != nil {
		return err
	}
	p.defaults[threshold.Name] = *threshold.Default
	return room.CheckID("name", threshold.Name)
}

func (p *Pack) validateRule(rule Rule) error {
	if len(rule.When) == 0 {
		return fault.Field("when", "Give the conditions for at least one verdict.")
	}
	for _, verdict := range slices.Sorted(maps.Keys(rule.When)) {
		field := "when." + string(verdict)
		if p.Rank(verdict) < 1 {
			return fault.Field(field, "A rule raises the verdict. Use one of %v.", p.Verdicts[1:])
		}
		if err := p.validateConditions(field, rule.When[verdict], p.Direct()); err != nil {
			return err
		}
	}
	return validateReason(decision.Reason{Code: rule.Code, Message: rule.Message})
}

func (p *Pack) validateEase(ease Ease) error {
	for from, to := range ease.Lowers {
		if p.Rank(to) < 0 || p.Rank(to) >= p.Rank(from) {
			return fault.Field("lowers."+string(from), "Lower a verdict to one before it in %v.", p.Verdicts)
		}
	}
	if err := p.validateConditions("when", ease.When, p.Direct()); err != nil {
		return err
	}
	return validateReason(decision.Reason{Code: ease.Code, Message: ease.Message})
}

func validateReason(reason decision.Reason) error {
	if reason.Message == "" {
		return fault.Field("message", "Say in a sentence why this applies.")
	}
	return room.CheckID("code", reason.Code)
}

func (p *Pack) validateConditions(field string, conditions []Condition, questions systemone.Questions) error {
	if len(conditions) == 0 {
		return fault.Field(field, "Give at least one condition.")
	}
	return each(field, conditions, func(c Condition) error {
		if _, ok := p.defaults[c.Threshold]; c.Threshold != "" && !ok {
			return fault.Field("threshold", "There is no threshold %q. Add it under thresholds.", c.Threshold)
		}
		_, exists := p.Questions.Get(c.Question)
		if _, usable := questions.Get(c.Question); exists && !usable {
			return fault.Field("question", "%q has no answer here. A list's question serves that list's statuses, and nothing else does.", c.Question)
		}
		return c.Bind(p.defaults).Validate(questions)
	})
}
