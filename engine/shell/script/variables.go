package script

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
	"usher/engine/shell/paths"
	"usher/engine/shell/words"
	"usher/engine/text/secret"
)

// The directory and the aliases are kept as variables with impossible names, so they share their scoping.
const (
	dirKey      = " dir"
	previousKey = " previous"
	aliasPrefix = " alias "
)

type variable struct {
	value    string
	level    int // of the shell that set it
	exported bool
}

type binding struct {
	variable

	name   string
	wasSet bool
}

func (sh *Shell) set(name, value string) {
	if sh.vars == nil {
		sh.vars = map[string]variable{}
	}
	earlier, wasSet := sh.vars[name]
	sh.journal = append(sh.journal, binding{earlier, name, wasSet})
	sh.vars[name] = variable{value, sh.level, earlier.exported}
}

func (sh *Shell) restore(b binding) {
	if b.wasSet {
		sh.vars[b.name] = b.variable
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
		case !b.wasSet, b.value == now.value:
		case b.name == dirKey:
			if sh.Places.Resolve(b.value, "").Zone < paths.TempRoot {
				sh.vars[dirKey] = b.variable
			}
		case syntax.ValidName(b.name) && sh.Spend(len(b.value)+len(now.value)):
			now.value = mark.Of(b.value, now.value)
			sh.vars[b.name] = now
		}
	}
}

func (sh *Shell) dir() string {
	if dir, ok := sh.vars[dirKey]; ok {
		return dir.value
	}
	return sh.Places.Project
}

// Chdir moves to the directory that text names.
func (sh *Shell) Chdir(text string) {
	target := sh.Places.Entry(sh.Path(text))
	sh.set(previousKey, sh.dir())
	sh.set(dirKey, target.Abs)
}

// Getenv returns what is known of a variable.
func (sh *Shell) Getenv(name string) string {
	value, _ := sh.lookup(name)
	return value
}

// SetAny reports whether the script has set one of the space-separated variables.
func (sh *Shell) SetAny(names string) bool {
	return slices.ContainsFunc(strings.Fields(names), func(name string) bool {
		_, ok := sh.vars[name]
		return ok
	})
}

func (sh *Shell) lookup(name string) (value string, known bool) {
	if v, ok := sh.vars[name]; ok {
		if v.level < sh.level && !v.exported && syntax.ValidName(name) {
			return sh.derived(v.value), true // a child shell may not inherit it
		}
		return v.value, true
	}
	if n, err := strconv.Atoi(name); err == nil && n > 0 {
		if all, ok := sh.vars["@"]; ok && sh.Spend(len(all.value)) {
			if list := strings.Split(all.value, fieldBreak); n <= len(list) {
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
	sh.vars[name] = variable{value, sh.level, true}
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
	if a.Name != nil {
		sh.bind(a.Name.Value, sh.valueOf(a))
	}
}

// bind sets a variable for the rest of the shell. Some are in the environment already.
func (sh *Shell) bind(name, value string) {
	sh.guard(name)
	if words.Any(name, "PATH HOME LD_* DYLD_* GIT_* *PAGER BASH_ENV", words.Like) {
		sh.Setenv(name, value)
	} else {
		sh.set(name, value)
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
		case a.Name == nil:
			if name, value, ok := strings.Cut(sh.text(a.Value), "="); ok {
				sh.guard(name)
				sh.Setenv(name, value)
			}
		}
		if a.Name != nil {
			if out = ""; c.Variant.Value == "export" {
				sh.Setenv(a.Name.Value, sh.Getenv(a.Name.Value))
			}
		}
	}
	return out
}
