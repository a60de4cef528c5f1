package script

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
)

// While a word is expanded, these stand for its field breaks and its unquoted braces and commas.
// Tildes and globs stay as text even when quoted, so quoting cannot make a path look milder.
const (
	fieldBreak = "\x1f"
	braceOpen  = "\x1c"
	braceComma = "\x1d"
	braceClose = "\x1e"
)

func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= rune(braceOpen[0]) && r <= rune(fieldBreak[0]) {
			return rune("{,} "[r-rune(braceOpen[0])])
		}
		return r
	}, text)
}

// text expands a word where no splitting happens.
func (sh *Shell) text(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return plain(sh.parts(word.Parts, false, false))
}

// fields expands words into arguments.
func (sh *Shell) fields(words []*syntax.Word) []string {
	args := make([]string, 0, len(words))
	for _, word := range words {
		text := sh.parts(word.Parts, false, true)
		if !strings.ContainsAny(text, fieldBreak+braceOpen+braceComma+braceClose) {
			if _, bare := word.Parts[0].(*syntax.ParamExp); text != "" || !bare && !isSubstitution(word.Parts[0]) {
				args = append(args, text)
			}
			continue
		}
		for _, variant := range sh.braces(nil, text) {
			for field := range strings.SplitSeq(variant, fieldBreak) {
				if field != "" {
					args = append(args, plain(field))
				}
			}
		}
	}
	return args
}

func isSubstitution(part syntax.WordPart) bool {
	_, ok := part.(*syntax.CmdSubst)
	return ok
}

// braces appends the expansions of the first innermost {a,b} of text, and so on for the rest.
func (sh *Shell) braces(out []string, text string) []string {
	for sh.Spend(len(text) + 1) {
		end := strings.Index(text, braceClose)
		if end < 0 {
			return append(out, text)
		}
		start := strings.LastIndex(text[:end], braceOpen)
		if start < 0 || !strings.Contains(text[start:end], braceComma) {
			start = max(start, 0)
			if text[start] != braceOpen[0] {
				start = end
			}
			text = text[:start] + plain(text[start:end+1]) + text[end+1:]
			continue
		}
		sh.depth++
		for choice := range strings.SplitSeq(text[start+1:end], braceComma) {
			if sh.Spend(1) {
				out = sh.braces(out, text[:start]+choice+text[end+1:])
			}
		}
		sh.depth--
		break
	}
	return out
}

func (sh *Shell) parts(parts []syntax.WordPart, quoted, split bool) string {
	if len(parts) == 1 {
		return sh.part(parts[0], quoted, split)
	}
	var out strings.Builder
	for _, part := range parts {
		out.WriteString(sh.part(part, quoted, split))
	}
	return out.String()
}

func (sh *Shell) part(part syntax.WordPart, quoted, split bool) string {
	var value string
	switch p := part.(type) {
	case *syntax.Lit:
		value, split = unescape(p.Value, quoted), false
	case *syntax.SglQuoted:
		if value, split = p.Value, false; p.Dollar {
			value = Escapes(value)
		}
	case *syntax.DblQuoted:
		return sh.parts(p.Parts, true, false)
	case *syntax.ExtGlob:
		value = p.Op.String() + p.Pattern.Value + ")"
	case *syntax.ParamExp:
		sh.depth++
		value = sh.parameter(p)
		sh.depth--
	case *syntax.CmdSubst:
		value = strings.TrimRight(sh.subshell(p.Stmts), "\n")
	case *syntax.ProcSubst:
		contents := sh.subshell(p.Stmts)
		value = "/dev/fd/" + strconv.Itoa(100+len(sh.files))
		sh.remember(value, contents)
	default:
		sh.substitutionsIn(part)
		value = "0" // arithmetic
	}
	if !sh.Spend(len(value)) {
		return ""
	}
	if strings.Contains(value, "[$(") || strings.Contains(value, "[`") {
		sh.Note(effect.Executes) // bash runs a subscript when such text is used as a number or a name
	}
	if split {
		return sh.breakFields(value)
	}
	return value
}

