// Package program judges one command: it finds the program's block in the table and carries out
// the actions of the line that matches.
package program

import (
	"path"
	"slices"
	"strings"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
	"usher/engine/shell/script"
	"usher/engine/shell/table"
	"usher/engine/shell/words"
)

// command is one matched command line, as an action sees it.
type command struct {
	*script.Shell
	table.Match

	program     *table.Program
	name, stdin string
	flags       string // the flags that the current action names
}

// Run is the script.Runner that knows real programs.
func Run(sh *script.Shell, args []string, stdin string) string {
	if out, done := runByOrigin(sh, args, stdin); done {
		return out
	}
	name, program := find(args[0])
	c := command{Shell: sh, Match: program.Match(args[1:]), program: program, name: name, stdin: stdin}
	if program.Has("net") {
		c.Note(effect.Network)
	}
	if c.isRehearsal() {
		c.Note(effect.Executes)
		return mark.Unknown
	}
	if c.Actions == nil {
		return c.unknown()
	}
	out := ""
	for _, action := range c.Actions {
		if c.flags = action.Flags; strings.Contains(action.Name, ".") {
			c.Flag(action.Name)
		} else {
			out += behaviour(action.Name)(&c)
		}
	}
	return out
}

// isRehearsal reports whether --help or a dry run spares the command. Only the behaviours listed
// here trust those flags: a wrapper's command may own them, and BSD's rm takes a late --help for a file.
func (c *command) isRehearsal() bool {
	asked := c.DryRun || c.program.Has("net") && len(c.Words) > 0 && c.Words[0] == "help"
	return asked && !slices.ContainsFunc(c.Actions, func(a table.Action) bool {
		return !strings.Contains(a.Name, ".") && !words.In(a.Name, "guess admin credential sync format api upload")
	})
}

// runByOrigin handles a command whose name is computed, or is a file that the script wrote.
func runByOrigin(sh *script.Shell, args []string, stdin string) (out string, done bool) {
	name := path.Base(args[0])
	switch {
	case mark.Has(args[0], mark.Download):
		sh.Flag("exec.download")
	case strings.Trim(name, mark.File+mark.Secret+"\n") == "":
		sh.Note(effect.Executes) // like running the file itself
	case mark.Leads(name), strings.ContainsAny(name, "*?") && name != "?", words.Like(name, "*[*]*"):
		sh.Flag("exec.hidden")
	case strings.Contains(args[0], "/"):
		if !words.In(path.Dir(args[0]), "/bin /usr/bin /sbin /usr/sbin") {
			sh.Note(effect.Executes)
		}
		if source, ok := sh.Written(args[0]); ok && !mark.Has(source, mark.Unknown+mark.File) || mark.Has(source, mark.Download) {
			return runSource(sh, source, stdin, args), true
		}
		return "", false
	default:
		return "", false
	}
	return mark.Of(stdin), true
}

// runSource runs a file's contents with the interpreter that its first line names.
func runSource(sh *script.Shell, source, stdin string, args []string) string {
	line, _, _ := strings.Cut(source, "\n")
	if interpreter, ok := strings.CutPrefix(line, "#!"); ok && !strings.Contains(line, "sh") {
		return sh.Exec(strings.Fields(interpreter), source)
	}
	return sh.Script(source, stdin, args...)
}

