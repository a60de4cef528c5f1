package inline

import (
	"strings"

	"usher/engine/shell/mark"
	"usher/engine/shell/words"
	"usher/engine/text/secret"
)

// recursive stands in the arguments for JavaScript's {recursive: true}.
const recursive = "--recursive"

// arguments evaluates the list that starts at token i, flattening arrays. Pieces of one argument
// are joined, which is right for concatenation and near enough for path joins.
func (r *reader) arguments(i int) []string {
	const longest = 96
	var args []string
	current, depth, named, inList := "", 0, false, false
	outer := 0 // the depth of the list's own commas; deeper ones belong to an inner call
	if r.is(i, "(") {
		outer = 1
	}
	flush := func() {
		if current != "" && !named {
			args = append(args, current)
		}
		current, named = "", false
	}
	for j := i; j < min(len(r.tokens), i+longest) && r.sh.Spend(len(current)/8+1); j++ {
		switch t := r.tokens[j]; {
		case t.kind == literal, t.kind == backticks:
			current += interpolated(t.text, t.kind == backticks || r.language == "python")
		case t.kind == name && t.text == "recursive":
			args, named = append(args, recursive), true
		case t.kind == name:
			value, width := r.value(j)
			current, j = current+value, j+width
		case t.text == "[", t.text == "]":
			inList = t.text == "["
		case t.text == "(":
			depth++
		case t.text == ")" && depth > outer:
			depth--
		case t.text == ")", t.text == ";", t.text == "\n" && depth == 0 && !inList, t.text == "}" && depth == 0:
			flush()
			return args
		case t.text == "/", t.text == "," && depth > outer:
			current += "/"
		case t.text == ",":
			flush()
		case t.text == "=" || t.text == ":":
			if len(args) == 0 && t.text == "=" {
				current = "" // the first argument counts under any name
			} else {
				named = true
			}
		}
	}
	flush()
	return args
}

// value evaluates the name at token i and says how many further tokens that took.
func (r *reader) value(i int) (value string, width int) {
	text := r.tokens[i].text
	variable, isEnvironment := strings.CutPrefix(text, "process.env.")
	if words.In(text, "os.environ os.environ.get os.getenv getenv ENV $ENV process.env") && i+2 < len(r.tokens) {
		if variable, isEnvironment, width = r.tokens[i+2].text, true, 3; r.is(i+1, ")") {
			return mark.Environment, 0
		}
	}
	switch {
	case isEnvironment && (variable == "HOME" || secret.IsName(variable)):
		return r.sh.Getenv(variable), width
	case isEnvironment:
		return mark.Unknown, width
	case words.Any(text, ".home .homedir", strings.HasSuffix):
		return "~", 0
	case text == "require" && r.is(i+3, ")"):
		return "", 3
	case words.Any(text, "mkdtemp mkdtempSync tmpdir gettempdir", strings.HasSuffix):
		return "/tmp/made", 0
	case words.Any(text, "join expanduser Path str resolve abspath expand_path split glob", strings.HasSuffix):
		return "", 0
	}
	if value, ok := r.variables[text]; ok {
		return value, 0
	}
	return mark.Unknown, 0
}

// interpolated replaces the {fields} of a template with Unknown.
func interpolated(text string, isTemplate bool) string {
	var out strings.Builder
	for isTemplate {
		before, rest, opens := strings.Cut(text, "{")
		field, after, closes := strings.Cut(rest, "}")
		if !opens || !closes || field == "" || !isName(field[0]) || strings.HasSuffix(before, "$") && field == "HOME" {
			break
		}
		out.WriteString(strings.TrimSuffix(before, "$") + mark.Unknown)
		text = after
	}
	return out.String() + text
}
