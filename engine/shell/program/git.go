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

// git applies the global options, then judges the subcommand by its own block, such as git-push,
// because each has its own flags.
func (c *command) git() string {
	defer c.Scope()()
	for _, dir := range c.Values("-C") {
		c.Chdir(dir)
	}
	args := c.From(0)
	if len(args) == 0 || c.Has("--help -h --version") {
		return mark.Unknown
	}
	if c.Has("-c --config-env --exec-path") {
		c.Note(effect.Executes)
	}
	aliasKey := "alias." + strings.ToLower(args[0])
	args = slices.Clone(args)
	for _, setting := range c.Values("-c") {
		key, value, _ := strings.Cut(setting, "=")
		switch key = strings.ToLower(key); {
		case key == aliasKey:
			return c.alias(value, args[1:])
		case words.In(key, "core.sshcommand core.pager core.editor core.fsmonitor sequence.editor diff.external"):
			c.Script(value, "")
		case key == "clean.requireforce" && args[0] == "clean":
			args = append(args, "--force")
		case key == "core.hookspath":
			c.Flag("git.skip_checks")
		case words.Like(key, "remote.*.mirror") && args[0] == "push", words.Like(key, "remote.*.push") && strings.HasPrefix(value, "+"):
			c.Flag("git.force_push")
		}
	}
	name := "git-" + args[0]
	switch {
	case mark.Leads(args[0]):
		c.Flag("exec.hidden")
	case table.Find(name) == nil:
		return c.unknown()
	case words.In(args[0], "show cat-file"):
		c.readRevisions(args[1:])
	case args[0] == "checkout" && !slices.Contains(args, "-b") && isPathspec(args[len(args)-1]):
		c.Flag("git.discard")
	}
	return c.Exec(append([]string{name}, args[1:]...), c.stdin)
}

// alias judges a use of an alias, with the other aliases of the command line still in force.
func (c *command) alias(value string, args []string) string {
	source, isShell := strings.CutPrefix(value, "!")
	var line strings.Builder
	if !isShell {
		line.WriteString("git")
		for _, setting := range c.Values("-c") {
			if _, its, _ := strings.Cut(setting, "="); its != value {
				line.WriteString(" -c " + script.Quote(setting))
			}
		}
	}
	line.WriteString(" " + source + " " + script.Quote(args...))
	return c.Script(line.String(), c.stdin)
}

func (c *command) readRevisions(args []string) {
	for _, arg := range args {
		if _, file, ok := strings.Cut(arg, ":"); ok && !strings.HasPrefix(arg, "-") {
			c.ReadFile(file)
		}
	}
}

// isPathspec tells a lone file name from a branch or a tag such as v1.2.
func isPathspec(word string) bool {
	const sourceExtensions = ".go .js .jsx .ts .tsx .py .rb .rs .java .c .h .cpp .cs .php .sh .css .html .json .yml .yaml .toml .md .txt .lock .sql .mod .sum"
	return words.In(path.Ext(word), sourceExtensions) || words.Any(word, ".* :/ */", words.Like) || strings.Contains(word, "*")
}