func (sh *Shell) breakFields(value string) string {
	separators := " \t\n" + sh.vars["IFS"].value
	if !sh.Spend(len(value) * (len(separators) / 8)) {
		return ""
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(separators, r) && r != rune(mark.Unknown[0]) {
			return rune(fieldBreak[0])
		}
		return r
	}, value)
}

func (sh *Shell) subshell(stmts []*syntax.Stmt) string {
	defer sh.Scope()()
	return sh.stmts(stmts, "")
}

// substitutionsIn walks the commands inside a node whose own value does not matter.
func (sh *Shell) substitutionsIn(node syntax.Node) {
	syntax.Walk(node, func(n syntax.Node) bool {
		switch n := n.(type) {
		case nil:
			sh.depth--
			return true
		case *syntax.CmdSubst:
			sh.subshell(n.Stmts)
			return false
		case *syntax.ProcSubst:
			sh.subshell(n.Stmts)
			return false
		}
		if !sh.Spend(1) {
			return false
		}
		sh.depth++
		return true
	})
}

func (sh *Shell) parameter(p *syntax.ParamExp) string {
	if p.Param == nil || p.Excl || p.Length || p.Slice != nil || p.Repl != nil || !sh.Spend(1) {
		sh.substitutionsIn(p)
		if p.Param == nil || p.Length {
			return mark.Unknown
		}
		return sh.derived(sh.Getenv(p.Param.Value))
	}
	value, known := sh.lookup(p.Param.Value)
	if p.Index != nil {
		sh.substitutionsIn(p.Index)
	}
	if p.Exp == nil {
		return value
	}
	operand := sh.text(p.Exp.Word)
	switch p.Exp.Op {
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull:
		if value == "" || !known && value == mark.Unknown && operand != "" {
			return operand
		}
		return value
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		return operand
	case syntax.OtherParamOps:
		if operand == "P" { // expands the value as a prompt, substitutions included
			sh.Flag("exec.hidden")
		}
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return value
	}
	return sh.derived(value)
}

// derived is what is known of a value computed from another.
func (sh *Shell) derived(value string) string {
	if !sh.Spend(len(value)) {
		return mark.Unknown
	}
	return mark.Of(value)
}

func (sh *Shell) document(r *syntax.Redirect) string {
	if r.Hdoc == nil {
		return ""
	}
	if delimiter := r.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		return r.Hdoc.Lit()
	}
	return plain(sh.parts(r.Hdoc.Parts, true, false))
}

func unescape(text string, quoted bool) string {
	if !strings.ContainsAny(text, `\{,}`) {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if brace := strings.IndexByte("{,}", c); brace >= 0 && !quoted {
			c = braceOpen[0] + byte(brace)
		} else if c == '\\' && i+1 < len(text) && (!quoted || strings.IndexByte("$`\"\\", text[i+1]) >= 0) {
			i++
			c = text[i]
		}
		out = append(out, c)
	}
	return string(out)
}

// Escapes interprets backslash escapes as $'…' and printf do.
func Escapes(text string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, `\`)
		out.WriteString(before)
		if !found || rest == "" {
			return out.String()
		}
		base, width, digits := 8, 3, rest
		if wide := strings.IndexByte("xuU", rest[0]); wide >= 0 {
			base, width, digits = 16, 2<<wide, rest[1:]
		} else if rest[0] == '0' && len(rest) > 3 && rest[1] == '1' {
			digits = rest[1:] // echo's \0nnn
		}
		n := 0
		for n < min(width, len(digits)) && strings.IndexByte("0123456789abcdef"[:base], digits[n]|0x20) >= 0 {
			n++
		}
		if code, err := strconv.ParseInt(digits[:n], base, 32); err == nil {
			out.WriteString(mark.Scrub(string(rune(code))))
			text = digits[n:]
			continue
		}
		if letter := strings.IndexByte(`nrte\'"`, rest[0]); letter >= 0 {
			out.WriteByte("\n\r\t\x1b\\'\""[letter])
		} else {
			out.WriteString(`\` + rest[:1])
		}
		text = rest[1:]
	}
}
