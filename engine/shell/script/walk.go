package script

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
)

// stmts walks statements in order and returns their joined output.
func (sh *Shell) stmts(stmts []*syntax.Stmt, stdin string) string {
	if len(stmts) == 1 {
		return sh.stmt(stmts[0], stdin)
	}
	var out strings.Builder
	for _, stmt := range stmts {
		out.WriteString(sh.stmt(stmt, stdin))
	}
	return out.String()
}

func (sh *Shell) stmt(stmt *syntax.Stmt, stdin string) string {
	if stmt == nil || !sh.Spend(1) {
		return ""
	}
	sh.depth++
	wasForked := sh.forked
	sh.forked = sh.forked || stmt.Background
	stdin = sh.redirectInput(stmt, stdin)
	out := sh.redirectOutput(stmt, sh.command(stmt.Cmd, stdin))
	sh.forked = wasForked
	sh.depth--
	if !sh.Spend(len(out) / 4) {
		return ""
	}
	return out
}

func (sh *Shell) command(command syntax.Command, stdin string) string {
	switch c := command.(type) {
	case nil:
		return stdin // $(<file)
	case *syntax.CallExpr:
		return sh.simple(c, stdin)
	case *syntax.BinaryCmd:
		return sh.chain(c, stdin)
	case *syntax.Block:
		return sh.stmts(c.Stmts, stdin)
	case *syntax.Subshell:
		defer sh.Scope()()
		return sh.stmts(c.Stmts, stdin)
	case *syntax.IfClause:
		var out strings.Builder
		for ; c != nil; c = c.Else {
			out.WriteString(sh.stmts(c.Cond, stdin) + sh.maybe(c.Then, stdin))
		}
		return out.String()
	case *syntax.WhileClause:
		return sh.stmts(c.Cond, stdin) + sh.maybe(c.Do, stdin)
	case *syntax.ForClause:
		return sh.loop(c, stdin)
	case *syntax.CaseClause:
		var out strings.Builder
		sh.text(c.Word)
		for _, item := range c.Items {
			sh.fields(item.Patterns)
			out.WriteString(sh.maybe(item.Stmts, stdin))
		}
		return out.String()
	case *syntax.FuncDecl:
		return sh.declare(c, stdin)
	case *syntax.DeclClause:
		return sh.declareVariables(c)
	case *syntax.TimeClause:
		return sh.stmt(c.Stmt, stdin)
	case *syntax.CoprocClause:
		return sh.stmt(c.Stmt, "")
	}
	sh.substitutionsIn(command)
	return ""
}

func isPipe(op syntax.BinCmdOperator) bool { return op == syntax.Pipe || op == syntax.PipeAll }

// chain walks a pipeline or an and-or list. The tree leans left, so it is flattened, not recursed into.
func (sh *Shell) chain(c *syntax.BinaryCmd, stdin string) string {
	links := []*syntax.Stmt{c.Y}
	for {
		left, ok := c.X.Cmd.(*syntax.BinaryCmd)
		if !ok || isPipe(left.Op) != isPipe(c.Op) || len(c.X.Redirs) > 0 {
			break
		}
		c = left
		links = append(links, c.Y)
	}
	links = append(links, c.X)
	slices.Reverse(links)
	if !isPipe(c.Op) {
		return sh.stmt(links[0], stdin) + sh.maybe(links[1:], stdin)
	}
	wasForked := sh.forked
	sh.forked = true
	for _, link := range links {
		leave := sh.Scope()
		stdin = sh.stmt(link, stdin)
		leave()
	}
	sh.forked = wasForked
	return stdin
}

// maybe walks statements that might not run.
func (sh *Shell) maybe(stmts []*syntax.Stmt, stdin string) string {
	start := len(sh.journal)
	sh.branches++
	out := sh.stmts(stmts, stdin)
	sh.branches--
	sh.merge(start)
	return out
}

func (sh *Shell) loop(c *syntax.ForClause, stdin string) string {
	iteration, ok := c.Loop.(*syntax.WordIter)
	if !ok {
		sh.substitutionsIn(c.Loop)
		return sh.maybe(c.Do, stdin)
	}
	items := sh.fields(iteration.Items)
	if len(items) == 0 || len(items)*sh.unrolled > maxUnrolled {
		items = []string{mark.Of(items...)}
	}
	var out strings.Builder
	sh.unrolled *= len(items)
	for _, item := range items {
		sh.bind(iteration.Name.Value, item)
		out.WriteString(sh.maybe(c.Do, stdin))
	}
	sh.unrolled /= len(items)
	return out.String()
}

