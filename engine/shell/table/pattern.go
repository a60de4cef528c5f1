package table

import (
	"slices"
	"strings"

	"usher/engine/shell/mark"
	"usher/engine/shell/words"
)

// step matches one operand.
type step struct {
	choices  string // space-separated globs
	skipping bool   // any operands may come before it
}

// condition must hold of the command as a whole.
type condition struct {
	negated bool
	holds   func(a *Args, used int) bool
}

func (l *Line) addTerm(term string) {
	term, negated := strings.CutPrefix(term, "!")
	term = strings.ReplaceAll(term, "@computed", "@found|*"+mark.Unknown+"*|*"+mark.File+"*")
	choices := strings.Split(strings.ReplaceAll(term, "@found", "*"+mark.Found+"*"), "|")
	list := strings.Join(choices, " ")
	var holds func(a *Args, used int) bool
	switch {
	case term == "--":
		holds = func(a *Args, _ int) bool { return a.afterDash }
	case term == "$":
		holds = func(a *Args, used int) bool { return used == len(a.Operands) }
	case term[0] == '-' && len(term) > 1:
		holds = flagCondition(choices)
	case negated:
		holds = func(a *Args, _ int) bool {
			return slices.ContainsFunc(a.Operands, func(operand string) bool { return fits(operand, list) })
		}
	default:
		if last := len(l.steps) - 1; last >= 0 && l.steps[last].choices == "..." {
			l.steps[last] = step{list, true}
		} else {
			l.steps = append(l.steps, step{choices: list})
		}
		return
	}
	l.conditions = append(l.conditions, condition{negated, holds})
}

// flagCondition tests for one of the choices, each a flag or flag=glob.
func flagCondition(choices []string) func(*Args, int) bool {
	return func(a *Args, _ int) bool {
		return slices.ContainsFunc(choices, func(choice string) bool {
			name, value, valued := strings.Cut(choice, "=")
			if !valued {
				return a.Has(name)
			}
			return slices.ContainsFunc(a.Values(name), func(given string) bool { return fits(given, value) })
		})
	}
}

func fits(operand, choices string) bool {
	return words.Any(strings.ToLower(operand), choices, words.Like)
}

func (l *Line) match(a *Args) (used int, ok bool) {
	if used, ok = l.matchOperands(a); !ok {
		return 0, false
	}
	for _, c := range l.conditions {
		if c.holds(a, used) == c.negated {
			return 0, false
		}
	}
	return used, true
}

// matchOperands follows every reading of the operands at once, a bit for each step reached, which
// keeps it linear. A loose operand is read both as itself and as the value of its flag.
func (l *Line) matchOperands(a *Args) (used int, ok bool) {
	reached, done := uint(1), uint(1)<<len(l.steps)
	for ; reached&done == 0; used++ {
		if reached == 0 || used == len(a.Operands) || l.exact && a.IsLoose(used) {
			return 0, false
		}
		var next uint
		for i, s := range l.steps {
			if reached&(1<<i) == 0 {
				continue
			}
			if s.skipping || a.IsLoose(used) {
				next |= 1 << i
			}
			if fits(a.Operands[used], s.choices) {
				next |= 2 << i
			}
		}
		reached = next
	}
	return used, true
}
