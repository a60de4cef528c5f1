package shell

import (
	"slices"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
	"usher/engine/shell/paths"
	"usher/engine/shell/program"
	"usher/engine/shell/script"
)

// Commands lists the programs that a script would run, each with its arguments, seeing through
// all that Analyse does. It reports false if the script could not be followed to its end.
func Commands(source string) (commands [][]string, whole bool) {
	defer func() { whole = recover() == nil && whole }()
	log := &effect.Log{Places: paths.NewMap("", nil)}
	sh := script.New(log, func(sh *script.Shell, args []string, stdin string) string {
		words := make([]string, len(args))
		for i, arg := range args {
			words[i] = mark.Without(mark.Scrub(arg), mark.Unknown)
		}
		commands = append(commands, words)
		return program.Run(sh, args, stdin)
	}, min(len(source), maxCommand))
	sh.Script(plainLines(source), "")
	sh.Finish()
	return commands, !slices.ContainsFunc(log.Findings, func(r Rule) bool { return r.ID == "shell.unparseable" || r.ID == "shell.too_complex" })
}