func (sh *Shell) simple(c *syntax.CallExpr, stdin string) string {
	args := sh.fields(c.Args)
	if len(args) == 0 {
		for _, assign := range c.Assigns {
			sh.assign(assign)
		}
		return ""
	}
	if len(c.Assigns) > 0 {
		// Only these bindings end with the command: `X=1 cd dir` still moves.
		start := len(sh.journal)
		for _, assign := range c.Assigns {
			if assign.Name != nil {
				sh.Setenv(assign.Name.Value, sh.valueOf(assign))
			}
		}
		for _, earlier := range sh.journal[start:] {
			defer sh.restore(earlier)
		}
	}
	if alias := sh.vars[aliasPrefix+args[0]].value; alias != "" {
		sh.set(aliasPrefix+args[0], "")
		defer sh.set(aliasPrefix+args[0], alias)
		sh.eval(alias+" "+Quote(args[1:]...), stdin)
	}
	if f := sh.functions[args[0]]; f != nil {
		// The definition may be out of scope by now, so the program of that name is judged too.
		sh.call(f, args[1:], stdin)
	}
	return sh.Exec(args, stdin)
}

func (sh *Shell) declare(c *syntax.FuncDecl, stdin string) string {
	if c.Name == nil {
		return sh.stmt(c.Body, stdin)
	}
	if sh.functions == nil {
		sh.functions = map[string]*function{}
	}
	if earlier := sh.functions[c.Name.Value]; earlier != nil && !earlier.called {
		sh.call(earlier, nil, "")
	}
	sh.functions[c.Name.Value] = &function{body: c.Body}
	return ""
}

func (sh *Shell) call(f *function, args []string, stdin string) {
	if f.active {
		if sh.forked && sh.branches == f.branches {
			sh.Flag("system.fork_bomb")
		}
		return
	}
	parameters, _ := sh.lookup("@")
	wasForked := sh.forked
	f.called, f.active, f.branches, sh.forked = true, true, sh.branches, false
	sh.setParameters(args)
	sh.Print(sh.stmt(f.body, stdin))
	sh.set("@", parameters)
	f.active, sh.forked = false, wasForked
}

func isSocket(name string) bool {
	return strings.HasPrefix(name, "/dev/tcp/") || strings.HasPrefix(name, "/dev/udp/")
}

func (sh *Shell) redirectInput(stmt *syntax.Stmt, stdin string) string {
	for _, r := range stmt.Redirs {
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			stdin = sh.document(r)
		case syntax.WordHdoc:
			stdin = sh.text(r.Word) + "\n"
		case syntax.RdrIn:
			if name := sh.text(r.Word); isSocket(name) {
				sh.Note(effect.Network)
				stdin = mark.Download
			} else {
				stdin = sh.ReadFile(name)
			}
		}
	}
	return stdin
}

func (sh *Shell) redirectOutput(stmt *syntax.Stmt, out string) string {
	shown := out
	for _, r := range stmt.Redirs {
		mode := effect.Overwrite
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc, syntax.RdrIn:
			continue
		case syntax.AppOut, syntax.AppAll, syntax.RdrInOut:
			mode = effect.Edit
		}
		if r.Word == nil {
			continue
		}
		if sink, ok := r.Word.Parts[0].(*syntax.ProcSubst); ok {
			sh.Print(sh.stmts(sink.Stmts, out))
			continue
		}
		for _, name := range sh.fields([]*syntax.Word{r.Word}) {
			switch {
			case (r.Op == syntax.DplOut || r.Op == syntax.DplIn) && strings.Trim(name, "0123456789-") == "":
			case isSocket(name):
				sh.Send(out)
				if mark.Has(out, mark.Interactive) {
					sh.Flag("exec.remote_shell")
				}
			case r.N != nil && r.N.Value != "1":
				sh.Write(sh.Path(name), mode)
			case name != "/dev/stdout" && name != "/dev/stderr" && name != "/dev/tty":
				sh.WriteFile(name, out, mode)
				shown = ""
			}
		}
	}
	return shown
}
