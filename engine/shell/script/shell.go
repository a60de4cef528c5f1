// Package script walks shell source as a shell would run it, without running anything. It expands
// words, tracks variables, functions, the directory and pipes, and hands each command to a Runner.
package script

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
	"usher/engine/shell/paths"
)

// Runner judges one command and returns what is known of its output.
type Runner func(sh *Shell, args []string, stdin string) string

// Shell is the state of one walk.
type Shell struct {
	*effect.Log

	run       Runner
	vars      map[string]variable
	journal   []binding // earlier values of vars, for leaving a subshell or a branch
	functions map[string]*function
	files     map[string]string // what the script itself wrote
	budget    int
	depth     int
	level     int  // how many child shells deep it is
	branches  int  // how many conditions enclose the current statement
	unrolled  int  // how many times the enclosing loops repeat it
	forked    bool // it is in a pipeline or in the background
}

type function struct {
	body           *syntax.Stmt
	called, active bool
	branches       int
}

// Work is counted in bytes handled, so the time of a walk is bounded by a multiple of its input.
const (
	baseBudget    = 512 << 10
	budgetPerByte = 16
	stepCost      = 32
	maxDepth      = 200
	maxUnrolled   = 64
)

// New starts a walk in the project directory, with a budget for size bytes of input.
func New(log *effect.Log, run Runner, size int) *Shell {
	return &Shell{Log: log, run: run, budget: baseBudget + budgetPerByte*size, unrolled: 1}
}

// Spend charges n bytes of work and reports whether the walk may go on.
func (sh *Shell) Spend(n int) bool {
	within := sh.budget >= 0
	if sh.budget -= n; sh.depth > maxDepth {
		sh.budget = -1
	}
	if within && sh.budget < 0 {
		sh.Flag("shell.too_complex")
	}
	return sh.budget >= 0
}

// Script walks source in a child shell whose parameters $0, $1… are args.
func (sh *Shell) Script(source, stdin string, args ...string) string {
	defer sh.Scope()()
	sh.level++
	defer func() { sh.level-- }()
	if len(args) > 0 {
		sh.set("0", args[0])
		sh.setParameters(args[1:])
	}
	return sh.eval(source, stdin)
}

// Guess walks text that may not be shell source at all, so a syntax error is no finding.
func (sh *Shell) Guess(text string) {
	defer sh.Scope()()
	sh.stmts(sh.parse(text, false), "")
}

// Exec judges a command given as separate words.
func (sh *Shell) Exec(args []string, stdin string) string {
	cost := stepCost + len(stdin)
	for _, arg := range args {
		cost += len(arg) + 1
	}
	if len(args) == 0 || !sh.Spend(cost) {
		return ""
	}
	sh.depth++
	defer func() { sh.depth-- }()
	if out, ok := sh.builtin(args, stdin); ok {
		return out
	}
	return sh.run(sh, args, stdin)
}

// Finish walks the functions that nothing called, since a later call in the same shell can.
func (sh *Shell) Finish() {
	for pending := true; pending; {
		pending = false
		for _, name := range slices.Sorted(maps.Keys(sh.functions)) {
			if f := sh.functions[name]; sh.Spend(stepCost) && !f.called {
				pending = true
				sh.call(f, []string{mark.Unknown}, "")
			}
		}
	}
}

func (sh *Shell) eval(source, stdin string) string { return sh.stmts(sh.parse(source, true), stdin) }

func (sh *Shell) parse(source string, strict bool) []*syntax.Stmt {
	if !sh.Spend(stepCost + len(source)) {
		return nil
	}
	stmts, err := parse(source)
	if errors.Is(err, errTooDeep) {
		sh.Flag("shell.too_complex")
	} else if err != nil && strict {
		sh.Flag("shell.unparseable")
	}
	return stmts
}

// Path resolves text against the current directory.
func (sh *Shell) Path(text string) paths.Path {
	dir := sh.dir()
	if !sh.Spend(len(dir)/4 + len(text)) {
		return paths.Path{Abs: mark.Unknown}
	}
	return sh.Places.Resolve(dir, text)
}

// ReadFile judges reading a file and returns what is known of its contents.
func (sh *Shell) ReadFile(name string) string {
	p := sh.Path(name)
	contents := sh.Read(p)
	if written, ok := sh.Written(name); ok && contents == mark.File {
		return written
	}
	return contents
}

// Written returns the contents of a file that the script made, or of a process substitution.
func (sh *Shell) Written(name string) (string, bool) {
	if len(sh.files) == 0 {
		return "", false
	}
	contents, ok := sh.files[sh.Path(name).Abs]
	if !sh.Spend(len(contents)) {
		return "", false
	}
	return contents, ok
}

// WriteFile judges writing a file and remembers its contents.
func (sh *Shell) WriteFile(name, contents string, mode effect.Mode) {
	p := sh.Path(name)
	sh.Write(p, mode)
	if p.Zone == paths.Stream || !sh.Spend(len(contents)) {
		return
	}
	if mark.Has(contents, mark.OwnSecret) {
		sh.Flag("usher.secrets")
	}
	if p.IsShellStartup() && (!mark.Any(contents) || mark.Has(contents, mark.Download)) {
		sh.depth++
		sh.Guess(contents) // the next shell will run it
		sh.depth--
	}
	if mode == effect.Edit {
		contents = sh.files[p.Abs] + contents
	}
	sh.remember(p.Abs, contents)
}

func (sh *Shell) remember(abs, contents string) {
	if sh.files == nil {
		sh.files = map[string]string{}
	}
	if sh.Spend(len(contents)) {
		sh.files[abs] = contents
	}
}

// Quote writes shell source with one word for each text.
func Quote(texts ...string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}
