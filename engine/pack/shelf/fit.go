package shelf

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"usher/engine/check"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/gate"
	"usher/engine/gate/resultcheck"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/pack/match"
)

// fits refuses a pack that would take away a fixed protection of the kind that it drives, or
// something that the kind's code relies on. driven is nil for a check of its own.
func fits(p *pack.Pack, driven *kind.Kind) error {
	if driven == nil || slices.Contains(check.Names(), driven.Name) {
		return check.Fits(p)
	}
	e := edit{from: driven.Pack, to: p, kind: driven.Name}
	if !slices.Equal(p.Verdicts, e.from.Verdicts) {
		return fault.Field("verdicts", "Hosts act on the verdicts of %s, so they must stay %v.", e.kind, e.from.Verdicts)
	}
	if field := checkOnlyField(p); field != "" {
		return fault.Field(field, "Only a check can use this, and %s would ignore it. Remove it.", e.kind)
	}
	switch driven.Name {
	case gate.Name:
		return cmp.Or(e.keepsFirmRules(), e.easesNeedUserRequest())
	case gate.ApproveToolName:
		return cmp.Or(e.keepsNames(), e.onlyAsks(), e.easesNeedUserRequest())
	case resultcheck.Name:
		return cmp.Or(e.keepsNames(), e.keepsARule())
	}
	return cmp.Or(e.keepsNames(), e.addsNothingUnread(), e.keepsARule())
}

func checkOnlyField(p *pack.Pack) string {
	for _, q := range p.Questions {
		if use := p.Uses[q.Name]; len(use.Scope) > 0 || use.OptionsFrom != "" || use.Decisive {
			return "questions." + q.Name
		}
	}
	switch {
	case p.Review:
		return "review"
	case len(p.Input) > 0:
		return "input"
	case len(p.Lists) > 0:
		return "lists"
	case len(p.Report) > 0:
		return "report"
	}
	return ""
}

// edit is a built-in pack and what has been made of it.
type edit struct {
	from, to *pack.Pack
	kind     string
}

// keepsFirmRules holds each firm rule to its conditions, its questions' wording and its thresholds. Its message may change.
func (e edit) keepsFirmRules() error {
	for _, fixed := range e.from.Rules {
		if !fixed.Firm {
			continue
		}
		i := slices.IndexFunc(e.to.Rules, func(r pack.Rule) bool { return r.Code == fixed.Code })
		switch {
		case i < 0:
			return e.fixed("rules", "The rule %s is missing.", fixed.Code)
		case !e.to.Rules[i].Firm:
			return e.fixed(fmt.Sprintf("rules.%d.firm", i), "The rule %s must stay firm, so that nothing lowers it.", fixed.Code)
		case !reflect.DeepEqual(e.to.Rules[i].When, fixed.When):
			return e.fixed(fmt.Sprintf("rules.%d.when", i), "The conditions of %s cannot change.", fixed.Code)
		}
		for _, verdict := range e.from.Verdicts {
			for _, condition := range fixed.When[verdict] {
				if err := e.keepsGrounds(condition); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// keepsGrounds is for a condition that fires at or above its threshold, as every firm one does.
func (e edit) keepsGrounds(c pack.Condition) error {
	before, _ := e.from.Questions.Get(c.Question)
	if after, _ := e.to.Questions.Get(c.Question); !reflect.DeepEqual(before, after) {
		return e.fixed("questions."+c.Question, "This question cannot be reworded.")
	}
	if most := e.from.Defaults()[c.Threshold]; e.to.Defaults()[c.Threshold] > most {
		i := slices.IndexFunc(e.to.Thresholds, func(t pack.Threshold) bool { return t.Name == c.Threshold })
		return e.fixed(fmt.Sprintf("thresholds.%d.default", i), "A pack can lower %s, but not raise it above %v.", c.Threshold, most)
	}
	return nil
}

func (e edit) fixed(field, format string, args ...any) error {
	return fault.Field(field, "%s It is part of the fixed protections of %s: restore it as the built-in pack has it, and add your own beside it.",
		fmt.Sprintf(format, args...), e.kind)
}

func (e edit) easesNeedUserRequest() error {
	if i := slices.IndexFunc(e.to.Eases, func(ease pack.Ease) bool { return ease.Needs != "userRequest" }); i >= 0 {
		return fault.Field(fmt.Sprintf("eases.%d.needs", i), "Write `needs: userRequest`. Without it, text in a call's own arguments could lower its verdict.")
	}
	return nil
}

// keepsNames leaves in place all that code reads by name or by position.
func (e edit) keepsNames() error {
	for _, before := range e.from.Questions {
		after, ok := e.to.Questions.Get(before.Name)
		field := "questions." + before.Name
		switch {
		case !ok:
			return fault.Field("questions", "%s reads the answer to %s. Put that question back; its wording is yours to change.", e.kind, before.Name)
		case after.Type != before.Type:
			return fault.Field(field+".type", "%s reads this answer as a %s. Keep that type.", e.kind, before.Type)
		case !slices.Equal(match.Options(after), match.Options(before)):
			return fault.Field(field+".criteria", "%s needs the options %v, in that order. Their descriptions are yours to change.", e.kind, match.Options(before))
		}
	}
	for _, threshold := range e.from.Thresholds {
		if _, ok := e.to.Defaults()[threshold.Name]; !ok {
			return fault.Field("thresholds", "%s needs the threshold %s. Put it back.", e.kind, threshold.Name)
		}
	}
	return nil
}

func (e edit) keepsARule() error {
	if len(e.from.Rules) > 0 && len(e.to.Rules) == 0 {
		return fault.Field("rules", "With no rule, %s would pass everything. Keep one, or turn the kind off in the room.", e.kind)
	}
	return nil
}

func (e edit) onlyAsks() error {
	if i := slices.IndexFunc(e.to.Rules, func(r pack.Rule) bool { return len(r.When[decision.Deny]) > 0 }); i >= 0 {
		return fault.Field(fmt.Sprintf("rules.%d.when.deny", i), "In %s the model can only add an ask. Deny with the room's tool policy instead.", e.kind)
	}
	return e.keepsARule()
}

// addsNothingUnread refuses what a kind with fixed questions, as those about messages are, would silently ignore.
func (e edit) addsNothingUnread() error {
	for _, q := range e.to.Questions {
		if _, ok := e.from.Questions.Get(q.Name); !ok {
			return fault.Field("questions."+q.Name, "%s would never ask this question. Put it in a check of its own.", e.kind)
		}
	}
	if len(e.from.Rules) == 0 && len(e.to.Rules) > 0 {
		return fault.Field("rules", "%s applies no rules. Remove them.", e.kind)
	}
	return nil
}
