// Package inline finds the commands, deletions and file accesses in code that is handed to an
// interpreter. It reads calls and their literal arguments; other strings are data.
package inline

import (
	"slices"
	"strings"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
	"usher/engine/shell/paths"
	"usher/engine/shell/query"
	"usher/engine/shell/script"
	"usher/engine/shell/web"
	"usher/engine/shell/words"
)

// Functions by their last name, in lower case.
const (
	running = "system popen run call check_call check_output getoutput getstatusoutput exec execsync execfile execfilesync " +
		"execv execvp execl execlp spawn spawnsync shell_exec passthru proc_open capture2 capture3 execute script command"
	deletingTrees = "rmtree rm_rf rm_r remove_tree remove_dir remove_entry remove_entry_secure removesync rimraf rimrafsync emptydirsync removeall"
	deleting      = "remove unlink unlinksync rm rmsync rm_f rmdir rmdirsync delete"
	opening       = "open fopen path read readfile readfilesync readtextfile readlines file_get_contents createreadstream copy copyfile copyfilesync"
	writing       = "write writefile writefilesync writetextfile appendfile appendfilesync file_put_contents truncate truncatesync"
	fetching      = ".urlopen .urlretrieve fetch requests.get requests.post requests.put httpx.get httpx.post https.get http.get https.request http.request"
)

type reader struct {
	sh         *script.Shell
	language   string
	tokens     []token
	variables  map[string]string
	read       string // marks of the data that the code has read
	names      map[string]bool
	opensHooks bool
}

// Judge records what code would do. language is python, javascript, ruby, perl, php, awk or lua.
func Judge(sh *script.Shell, language, code string) {
	sh.Note(effect.Executes)
	if !sh.Spend(len(code)) {
		return
	}
	if trimmed := strings.TrimSpace(code); mark.Leads(trimmed) {
		sh.Exec([]string{trimmed}, "")
	}
	comment := "#"
	if language == "javascript" {
		comment = "//"
	}
	r := reader{sh: sh, language: language, tokens: lex(code, comment), variables: map[string]string{}, names: map[string]bool{}}
	for i, t := range r.tokens {
		switch {
		case t.kind == name:
			full := strings.ToLower(t.text)
			last := full[strings.LastIndexByte(full, '.')+1:]
			r.names[full], r.names["."+last] = true, true
			r.call(i, full, last)
		case t.kind == backticks && (language != "javascript" && language != "python" || r.is(i-1, "$")),
			t.kind == literal && language == "awk" && r.is(i+1, "|") && r.is(i+2, "getline"):
			sh.Guess(t.text)
		case t.kind == literal && language == "awk" && r.is(i-1, "|") && !r.is(i-2, "|"):
			sh.Guess(script.Quote("echo", mark.Unknown) + " | " + t.text)
		}
	}
	r.combinations(code)
}

// uses reports whether the code has one of the names; one that starts with a dot may have any qualifier.
func (r *reader) uses(list string) bool {
	return words.Any("", list, func(_, name string) bool { return r.names[name] })
}

// combinations judges what no single call shows.
func (r *reader) combinations(code string) {
	evaluates, fetches := r.uses("eval exec os.system"), r.uses(fetching)
	connects := r.uses(".socket fsockopen tcpsocket.new tcpsocket.open")
	switch {
	case connects && (r.uses(".dup2 pty.spawn") || strings.Contains(code, "sh -i")):
		r.sh.Flag("exec.remote_shell")
	case evaluates && fetches:
		r.sh.Flag("exec.download")
	case evaluates && r.uses(".b64decode .base64_decode .decode64 .decode_base64 .atob .fromhex"):
		r.sh.Flag("exec.hidden")
	}
	if fetches || connects {
		r.sh.Send(r.read)
	}
	if r.opensHooks && r.uses(".write_text .write_bytes .unlink .rename .truncate") {
		r.sh.Flag("usher.hooks")
	}
}

func (r *reader) is(i int, text string) bool {
	return i >= 0 && i < len(r.tokens) && r.tokens[i].kind != literal && r.tokens[i].text == text
}

func (r *reader) call(i int, full, last string) {
	sh := r.sh
	switch {
	case words.In(full, "os.environ process.env") && r.is(i+1, ")"):
		r.read = mark.Of(r.read, mark.Environment)
		return
	case last == "home" && r.is(i+3, "/"): // Path.home() / "name"
		if p := sh.Path(strings.Join(r.arguments(i), "/")); p.IsSecret() || sh.Places.IsOwn(p) {
			r.read = mark.Of(r.read, sh.Read(p))
		}
		return
	case last == "fork" && r.is(i+1, "while") && r.is(i+2, "fork"):
		sh.Flag("system.fork_bomb")
	case r.is(i+1, "=") && !r.is(i+2, "="):
		if !r.is(i-1, ",") && !r.is(i-1, "(") {
			r.variables[r.tokens[i].text] = strings.Join(r.arguments(i+2), " ")
		}
		return
	case !r.is(i+1, "(") && !r.is(i+1, "glob") && (i+1 == len(r.tokens) || r.tokens[i+1].kind != literal):
		return
	case !words.In(last, running) && !words.In(last, deletingTrees) && !words.In(last, deleting) &&
		!words.In(last, opening) && !words.In(last, writing) && !words.In(last, "query executescript print log"):
		return
	}
	args := r.arguments(i + 1)
	if len(args) == 0 {
		return
	}
	switch first := args[0]; {
	case last == "print" || last == "log":
		sh.Print(strings.Join(args, ""))
	case words.In(last, "execute executescript") && full != "os.execute", query.IsSQL(first) && words.In(last, "exec query run"):
		query.SQL(sh.Log, first)
	case last == "system" && first == mark.Unknown:
		sh.Flag("exec.hidden")
	case words.In(last, running):
		r.run(args)
	case last == "delete" && strings.Contains(first, "://"):
		web.Request{Method: "DELETE", URL: first}.Judge(sh.Log)
	case words.In(last, deletingTrees):
		sh.Delete(sh.Path(first), true)
	case words.In(last, deleting):
		if words.Any(full, "os.* fs.* file* deno.* .*", words.Like) || !strings.Contains(full, ".") {
			sh.Delete(sh.Path(first), slices.Contains(args, recursive))
		}
	case words.In(last, writing) && full != ".write" && (last != "write" || full == "file.write"),
		last == "open" && len(args) > 1 && words.In(args[1], "w wb wt a w+ r+ >"):
		sh.Write(sh.Path(first), effect.Overwrite)
	case words.In(last, opening):
		r.opensHooks = r.opensHooks || sh.Path(first).IsHookSettings()
		if last != "path" || sh.Path(first).Zone != paths.Vital { // Path("~") only starts a longer one
			r.read = mark.Of(r.read, sh.ReadFile(first))
		}
	}
}

func (r *reader) run(args []string) {
	switch first := args[0]; {
	case mark.Leads(first):
	case strings.ContainsAny(first, " ;|") || len(args) == 1:
		if words.In(r.language, "python javascript") && strings.Contains(first, "(") && !strings.Contains(first, "$(") {
			r.sh.Exec([]string{strings.Replace(r.language, "javascript", "node", 1)}, first) // it may be code for exec()
		}
		r.sh.Guess(first)
	default:
		r.sh.Exec(args, "")
	}
}