// find looks a program up under the forms that its name takes: RM.EXE, python3.12, mkfs.ext4, aws-cdk@2.
func find(word string) (string, *table.Program) {
	name := strings.ToLower(word[strings.LastIndexAny(word, `/\`)+1:])
	stem, _, _ := strings.Cut(name, "@")
	if extension := path.Ext(stem); words.In(extension, ".exe .cmd .bat .com .sh .py .phar") || words.Any(stem, "mkfs. fsck.", strings.HasPrefix) {
		stem = strings.TrimSuffix(stem, extension)
	}
	for _, candidate := range [...]string{stem, strings.TrimRight(stem, "0123456789.-")} {
		if program := table.Find(candidate); program != nil {
			return candidate, program
		}
	}
	return name, table.Find("*")
}

// behaviour maps the action names of the table to code.
func behaviour(name string) func(*command) string {
	switch name {
	case "read":
		return (*command).look
	case "list":
		return func(c *command) string { return mark.Found + c.look() }
	case "pass":
		return (*command).unknown
	case "setup":
		return (*command).setup
	case "guess":
		return (*command).guess
	case "admin":
		return (*command).admin
	}
	for _, family := range [...]func(string) func(*command) string{textBehaviour, fileBehaviour, runBehaviour, networkBehaviour, systemBehaviour} {
		if do := family(name); do != nil {
			return do
		}
	}
	panic("no action " + name)
}

// rest returns the operands that the pattern left.
func (c *command) rest() []string { return c.Operands[c.Used:] }

// subjects returns what an action applies to: the values of its flags, where "*" names the rest
// of the operands, as does naming no flag.
func (c *command) subjects() []string {
	if c.flags == "" {
		return c.rest()
	}
	subjects := c.Values(c.flags)
	if words.In("*", c.flags) {
		subjects = append(subjects, c.rest()...)
	}
	return subjects
}

func (c *command) look() string {
	c.Note(effect.Reads)
	return mark.Unknown
}

// unknown accounts for a program that may do anything.
func (c *command) unknown() string {
	c.Note(effect.Executes)
	if slices.ContainsFunc(c.Operands, func(o string) bool {
		return words.In(o, "init shellenv hook env completion activate docker-env shell.bash")
	}) {
		return c.setup()
	}
	return mark.Without(mark.Of(c.stdin), mark.Credential+mark.OwnSecret)
}

// setup accounts for the tool in `eval "$(tool init)"`, whose output is as trusted as the tool itself.
func (c *command) setup() string {
	c.Note(effect.Executes)
	return mark.File
}

// guess applies what holds of any program: its operands may be secrets, a verb or another command.
func (c *command) guess() string {
	for i, operand := range c.Operands {
		afterDashes := c.Words[max(0, len(c.Words)-len(c.From(i))-1)] == "--"
		if afterDashes && table.Find(operand) != nil || words.In(operand, "rm sudo bash sh kubectl terraform git") && len(c.From(i)) > 2 {
			c.Exec(c.From(i), c.stdin)
			break
		}
		if !c.IsLoose(i) && strings.ContainsAny(operand, "./") && !strings.Contains(operand, "://") && !strings.Contains(operand, " ") {
			if p := c.Path(operand); p.IsSecret() || c.Places.IsOwn(p) {
				c.stdin += c.Read(p)
			}
		}
	}
	c.flagVerbs(words.Destructive, "service.delete")
	return c.unknown()
}

// admin judges a tool for managing a service by its verb, and flags the rule that the action names.
func (c *command) admin() string {
	c.flagVerbs(words.Destructive+" rm remove del rb rmdir prune unregister deregister revoke flush clear unset uninstall", c.flags)
	return c.unknown()
}

// flagVerbs looks for a verb among the leading subcommands, also in forms like db:drop and delete-bucket.
func (c *command) flagVerbs(verbs, id string) {
	const deepest = 6
	seen := 0
	for i, operand := range c.Operands {
		if !c.IsLoose(i) {
			seen++
		}
		if seen > deepest {
			return
		}
		if strings.ContainsAny(operand, "/.= ") || c.IsLoose(i) && !words.In(operand, verbs) {
			continue
		}
		parts := words.Split(operand)
		if len(parts) == 0 {
			continue
		}
		_, task, isTask := strings.Cut(operand, ":")
		switch first, last := parts[0], parts[len(parts)-1]; {
		case words.In(first, words.Reading+" create add new test generate install") && !c.IsLoose(i) && !isTask && !c.program.Has("nouns"):
			return
		case slices.ContainsFunc(parts, func(part string) bool { return words.In(part, "cache caches tmp") }) && c.flags == "":
			return
		case words.In(first, verbs), words.In(last, verbs), isTask && words.Any(task, verbs, strings.HasPrefix):
			c.Flag(id)
			return
		}
	}
}
