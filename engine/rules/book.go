package rules

import (
	"slices"
	"strings"
	"sync/atomic"
)

// live is a rule with what this replica knows of its cooldown. The store has the last word on that.
type live struct {
	*Rule
	restsUntil atomic.Int64
}

// book is one version of a room's rules.
type book struct {
	byName map[string]*live
	// byTrigger holds the enabled rules, so that an event's cost does not depend on those that it does not trigger.
	byTrigger map[Name][]*live
}

func newBook(byName map[string]*live) *book {
	b := &book{byName: byName, byTrigger: map[Name][]*live{}}
	for _, rule := range byName {
		if rule.On() {
			b.byTrigger[rule.Trigger.Name] = append(b.byTrigger[rule.Trigger.Name], rule)
		}
	}
	return b
}

// triggered lists the rules that an event triggers, by name. A nil book has none.
func (b *book) triggered(name Name) (rules []*live) {
	if b == nil {
		return nil
	}
	for _, trigger := range name.triggers() {
		rules = append(rules, b.byTrigger[trigger]...)
	}
	slices.SortFunc(rules, func(a, b *live) int { return strings.Compare(a.Name, b.Name) })
	return rules
}
