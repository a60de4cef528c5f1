// Package shell works out what a tool call would do, without running it.
//
// A call goes through these layers: its tool and arguments are recognised here; script walks shell
// source; table and program know what each program does with its arguments; query, web and inline
// read SQL, requests and interpreter code; and effect judges the outcome against paths and rule.
package shell

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/shell/effect"
	"usher/engine/shell/paths"
	"usher/engine/shell/rule"
)

// Severity orders outcomes: Pass < Ask < Deny.
type Severity = rule.Severity

// The severities.
const (
	Pass = rule.Pass
	Ask  = rule.Ask
	Deny = rule.Deny
)

// Rule is a reason to stop a call. Its text is fixed and never quotes the input.
type Rule = rule.Rule

// Lookup finds a rule by its ID.
func Lookup(id string) (Rule, bool) { return rule.Lookup(id) }

// Call is one tool call that an agent proposes.
type Call struct {
	Tool      string
	Input     jsontext.Value
	Cwd       string   // empty means an ordinary project directory
	Protected []string // further absolute paths that are Usher's own
}

// Report is what the analysis found.
type Report struct {
	Findings []Rule   // strictest first, no repeats
	ReadOnly bool     // provably changes nothing
	Network  bool     // may use the network
	Known    bool     // the tool is of a kind that the analysis understands
	Class    string   // read, write, delete, network, execute or other
	Effects  []string // facts from a fixed vocabulary
}

// Analyse judges a call. It touches neither files nor the environment, and is safe for concurrent use.
func Analyse(call Call) (report Report) {
	defer func() {
		// A fault here or in the parser must not become permission.
		if recover() != nil {
			var log effect.Log
			log.Flag("shell.unparseable")
			log.Note(effect.Network)
			report = summarise(&log, false)
		}
	}()
	return analyse(call)
}

func analyse(call Call) Report {
	log := &effect.Log{Places: paths.NewMap(call.Cwd, call.Protected)}
	return summarise(log, judgeTool(log, call))
}

func summarise(log *effect.Log, known bool) Report {
	slices.SortStableFunc(log.Findings, func(a, b Rule) int { return cmp.Compare(b.Severity, a.Severity) })
	has := func(facts effect.Fact) bool { return log.Facts&facts != 0 }
	report := Report{
		Findings: log.Findings,
		ReadOnly: known && !has(effect.Writes|effect.Deletes|effect.Changes|effect.Executes|effect.Sends),
		Network:  !known || has(effect.Network|effect.Executes),
		Known:    known,
		Effects:  log.Facts.Names(),
	}
	switch {
	case has(effect.Deletes):
		report.Class = "delete"
	case has(effect.Network):
		report.Class = "network"
	case has(effect.Executes):
		report.Class = "execute"
	case has(effect.Writes | effect.Changes):
		report.Class = "write"
	case known:
		report.Class = "read"
	default:
		report.Class = "other"
	}
	return report
}
