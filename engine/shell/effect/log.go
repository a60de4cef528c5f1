// Package effect collects what a call would do and judges what it does to files.
package effect

import (
	"slices"

	"usher/engine/shell/paths"
	"usher/engine/shell/rule"
)

// Fact is a set of things that a call does.
type Fact uint16

// The facts.
const (
	Reads Fact = 1 << iota
	Writes
	Deletes
	Changes  // changes something other than a file
	Executes // runs code that the analysis cannot see
	Network
	Sends
	Secrets
	Outside
	Privileged
	Remote
)

var factNames = [...]string{
	"reads_files", "writes_files", "deletes", "changes_state", "runs_unseen_code", "uses_network", "sends_data",
	"touches_secrets", "changes_outside_project", "raises_privileges", "runs_elsewhere",
}

// Names lists the facts in the set.
func (f Fact) Names() []string {
	var names []string
	for i, name := range factNames {
		if f&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// Log is the running account of one call.
type Log struct {
	Places   paths.Map
	Facts    Fact
	Findings []rule.Rule
}

// Note records facts.
func (l *Log) Note(facts Fact) { l.Facts |= facts }

// Flag records that the rule with this ID applies.
func (l *Log) Flag(id string) {
	found, ok := rule.Lookup(id)
	if !ok {
		panic("no rule " + id)
	}
	if !slices.Contains(l.Findings, found) {
		l.Findings = append(l.Findings, found)
	}
	switch found.Harm {
	case rule.Loss:
		l.Note(Deletes)
	case rule.Change:
		l.Note(Changes)
	case rule.Exposure:
		l.Note(Secrets)
	case rule.Opaque:
		l.Note(Executes)
	}
}
