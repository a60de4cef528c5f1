package program

import (
	"encoding/base64"
	"path"
	"slices"
	"strings"

	"usher/engine/shell/effect"
	"usher/engine/shell/inline"
	"usher/engine/shell/mark"
	"usher/engine/shell/script"
	"usher/engine/shell/words"
	"usher/engine/text/secret"
)

func textBehaviour(name string) func(*command) string {
	switch name {
	case "echo":
		return (*command).echo
	case "printf":
		return (*command).printf
	case "cat":
		return func(c *command) string { return c.input(c.subjects()) }
	case "filter":
		return func(c *command) string { return mark.Of(c.input(c.subjects())) }
	case "transform":
		return func(c *command) string { return mark.Of(c.stdin) }
	case "search":
		return (*command).search
	case "sed":
		return (*command).sed
	case "awk":
		return (*command).awk
	case "decode":
		return (*command).decode
	case "environment":
		return (*command).environment
	case "prints":
		return (*command).prints
	case "credential":
		return func(c *command) string { return c.unknown() + mark.Credential }
	}
	return nil
}

// input reads the named files, or standard input if there are none.
func (c *command) input(files []string) string {
	if len(files) == 0 {
		return c.stdin
	}
	var out strings.Builder
	for _, file := range files {
		if file != "-" && file != "/dev/stdin" {
			out.WriteString(c.ReadFile(file))
		} else if c.Spend(len(c.stdin)) {
			out.WriteString(c.stdin)
		}
	}
	return out.String()
}

func (c *command) echo() string {
	list := c.Words
	for len(list) > 0 && words.In(list[0], "-n -e -E -ne -en") {
		list = list[1:]
	}
	text := strings.Join(list, " ")
	if c.Has("-e") || strings.Contains(text, `\n`) {
		text = script.Escapes(text)
	}
	return text + "\n"
}

func (c *command) printf() string {
	if len(c.Operands) == 0 {
		return ""
	}
	var out strings.Builder
	format, args := script.Escapes(c.Operands[0]), c.Operands[1:]
	for again := true; again && c.Spend(len(format)); {
		rest, unused := format, len(args)
		for {
			before, after, found := strings.Cut(rest, "%")
			out.WriteString(before)
			if after = strings.TrimLeft(after, "-+ #.0123456789"); !found || after == "" {
				break
			}
			if rest = after[1:]; after[0] == '%' {
				out.WriteByte('%')
			} else if len(args) > 0 {
				if after[0] == 'b' {
					args[0] = script.Escapes(args[0])
				}
				out.WriteString(args[0])
				args = args[1:]
			}
		}
		again = len(args) > 0 && len(args) < unused
	}
	if variable := c.Value("-v"); variable != "" {
		c.Setenv(variable, out.String())
		return ""
	}
	return out.String()
}

// expression splits the operands of a program such as grep, whose first is its expression unless a flag gave one.
func (c *command) expression() (expression string, files []string) {
	given, files := c.Values("-e --regexp --expression"), c.rest()
	c.input(c.Values("-f --file"))
	if len(given) == 0 && !c.Has("-f --file --files") && len(files) > 0 {
		return files[0], files[1:]
	}
	return strings.Join(given, "\n"), files
}

func (c *command) search() string {
	c.Note(effect.Reads)
	for _, flag := range c.Flags {
		if words.In(flag.Name, "--arg --argjson") { // jq's take a name and a value
			c.Used = min(c.Used+2, len(c.Operands))
		}
	}
	pattern, files := c.expression()
	for _, glob := range c.Values("--include -g --glob") {
		if !strings.HasPrefix(glob, "!") {
			c.ReadFile(glob)
		}
	}
	out := mark.Of(c.input(files))
	switch {
	case c.name != "jq" && c.Has("-q -c --quiet --count"), c.Has("-v"):
		return mark.Without(out, mark.Credential+mark.OwnSecret)
	case mark.Has(out, mark.Environment) && strings.HasPrefix(strings.ToUpper(strings.TrimPrefix(pattern, "^")), "USHER"):
		out += mark.OwnSecret
	case mark.Has(out, mark.Environment) && slices.ContainsFunc(strings.Split(pattern, "|"), secret.IsName):
		out += mark.Credential
	case len(files) == 0 && namesUsher(pattern):
		out += mark.OwnProcess
	}
	return out
}

func (c *command) sed() string {
	expression, files := c.expression()
	if source, ok := strings.CutPrefix(strings.TrimLeft(expression, "0123456789,$"), "e "); ok {
		c.Guess(source)
	}
	if c.Has("-i --in-place") {
		if expression == "" && len(files) > 0 { // BSD's -i ''
			files = files[1:]
		}
		return c.writeAll(files, effect.Edit)
	}
	if c.Has("-f --file") || !isPlainSed(expression) {
		c.Note(effect.Executes)
	}
	return mark.Of(c.input(files))
}

// isPlainSed reports whether an expression provably has no command that writes or executes.
func isPlainSed(expression string) bool {
	if strings.ContainsAny(expression, "wWe"+mark.Unknown) {
		parts := strings.Split(expression, "/")
		bare := !strings.ContainsAny(expression, "\\[\n"+mark.Unknown)
		return bare && (len(parts) == 4 && parts[0] == "s" && words.In(parts[3]+"g", "g gg") || len(parts) == 3 && parts[0] == "" && words.In(parts[2], "p d"))
	}
	return true
}

func (c *command) awk() string {
	code, files := c.expression()
	if c.Has("-i") {
		return c.writeAll(files, effect.Edit)
	}
	if strings.Contains(code, "system") || strings.Contains(code, "|") && strings.Contains(code, `"`) {
		inline.Judge(c.Shell, "awk", code)
	} else if c.Has("-f --file") || strings.ContainsAny(code, "|>@"+mark.Unknown) {
		c.Note(effect.Executes)
	}
	return mark.Of(c.input(files))
}

func (c *command) decode() string {
	in := c.input(c.rest())
	if decoded, err := base64.StdEncoding.DecodeString(strings.TrimSpace(in)); err == nil {
		return mark.Scrub(strings.ToValidUTF8(string(decoded), "?")) + "\n" + mark.Decoded
	}
	return mark.Of(in, mark.Decoded)
}

func (c *command) environment() string {
	if len(c.rest()) == 0 {
		return mark.Environment
	}
	var out strings.Builder
	for _, name := range c.rest() {
		if value := c.Getenv(name); c.Spend(len(value)) {
			out.WriteString(value + "\n")
		}
	}
	return out.String()
}

// prints yields the action's text as the output, with $PWD and $1 filled in.
func (c *command) prints() string {
	switch {
	case c.flags == "$PWD":
		return c.Getenv("PWD")
	case c.flags == "$PROJECT":
		return c.Places.Project
	case !strings.Contains(c.flags, "$1"):
		return c.flags
	case len(c.rest()) == 0:
		return mark.Unknown
	}
	return path.Clean(strings.ReplaceAll(c.flags, "$1", c.rest()[0]))
}
