package program

import (
	"encoding/base64"
	"path"
	"slices"
	"strings"

	"usher/engine/shell/effect"
	"usher/engine/shell/inline"
	"usher/engine/shell/mark"
	"usher/engine/shell/words"
)

func runBehaviour(name string) func(*command) string {
	switch name {
	case "run":
		return (*command).run
	case "script":
		return (*command).script
	case "embedded":
		return (*command).embedded
	case "shell":
		return (*command).shell
	case "source":
		return (*command).source
	case "xargs":
		return (*command).xargs
	case "code":
		return (*command).code
	case "windows":
		return (*command).windows
	case "sql":
		return (*command).sql
	case "statement":
		return (*command).statement
	case "mongo", "redis":
		return func(c *command) string { return c.store(name) }
	case "git":
		return (*command).git
	}
	return nil
}

// enter opens the scope in which a wrapper runs its command, and returns the function that closes it.
func (c *command) enter() func() {
	leave := c.Scope()
	switch {
	case c.program.Has("root"):
		c.Note(effect.Privileged)
	case c.program.Has("remote"):
		c.Note(effect.Remote)
		c.Send(c.stdin)
		c.Chdir("~")
	case c.program.Has("net"):
		c.Note(effect.Remote | effect.Executes)
	}
	if !c.program.Has("pure") {
		c.Note(effect.Executes)
	}
	return leave
}

// wrapped returns the command that follows the pattern.
func (c *command) wrapped() []string {
	args := c.From(c.Used)
	if len(args) > 0 && args[0] == "--" {
		return args[1:]
	}
	return args
}

// run judges the wrapped command. The action's flags name the options that change its directory.
func (c *command) run() string {
	defer c.enter()()
	if dir := c.Value(c.flags); dir != "" && c.program.Has("ordered") {
		c.Chdir(dir)
	}
	args := c.wrapped()
	if dashes := slices.Index(c.Words, "--"); c.flags == "--" && dashes >= 0 {
		args = c.Words[dashes+1:]
	}
	for ; len(args) > 0; args = args[1:] {
		name, value, assigns := strings.Cut(args[0], "=")
		if args[0] != "-" && (!assigns || name == "" || strings.Contains(name, " ")) {
			break
		}
		c.Setenv(name, value)
	}
	switch {
	case len(args) == 0 && c.name == "env":
		return mark.Environment
	case len(args) == 0 && c.Has("-s -i"):
		return c.Script(c.stdin, "")
	case len(args) == 0 && len(c.Words) > 0:
		return c.unknown()
	case len(args) > 0 && strings.Contains(args[0], " ") && !strings.HasPrefix(args[0], "/"):
		return c.Script(strings.Join(args, " "), c.stdin)
	}
	return c.Exec(args, c.stdin)
}

// script judges a wrapper that hands text to a shell: its flags' values, its remaining words, or its input.
func (c *command) script() string {
	defer c.enter()()
	sources := c.Values(c.flags)
	if c.flags == "" || words.In("*", c.flags) {
		sources = append(sources, c.wrapped()...)
	}
	if len(sources) == 0 {
		return c.Script(c.stdin, "")
	}
	if len(sources) > 1 && !strings.Contains(sources[0], " ") && slices.ContainsFunc(sources, hasSpace) {
		// Some of these wrappers, and some versions of them, keep the words apart.
		c.Exec(sources, c.stdin)
	}
	return c.Script(strings.Join(sources, " "), c.stdin)
}

// embedded judges the shell commands inside settings: "!command" and "SomeCommand=command".
func (c *command) embedded() string {
	for _, setting := range c.subjects() {
		key, value, _ := strings.Cut(setting, "=")
		if source, ok := strings.CutPrefix(strings.TrimPrefix(setting, ":"), "!"); ok {
			c.Guess(source)
		} else if words.Any(strings.ToLower(key), "command exec", strings.HasSuffix) {
			c.Guess(value)
		}
	}
	return ""
}

func hasSpace(word string) bool { return strings.Contains(word, " ") }

