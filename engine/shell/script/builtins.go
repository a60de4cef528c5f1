package script

import (
	"strings"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
)

// builtin handles the commands that change the shell's own state.
func (sh *Shell) builtin(args []string, stdin string) (out string, ok bool) {
	operands := args[1:]
	for len(operands) > 0 && len(operands[0]) > 1 && operands[0][0] == '-' {
		operands = operands[1:]
	}
	switch args[0] {
	case "cd", "pushd", "popd":
		sh.changeDirectory(args[0], operands)
	case "eval":
		return sh.eval(strings.Join(operands, " "), stdin), true
	case "trap":
		if len(operands) > 1 {
			defer sh.Scope()()
			return sh.eval(operands[0], ""), true
		}
	case "alias":
		for _, operand := range operands {
			name, value, _ := strings.Cut(operand, "=")
			sh.set(aliasPrefix+name, value)
			sh.Note(effect.Changes)
		}
	case "read", "mapfile", "readarray":
		sh.read(operands, stdin)
	case "unset":
		for _, name := range operands {
			sh.guard(name)
			sh.set(name, "")
		}
	case "set":
		if len(args) == 1 {
			return mark.Environment, true
		}
		if args[1] == "--" {
			sh.setParameters(args[2:])
		}
	case "shift":
		_, rest, _ := strings.Cut(sh.Getenv("@"), fieldBreak)
		sh.set("@", rest)
	default:
		return "", false
	}
	return "", true
}

func (sh *Shell) changeDirectory(builtin string, operands []string) {
	switch {
	case builtin == "popd", len(operands) > 0 && operands[0] == "-":
		sh.Chdir(sh.Getenv(previousKey))
	case len(operands) == 0:
		sh.Chdir("~")
	default:
		sh.Chdir(operands[0])
	}
}

func (sh *Shell) read(names []string, stdin string) {
	line := strings.TrimSuffix(stdin, "\n")
	if line == "" || len(names) != 1 || strings.Contains(line, "\n") {
		line = mark.Of(stdin)
	}
	for _, name := range names {
		sh.bind(name, line)
	}
}
