package program

import (
	"slices"
	"strings"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
	"usher/engine/shell/table"
	"usher/engine/shell/words"
)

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
		if !strings.ContainsAny(operand, "./") || strings.Contains(operand, "://") {
			continue
		}
		// After a flag, a secret file is usually a key or settings for the program's own use.
		switch p := c.Path(operand); {
		case p.IsHookSettings():
			c.Write(p, effect.Edit)
		case c.Places.IsOwn(p), !c.IsLoose(i) && !strings.Contains(operand, " ") && p.IsSecret():
			c.stdin = mark.Of(c.stdin, c.Read(p))
		}
	}
	if c.Has("--delete --delete-all --purge --destroy --drop --wipe --erase") {
		c.Flag("service.delete")
	}
	c.runInner("rm sudo bash sh dd kubectl terraform git docker psql aws")
	c.flagVerbs(words.Destructive, "service.delete")
	return c.unknown()
}

// runInner judges a command among the operands: a known program after "--", or one of the given ones.
func (c *command) runInner(programs string) {
	for i, operand := range c.Operands {
		inner := c.From(i)
		afterDashes := c.Words[max(0, len(c.Words)-len(inner)-1)] == "--"
		if afterDashes && table.Find(operand) != nil || words.In(operand, programs) && len(inner) > 2 {
			c.Exec(inner, c.stdin)
			return
		}
	}
}

// admin judges a tool for managing a service by its verb, and flags the rule that the action names.
func (c *command) admin() string {
	c.runInner("")
	c.flagVerbs(words.Destructive+" rm remove del rb rmdir prune unregister deregister revoke flush clear unset uninstall", c.flags)
	return c.unknown()
}

// endsSearch reports whether verb is harmless, so that what follows it is only a name.
func (c *command) endsSearch(verb string) bool {
	return words.In(verb, "get list ls describe show read create") ||
		!c.program.Has("nouns") && words.In(verb, "view search find query fetch status info check preview plan inspect help add new test generate install")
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
		case !c.IsLoose(i) && !isTask && c.endsSearch(first):
			return
		case slices.ContainsFunc(parts, func(part string) bool { return words.In(part, "cache caches tmp") }) && c.flags == "":
			return
		case words.In(first, verbs), words.In(last, verbs), isTask && words.Any(task, verbs, strings.HasPrefix):
			c.Flag(id)
			return
		}
	}
}
