package pack

import (
	"cmp"
	"slices"
	"strconv"

	"usher/engine/decision"
	"usher/engine/pack/match"
	"usher/engine/systemone"
)

// Judgement is what a pack's rules make of one set of answers.
type Judgement struct {
	Verdict decision.Verdict
	// Reasons has the rules that fired, the most cautious first, and then the eases that lowered one.
	Reasons []decision.Reason
	// Deciding is the question behind the verdict. When no rule fires it is the one that came closest.
	Deciding string
	// Fired has the rules that fired, the most cautious first.
	Fired []Fired
}

// Fired is a rule's own verdict, with the question of its first condition.
type Fired struct {
	Reason   decision.Reason
	Verdict  decision.Verdict
	Question string
}

type firing struct {
	reason   decision.Reason
	rank     int
	question string
	weight   float64
}

// Rank places a verdict among the pack's, from 0 for the most permissive. An unknown one is -1.
func (p *Pack) Rank(verdict decision.Verdict) int { return slices.Index(p.Verdicts, verdict) }

// Judge applies the rules to a complete set of answers. facts are those that eases may need.
func (p *Pack) Judge(answers systemone.Answers, thresholds Thresholds, facts ...string) Judgement {
	eases := slices.DeleteFunc(slices.Clone(p.Eases), func(ease Ease) bool {
		return ease.Needs != "" && !slices.Contains(facts, ease.Needs) || !Pass(ease.When, answers, thresholds)
	})
	var fired []firing
	var eased []decision.Reason
	closest := firing{weight: -1}
	for _, rule := range p.Rules {
		f := p.try(rule, answers, thresholds)
		if f.rank == 0 {
			if f.weight > closest.weight {
				closest = f
			}
			continue
		}
		if reason, rank, ok := p.furthest(eases, f.rank); ok && !rule.Firm {
			if f.rank = rank; !slices.Contains(eased, reason) {
				eased = append(eased, reason)
			}
		}
		fired = append(fired, f)
	}
	if len(fired) == 0 {
		return Judgement{Verdict: p.Verdicts[0], Deciding: closest.question}
	}
	slices.SortStableFunc(fired, func(a, b firing) int { return cmp.Or(b.rank-a.rank, cmp.Compare(b.weight, a.weight)) })
	judgement := Judgement{Verdict: p.Verdicts[fired[0].rank], Deciding: fired[0].question}
	for _, f := range fired {
		judgement.Reasons = append(judgement.Reasons, f.reason)
		judgement.Fired = append(judgement.Fired, Fired{f.reason, p.Verdicts[f.rank], f.question})
	}
	judgement.Reasons = append(judgement.Reasons, eased...)
	return judgement
}

// try finds the most cautious verdict whose conditions pass. Rank 0 means that none does.
func (p *Pack) try(rule Rule, answers systemone.Answers, thresholds Thresholds) firing {
	f := firing{reason: decision.Reason{Code: rule.Code, Message: rule.Message}}
	for rank, verdict := range slices.Backward(p.Verdicts) {
		conditions, ok := rule.When[verdict]
		if !ok {
			continue
		}
		f.question = conditions[0].Question
		f.weight, _ = conditions[0].Risk(answers)
		if Pass(conditions, answers, thresholds) {
			f.rank = rank
			break
		}
	}
	return f
}

func (p *Pack) furthest(eases []Ease, from int) (reason decision.Reason, rank int, ok bool) {
	rank = from
	for _, ease := range eases {
		if to, lowers := ease.Lowers[p.Verdicts[from]]; lowers && p.Rank(to) < rank {
			reason, rank = decision.Reason{Code: ease.Code, Message: ease.Message}, p.Rank(to)
		}
	}
	return reason, rank, rank < from
}

// Pass reports whether all the conditions pass.
func Pass(conditions []Condition, answers systemone.Answers, thresholds Thresholds) bool {
	return !slices.ContainsFunc(conditions, func(c Condition) bool { return !c.Bind(thresholds).Passes(answers) })
}

// Bind puts the threshold's value into the match: as the least probability if the
// match has probabilityFor, and otherwise as the value to compare with.
func (c Condition) Bind(thresholds Thresholds) match.Match {
	switch value := thresholds[c.Threshold]; {
	case c.Threshold == "":
	case !systemone.Absent(c.ProbabilityFor):
		c.MinimumProbability = &value
	default:
		c.Value = strconv.AppendFloat(nil, value, 'f', -1, 64)
	}
	return c.Match
}

// Risk is how strongly the answer leans the way that the condition looks. Only a yes-or-no answer has one.
func (c Condition) Risk(answers systemone.Answers) (risk float64, ok bool) {
	answer, _ := answers.Get(c.Question)
	if ok = answer.Type == systemone.Noul; ok && c.SeeksNo() {
		return 1 - answer.Noul, true
	}
	return answer.Noul, ok
}

// Marks returns the thresholds that a question's answer is held against, lowest first.
func (p *Pack) Marks(question string, thresholds Thresholds) []float64 {
	var marks []float64
	mark := func(conditions []Condition) {
		for _, c := range conditions {
			if value, ok := thresholds[c.Threshold]; ok && c.Question == question {
				marks = append(marks, value)
			}
		}
	}
	for _, rule := range p.Rules {
		for _, conditions := range rule.When {
			mark(conditions)
		}
	}
	for _, ease := range p.Eases {
		mark(ease.When)
	}
	for _, list := range p.Lists {
		for _, status := range list.Statuses {
			mark(status.When)
		}
	}
	for _, entry := range p.Report {
		mark(entry.When)
	}
	slices.Sort(marks)
	return slices.Compact(marks)
}
