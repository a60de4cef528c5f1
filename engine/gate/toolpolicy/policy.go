// Package toolpolicy holds a room's own rules about tool calls, and what it declares of its tools.
package toolpolicy

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"usher/engine/decision"
	"usher/engine/fault"
)

// Limits on a policy.
const (
	MaxRules      = 200
	maxArguments  = 8
	maxDeclared   = 1000
	maxTextLength = 500
)

// Policy is a room's tool policy. In a pattern, * stands for any run of characters.
type Policy struct {
	// Rules are tried in order.
	Rules []Rule `json:"rules"`
	// ReadOnly, Internal and External are patterns of tool names.
	ReadOnly []string `json:"readOnly"`
	Internal []string `json:"internal"`
	External []string `json:"external"`
}

// Rule gives a verdict for the calls that it matches.
type Rule struct {
	Tool string `json:"tool"`
	// Arguments has a pattern for each dotted path into the call's input. All must match.
	Arguments map[string]string `json:"arguments,omitempty"`
	Verdict   decision.Verdict  `json:"verdict"`
	// Note is added to the reason, to tell the agent why and what to do instead.
	Note string `json:"note,omitzero"`
}

// Class is something that a room can declare of a tool. Its value is the list's JSON name.
type Class string

// The classes.
const (
	// ReadOnly tools change nothing and reach nobody outside.
	ReadOnly Class = "readOnly"
	// Internal tools have no effect outside, and their results are trusted.
	Internal Class = "internal"
	// External tools reach outside, whatever else is declared or worked out.
	External Class = "external"
)

// Classes lists every class.
func Classes() []Class { return []Class{ReadOnly, Internal, External} }

// List returns the patterns of a class, or nil if there is no such class.
func (p *Policy) List(class Class) *[]string {
	switch class {
	case ReadOnly:
		return &p.ReadOnly
	case Internal:
		return &p.Internal
	case External:
		return &p.External
	}
	return nil
}

// Declares reports whether a tool is in a class. External overrides the other two.
func (p *Policy) Declares(class Class, tool string) bool {
	if class != External && p.Declares(External, tool) {
		return false
	}
	return slices.ContainsFunc(*p.List(class), func(pattern string) bool { return matchesFolded(pattern, tool) })
}

// Classify declares one tool, by its exact name.
func (p *Policy) Classify(tool string, class Class) error {
	list := p.List(class)
	switch {
	case list == nil:
		return fault.Field("class", "%q is not a class of tool. Use readOnly, internal or external.", class)
	case strings.Contains(tool, "*"):
		// The name comes from an agent, and would declare every tool that it matches.
		return fault.Field("tool", "This name holds a *, which would match other tools. Declare it on the Tool policy page if you mean that.")
	}
	*list = append(*list, tool)
	return checkToolPattern("tool", tool)
}

// Normalise validates the policy and puts it in its stored form.
func (p *Policy) Normalise() error {
	if len(p.Rules) > MaxRules {
		return fault.Field("rules", "A policy has at most %d rules.", MaxRules)
	}
	if err := fault.Items("rules", p.Rules, (*Rule).Normalise); err != nil {
		return err
	}
	for _, class := range Classes() {
		if err := normaliseList(p.List(class)); err != nil {
			return fault.Under(string(class), err)
		}
	}
	return nil
}

func normaliseList(list *[]string) error {
	if len(*list) > maxDeclared {
		return fault.Field("", "List at most %d tools. A * stands for many.", maxDeclared)
	}
	var kept []string
	for _, pattern := range *list {
		if pattern = strings.TrimSpace(pattern); pattern == "" || slices.Contains(kept, pattern) {
			continue
		}
		if err := checkToolPattern("", pattern); err != nil {
			return err
		}
		kept = append(kept, pattern)
	}
	*list = kept
	return nil
}

// Normalise validates the rule and puts it in its stored form.
func (r *Rule) Normalise() error {
	r.Tool, r.Note = strings.TrimSpace(r.Tool), strings.TrimSpace(r.Note)
	if r.Verdict != decision.Allow && r.Verdict != decision.Ask && r.Verdict != decision.Deny {
		return fault.Field("verdict", "%q is not a verdict. Use allow, ask or deny.", r.Verdict)
	}
	if len(r.Arguments) > maxArguments {
		return fault.Field("arguments", "A rule looks at no more than %d arguments.", maxArguments)
	}
	for _, path := range slices.Sorted(maps.Keys(r.Arguments)) {
		if path != strings.TrimSpace(path) || slices.Contains(strings.Split(path, "."), "") {
			return fault.Field("arguments", "Name each argument, as in command or options.path, or use * for any.")
		}
		if r.Arguments[path] = strings.TrimSpace(r.Arguments[path]); r.Arguments[path] == "" {
			return fault.Field("arguments", "Give a pattern for %s, such as git status*.", path)
		}
		if err := cmp.Or(fault.CheckLine("arguments", path, maxTextLength), fault.CheckLine("arguments", r.Arguments[path], maxTextLength)); err != nil {
			return err
		}
	}
	return cmp.Or(checkToolPattern("tool", r.Tool), fault.CheckLine("note", r.Note, maxTextLength))
}

// checkToolPattern refuses other pattern languages, in which a deny would silently match nothing.
func checkToolPattern(field, pattern string) error {
	if pattern == "" || strings.ContainsAny(pattern, "?[]{}()|^$,") {
		return fault.Field(field, "Give one tool's name, such as Bash, or a pattern such as mcp__github__*. The only wildcard is *.")
	}
	return fault.CheckLine(field, pattern, maxTextLength)
}