func (c *command) shell() string {
	operands := c.Operands
	if len(operands) > 1 && words.Like(operands[0], "+*") { // +e, +o name
		skip := 1
		if operands[0] == "+o" {
			skip = 2
		}
		return c.Exec(append([]string{c.name}, operands[skip:]...), c.stdin)
	}
	switch {
	case c.Has("-c --command") && len(operands) > 0:
		return c.Script(operands[0], c.stdin, operands[1:]...)
	case len(operands) == 0, c.Has("-s"), words.In(operands[0], "- /dev/stdin"):
		c.Note(effect.Executes)
		if out := c.Script(c.stdin, ""); !c.Has("-i") {
			return out
		}
		return mark.Unknown + mark.Interactive
	}
	return c.source()
}

func (c *command) source() string {
	c.Note(effect.Executes)
	if len(c.Operands) == 0 {
		return ""
	}
	return c.Script(c.input(c.Operands[:1]), c.stdin, c.Operands...) + mark.Unknown
}

func (c *command) xargs() string {
	args, in := c.wrapped(), c.stdin
	if c.name == "parallel" {
		c.Note(effect.Executes)
		if at := slices.Index(args, "::::"); at >= 0 {
			args, in = args[:at], mark.Unknown
		} else if at := slices.Index(args, ":::"); at >= 0 {
			args, in = args[:at], strings.Join(args[at+1:], "\n")
		}
	}
	items := strings.FieldsFunc(in, func(r rune) bool { return r == '\n' || r == 0 })
	const most = 32
	if len(items) == 0 || len(items) > most || mark.Leads(in) || c.Has("-a --arg-file") {
		items = []string{mark.Found + mark.Of(in)}
	}
	placeholder := c.Value("-I -J")
	if placeholder == "" && (c.Has("-i --replace") || c.name == "parallel" && strings.Contains(strings.Join(args, " "), "{}")) {
		placeholder = "{}"
	}
	if len(args) == 0 && c.name == "xargs" {
		return in
	}
	var out strings.Builder
	for _, item := range items {
		line := append(slices.Clone(args), strings.Trim(item, `"'`))
		if placeholder != "" {
			line = c.substitute(args, placeholder, item)
		} else if fields := strings.Fields(mark.Without(item, `"'`)); len(fields) > 1 && c.name != "parallel" {
			// Whether a line is one argument or several depends on flags and quotes, so both are judged.
			c.Exec(append(slices.Clone(args), fields...), "")
		}
		if c.name == "parallel" && (len(args) == 0 || hasSpace(args[0])) {
			out.WriteString(c.Script(strings.Join(line, " "), ""))
		} else {
			out.WriteString(c.Exec(line, ""))
		}
	}
	return out.String()
}

// code judges an interpreter. The action names its language and then the flags that carry code.
func (c *command) code() string {
	language, flags, _ := strings.Cut(c.flags, " ")
	sources, files := c.Values(flags), c.rest()
	switch {
	case flags == "*":
		sources = files
	case len(sources) > 0 && c.Has("-i") && language != "python":
		c.writeAll(files, effect.Edit)
	case len(sources) > 0 && c.Has("-n -p"):
		c.stdin = c.input(files)
	case len(sources) > 0:
	case len(files) == 0 || files[0] == "-":
		sources = []string{c.stdin}
	case words.In(path.Base(files[0]), "manage.py artisan console setup.py"):
		return c.Exec(c.From(c.Used), c.stdin)
	default:
		if source, ok := c.Written(files[0]); ok && (!mark.Leads(source) || mark.Has(source, mark.Download)) {
			sources = []string{source}
		}
	}
	inline.Judge(c.Shell, language, strings.Join(sources, "\n"))
	return c.unknown()
}

// windows judges the text given to cmd or PowerShell.
func (c *command) windows() string {
	text := c.stdin
	for i, word := range c.Words {
		switch word = strings.ToLower(word); {
		case words.In(word, "-e -ec -enc -encodedcommand") && i+1 < len(c.Words):
			c.Flag("exec.hidden")
			decoded, _ := base64.StdEncoding.DecodeString(c.Words[i+1]) // undecodable text has been flagged already
			return Windows(c.Shell, mark.Scrub(strings.ToValidUTF8(strings.ReplaceAll(string(decoded), "\x00", ""), "?")))
		case words.In(word, "/c /k //c -c -command"):
			return Windows(c.Shell, strings.Join(c.Words[i+1:], " "))
		}
	}
	if len(c.Operands) > 0 {
		text = strings.Join(c.From(0), " ")
	}
	return Windows(c.Shell, text)
}
