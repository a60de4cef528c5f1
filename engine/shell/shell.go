// Package shell works out what a tool call would do, without running it.
package shell

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
	"mvdan.cc/sh/v3/syntax"
)

// Severity orders outcomes: Pass < Ask < Deny.
type Severity uint8

// The severities.
const (
	Pass Severity = iota
	Ask
	Deny
)

func (s Severity) String() string { return [...]string{"allow", "ask", "deny"}[s] }

// Call is one tool call that an agent proposes.
type Call struct {
	Tool      string
	Input     jsontext.Value
	Cwd       string
	Protected []string // further absolute paths that are Usher's own
}

// Rule is a reason to stop a call. Its text is fixed and never quotes the input.
type Rule struct {
	ID            string
	Severity      Severity
	Reason, Safer string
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

// Rules lists every rule.
func Rules() []Rule {
	return []Rule{
		{"fs.wipe", Deny, "Deletes a home or system directory.", "Name the files to delete."},
		{"git.force_push", Deny, "Overwrites history on the remote.", "Use --force-with-lease."},
		{"db.drop_database", Deny, "Drops a whole database.", "Back it up and drop it yourself."},
		{"git.reset_hard", Ask, "Discards uncommitted changes.", "Run git stash first."},
		{"shell.unparseable", Ask, "The command cannot be parsed.", "Mend its quoting."},
	}
}

// Lookup finds a rule by its ID.
func Lookup(id string) (Rule, bool) {
	for _, r := range Rules() {
		if r.ID == id {
			return r, true
		}
	}
	return Rule{}, false
}

// Analyse judges a call. It touches neither files nor the environment.
func Analyse(call Call) Report {
	command := gjson.GetBytes(call.Input, "command")
	if !command.Exists() {
		read := slices.Contains([]string{"read", "glob", "grep"}, strings.ToLower(call.Tool))
		if read {
			return Report{Known: true, ReadOnly: true, Class: "read"}
		}
		return Report{Class: "other"}
	}
	hit := map[string]bool{"db.drop_database": strings.Contains(strings.ToLower(command.Str), "drop database")}
	file, err := syntax.NewParser().Parse(strings.NewReader(command.Str), "")
	hit["shell.unparseable"] = err != nil
	if err == nil {
		syntax.Walk(file, func(n syntax.Node) bool {
			if c, ok := n.(*syntax.CallExpr); ok {
				var words []string
				for _, w := range c.Args {
					words = append(words, w.Lit())
				}
				has := func(w string) bool { return slices.Contains(words, w) }
				hit["fs.wipe"] = hit["fs.wipe"] || has("rm") && (has("/") || has("~"))
				hit["git.force_push"] = hit["git.force_push"] || has("push") && (has("--force") || has("-f"))
				hit["git.reset_hard"] = hit["git.reset_hard"] || has("reset") && has("--hard")
			}
			return true
		})
	}
	return Report{Known: true, Class: "execute", Findings: slices.DeleteFunc(Rules(), func(r Rule) bool { return !hit[r.ID] })}
}
