package script

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"usher/engine/secret"
	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
	"usher/engine/shell/paths"
	"usher/engine/shell/words"
)

// The directory and the aliases are kept as variables with impossible names, so they share their scoping.
const (
	dirKey      = " dir"
	previousKey = " previous"
	aliasPrefix = " alias "
)

type binding struct {
	name, value string
	wasSet      bool
}

func (sh *Shell) set(name, value string) {
	if sh.vars == nil {
		sh.vars = map[string]string{}
	}
	earlier, wasSet := sh.vars[name]
	sh.journal = append(sh.journal, binding{name, earlier, wasSet})
	sh.vars[name] = value
}

func (sh *Shell) restore(b binding) {
	if b.wasSet {
		sh.vars[b.name] = b.value
	} else {
		delete(sh.vars, b.name)
	}
}

// Scope opens a child shell and returns the function that forgets its variables and directory.
func (sh *Shell) Scope() func() {
	start := len(sh.journal)
	return func() {
		for _, b := range slices.Backward(sh.journal[start:]) {
			sh.restore(b)
		}
		sh.journal = sh.journal[:start]
	}
}

// merge ends a branch that might not have run: a variable that it changed could now be either value.
func (sh *Shell) merge(start int) {
	if !sh.Spend(len(sh.journal) - start) {
		return
	}
	for _, b := range sh.journal[start:] {
		switch now := sh.vars[b.name]; {
		case !b.wasSet, b.value == now:
		case b.name == dirKey:
			if sh.Places.Resolve(b.value, "").Zone < paths.TempRoot {
				sh.vars[dirKey] = b.value
			}
		case syntax.ValidName(b.name) && sh.Spend(len(b.value)+len(now)):
			sh.vars[b.name] = mark.Of(b.value, now)
		}
	}
}

func (sh *Shell) dir() string {
	if dir, ok := sh.vars[dirKey]; ok {
		return dir
	}
	return sh.Places.Project
}

// Chdir moves to the directory that text names.
func (sh *Shell) Chdir(text string) {
	target := sh.Path(text)
	if target.Contents {
		target.Abs += "/" + mark.Unknown + "x"
	}
	sh.set(previousKey, sh.dir())
	sh.set(dirKey, target.Abs)
}

// Getenv returns what is known of a variable.
func (sh *Shell) Getenv(name string) string {
	value, _ := sh.lookup(name)
	return value
}

func (sh *Shell) lookup(name string) (value string, known bool) {
	if value, ok := sh.vars[name]; ok {
		return value, true
	}
	if n, err := strconv.Atoi(name); err == nil && n > 0 {
		if all, ok := sh.vars["@"]; ok && sh.Spend(len(all)) {
			if list := strings.Split(all, fieldBreak); n <= len(list) {
				return list[n-1], true
			}
		}
	}
	switch name {
	case "*":
		return sh.lookup("@")
	case "PWD":
		return sh.dir(), true
	case "OLDPWD":
		return sh.lookup(previousKey)
	}
	if usual := usualValue(name); usual != "" {
		return usual, true
	}
	switch {
	case isOwnSecret(name):
		return mark.OwnSecret, false
	case secret.IsName(name) && name == strings.ToUpper(name):
		return mark.Credential, false
	}
	return mark.Unknown, false
}

func usualValue(name string) string {
	switch name {
	case "HOME", "USERPROFILE":
		return "~"
	case "TMPDIR", "TMP", "TEMP", "RUNNER_TEMP":
		return "/tmp/"
	case "XDG_DATA_HOME":
		return "~/.local/share"
	case "XDG_STATE_HOME":
		return "~/.local/state"
	case "XDG_CONFIG_HOME":
		return "~/.config"
	case "USHER_DATA_DIR":
		return "~/.local/share/usher"
	case "USHER_URL":
		return "http://127.0.0.1:8780"
	case "CLAUDE_CONFIG_DIR":
		return "~/.claude"
	case "CODEX_HOME":
		return "~/.codex"
	case "HISTFILE":
		return "~/.bash_history"
	case "GOPATH":
		return "~/go"
	case "IFS":
		return " "
	case "USER", "LOGNAME":
		return "user"
	case "$", "!", "?", "#", "RANDOM", "PPID":
		return "4242"
	case "SHELL", "BASH", "0":
		return "sh"
	case "EDITOR", "VISUAL", "PAGER", "BROWSER", "CC", "CXX", "MAKE", "PYTHON", "GO", "NODE", "CARGO":
		return strings.ToLower(name)
	}
	return ""
}

func isOwnSecret(name string) bool { return strings.HasPrefix(name, "USHER_") && secret.IsName(name) }

// Setenv sets a variable for the commands that follow in this scope.
func (sh *Shell) Setenv(name, value string) {
	// Any program may obey a variable such as PAGER or LD_PRELOAD, so only these keep a call read-only.
	if name == strings.ToUpper(name) && !words.Any(name, "LANG LC_* TZ NO_COLOR TERM COLUMNS IFS", words.Like) {
		sh.Note(effect.Executes)
	}
	sh.set(name, value)
	if words.In(name, "GIT_SSH_COMMAND GIT_EDITOR GIT_SEQUENCE_EDITOR GIT_PAGER GIT_EXTERNAL_DIFF PAGER EDITOR PROMPT_COMMAND") && !mark.Any(value) {
		sh.depth++
		sh.Script(value, "")
		sh.depth--
	}
}

// guard flags a lasting change to a variable that the hook depends on.
func (sh *Shell) guard(name string) {
	if isOwnSecret(name) || name == "USHER_URL" || name == "USHER_ROOM" {
		sh.Flag("usher.secrets")
	}
}

func (sh *Shell) setParameters(args []string) { sh.set("@", strings.Join(args, fieldBreak)) }

func (sh *Shell) assign(a *syntax.Assign) {
	if a.Name == nil {
		return
	}
	sh.guard(a.Name.Value)
	value := sh.valueOf(a)
	if words.Any(a.Name.Value, "PATH LD_* DYLD_* GIT_* *PAGER BASH_ENV", words.Like) {
		sh.Setenv(a.Name.Value, value)
	} else {
		sh.set(a.Name.Value, value)
	}
}

func (sh *Shell) valueOf(a *syntax.Assign) string {
	value := sh.text(a.Value)
	if a.Index != nil {
		sh.substitutionsIn(a.Index)
	}
	if a.Array != nil {
		var elements []*syntax.Word
		for _, element := range a.Array.Elems {
			if element.Value != nil {
				elements = append(elements, element.Value)
			}
		}
		value = fieldBreak + strings.Join(sh.fields(elements), fieldBreak)
	}
	if a.Append || a.Index != nil {
		earlier := sh.Getenv(a.Name.Value)
		if !sh.Spend(len(earlier)) {
			return ""
		}
		if a.Index != nil {
			earlier += fieldBreak
		}
		return earlier + value
	}
	return strings.TrimPrefix(value, fieldBreak)
}

func (sh *Shell) declareVariables(c *syntax.DeclClause) string {
	out := mark.Environment
	for _, a := range c.Args {
		switch {
		case !a.Naked:
			sh.assign(a)
			out = ""
		case a.Name != nil:
			out = ""
		default:
			if name, value, ok := strings.Cut(sh.text(a.Value), "="); ok {
				sh.guard(name)
				sh.Setenv(name, value)
			}
		}
	}
	return out
}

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
			return sh.Script(operands[0], ""), true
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
		sh.set(name, line)
	}
}
