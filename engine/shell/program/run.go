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
	if !program.Has("inert") && slices.ContainsFunc(c.Words, mark.Leads) {
		c.Note(effect.Executes) // an unknown word may be a flag, such as find's -delete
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
		sh.Exec(args[1:], stdin) // the name may be empty or a wrapper, as $SUDO is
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
