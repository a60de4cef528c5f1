package toolpolicy

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/decision"
)

// Call is a tool call as the rules see it.
type Call struct {
	Tool  string
	Input jsontext.Value
	Cwd   string
}

// Ruling is what the rules say of a call. It is zero if none matches.
type Ruling struct {
	// Rule counts from 1.
	Rule    int              `json:"rule"`
	Verdict decision.Verdict `json:"verdict"`
	Note    string           `json:"note,omitzero"`
}

// Decide returns the first rule that covers the whole call. Doubt counts against the call: a
// rule that asks or denies also applies when it matches only a part or another spelling of it.
func (p *Policy) Decide(call Call) Ruling {
	var asked Ruling
	reader := reader{Call: call}
	for i, rule := range p.Rules {
		if !matchesFolded(rule.Tool, call.Tool) {
			continue
		}
		ruling, covered := Ruling{Rule: i + 1, Verdict: rule.Verdict, Note: rule.Note}, reader.covered(rule)
		switch {
		case rule.Verdict == decision.Allow && !covered:
		case rule.Verdict == decision.Allow && asked.Rule > 0:
			return asked
		case covered:
			return ruling
		case !reader.touched(rule):
		case rule.Verdict == decision.Deny:
			return ruling
		case asked.Rule == 0:
			// A later rule may still deny another part of the call.
			asked = ruling
		}
	}
	return asked
}

// reader reads each argument of a call once, however many rules look at it.
type reader struct {
	Call
	arguments map[string][]*argument
}

type argument struct {
	text      string
	isCommand bool
	// spellings is nil until a rule needs it.
	spellings *spellings
}

func (r *reader) covered(rule Rule) bool {
	for path, pattern := range rule.Arguments {
		found := r.at(path)
		if len(found) == 0 || slices.ContainsFunc(found, func(a *argument) bool { return !covers(pattern, a.text) }) {
			return false
		}
	}
	return true
}

func (r *reader) touched(rule Rule) bool {
	for path, pattern := range rule.Arguments {
		touches := func(a *argument) bool {
			if a.spellings == nil {
				a.spellings = spell(a, r.Cwd)
			}
			return a.spellings.match(pattern)
		}
		if !slices.ContainsFunc(r.at(path), touches) {
			return false
		}
	}
	return true
}

func (r *reader) at(path string) []*argument {
	if r.arguments == nil {
		r.arguments = map[string][]*argument{}
	}
	if _, ok := r.arguments[path]; !ok {
		r.arguments[path] = collect(nil, gjson.ParseBytes(r.Input), "", strings.Split(path, "."))
	}
	return r.arguments[path]
}

// collect appends every plain value at or beneath path. A list stands for each of its items.
func collect(found []*argument, value gjson.Result, name string, path []string) []*argument {
	isCommand := slices.Contains([]string{"command", "commands", "cmd", "script", "argv"}, strings.ToLower(name))
	switch {
	case value.Type != gjson.JSON && len(path) > 0:
		return found
	case value.Type != gjson.JSON:
		return append(found, &argument{text: value.String(), isCommand: isCommand})
	case value.IsArray() && isCommand && len(path) == 0 && !strings.HasSuffix(name, "s"):
		return append(found, &argument{text: joinWords(value.Array()), isCommand: true})
	}
	isList := value.IsArray()
	value.ForEach(func(key, member gjson.Result) bool {
		switch {
		case isList && len(path) > 0 && path[0] == strconv.Itoa(int(key.Num)):
			found = collect(found, member, name, path[1:])
		case isList:
			found = collect(found, member, name, path)
		case len(path) == 0 || path[0] == "*" || strings.EqualFold(path[0], key.Str):
			found = collect(found, member, key.Str, path[min(1, len(path)):])
		}
		return true
	})
	return found
}

// joinWords writes a command that came as a list the way a shell would take it.
func joinWords(list []gjson.Result) string {
	words := make([]string, len(list))
	for i, item := range list {
		if words[i] = item.String(); strings.ContainsAny(words[i], " \t'\"\\#"+joiners) {
			words[i] = "'" + strings.ReplaceAll(words[i], "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
