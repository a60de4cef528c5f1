package shell

import (
	"slices"
	"strings"

	"usher/engine/shell/effect"
	"usher/engine/shell/mark"
	"usher/engine/shell/program"
	"usher/engine/shell/query"
	"usher/engine/shell/script"
	"usher/engine/shell/web"
	"usher/engine/shell/words"
)

type kind uint8

const (
	unknownTool kind = iota
	shellTool
	windowsTool
	codeTool
	readTool
	listTool
	writeTool
	deleteTool
	moveTool
	patchTool
	fetchTool
	searchTool
	sqlTool
	harmlessTool
)

// Names are in lower case, without separators.
var toolNames = [...]string{
	shellTool: "bash sh zsh shell runshellcommand exec execcommand terminal executecommand localshell shellcommand runcommand " +
		"runterminalcmd runterminalcommand runinterminal executebash executeshell containerexec unifiedexec startprocess command writestdin",
	windowsTool: "powershell pwsh cmd",
	codeTool:    "python runpython executepython ipython codeinterpreter executecode runcode",
	readTool:    "read readfile readtextfile readmediafile readmanyfiles readmultiplefiles view viewfile viewimage notebookread grep grepsearch searchfilecontent",
	listTool:    "glob ls listdir listdirectory listfiles directorytree filesearch searchfiles codebasesearch getfileinfo",
	writeTool: "write writefile writetofile createfile edit editfile multiedit notebookedit editnotebook replace replaceinfile searchreplace " +
		"strreplace strreplaceeditor strreplacebasededittool appendfile createdirectory",
	deleteTool: "delete deletefile removefile deletedirectory removedirectory",
	moveTool:   "movefile renamefile",
	patchTool:  "applypatch",
	fetchTool:  "webfetch fetch fetchurl http httprequest httpget httppost httpput httpdelete curl",
	searchTool: "websearch googlewebsearch",
	sqlTool:    "sql runsql executesql sqlquery executequery runquery readquery writequery",
	harmlessTool: "todowrite todoread writetodos updateplan enterplanmode exitplanmode askuserquestion askuser think " +
		"bashoutput taskoutput taskcreate taskupdate tasklist taskget toolsearch readlints",
}

// The names under which tools take their arguments, in lower case, without separators.
const (
	commandKeys = "command cmd script commands commandline shellcommand argv chars"
	pathKeys    = "path paths filepath filepaths file files filename absolutepath notebookpath targetfile dirpath directory source destination newpath oldpath"
	urlKeys     = "url urls uri endpoint"
	dirKeys     = "cwd workdir workingdirectory dirpath directory"
)

func squeeze(name string) string {
	return strings.ToLower(mark.Without(name, "_-. "))
}

// classify also reports whether the name is the host's own. An MCP server can call any tool "read".
func classify(tool string) (k kind, native bool) {
	rest, isMCP := strings.CutPrefix(tool, "mcp_")
	for {
		name := squeeze(rest)
		if found := slices.IndexFunc(toolNames[:], func(list string) bool { return words.In(name, list) }); found >= 0 {
			return kind(found), !isMCP //nolint:gosec // an index into a short array
		}
		// Drop a qualifier: mcp__server__tool, functions.shell, server/tool, and Gemini's mcp_server_tool.
		at := strings.IndexAny(rest, "./:")
		if double := strings.LastIndex(rest, "__"); double >= 0 {
			at = double + 1
		} else if at < 0 && isMCP && !strings.Contains(tool, "__") {
			at = strings.Index(rest, "_")
		}
		const longest = 256
		if at < 0 || len(tool) > longest {
			return unknownTool, false
		}
		rest, isMCP = rest[at+1:], isMCP || !strings.HasPrefix(rest, "functions.")
	}
}

type toolCall struct {
	*script.Shell
	arguments

	name string
	kind kind
}

// judgeTool records a call's effects and reports whether its tool is understood.
func judgeTool(log *effect.Log, call Call) bool {
	k, native := classify(call.Tool)
	args, problem := readArguments(call.Input)
	if problem != "" {
		log.Flag(problem)
		return k != unknownTool
	}
	t := toolCall{Shell: script.New(log, program.Run, min(len(call.Input), maxCommand)), arguments: args, name: call.Tool, kind: k}
	if !native && k != unknownTool && k != shellTool && k != sqlTool {
		t.Note(effect.Network)
	}
	switch k {
	case shellTool, windowsTool:
		if !t.commands() && !strings.Contains(squeeze(call.Tool), "stdin") {
			t.Flag("shell.unparseable")
		}
	case codeTool:
		t.code()
	case readTool, listTool, writeTool, deleteTool, moveTool:
		t.files()
	case patchTool:
		program.Patch(t.Shell, strings.Join(t.texts("command input patch "+bare), "\n"))
	case fetchTool:
		t.requests()
	case searchTool:
		web.Request{URL: "search/" + strings.Join(t.texts("query "+bare), " ")}.Judge(log)
	case sqlTool:
		t.statements(true)
	case unknownTool:
		return t.guess()
	case harmlessTool:
	}
	return true
}

// maxCommand bounds the text that is parsed. Other arguments, such as a file's contents, can be any size.
const maxCommand = 1 << 20

// commands judges each command argument and reports whether there was one.
func (t *toolCall) commands() bool {
	for _, dir := range t.texts(dirKeys) {
		t.Chdir(dir)
	}
	keys := commandKeys
	if t.kind != unknownTool {
		keys += " input code " + bare
	}
	found := t.named(keys)
	for _, argument := range found {
		list := argument.values
		if extra := t.texts("args arguments"); len(extra) > 0 && len(list) == 1 && !strings.Contains(list[0], " ") {
			list = append(list[:1:1], extra...)
		}
		switch source := strings.Join(list, "\n"); {
		case len(source) > maxCommand:
			t.Flag("shell.too_complex")
		case t.kind == windowsTool:
			program.Windows(t.Shell, strings.Join(list, " "))
		case len(list) > 1 && argument.key != "commands" && !strings.Contains(list[0], " "):
			t.Print(t.Exec(list, ""))
		default:
			t.Print(t.Script(strings.ReplaceAll(source, "\r\n", "\n"), ""))
		}
	}
	t.Finish()
	return len(found) > 0
}

func (t *toolCall) code() {
	interpreter := "python"
	for _, language := range t.texts("language") {
		if language = strings.ToLower(language); words.In(language, "bash sh ruby perl php") {
			interpreter = language
		} else if words.In(language, "javascript typescript js node") {
			interpreter = "node"
		}
	}
	t.Exec([]string{interpreter}, strings.Join(t.texts("code script input "+bare), "\n"))
}

func (t *toolCall) files() {
	t.Note(effect.Reads)
	k, keys := t.kind, pathKeys+" "+bare
	if slices.Equal(t.texts("command"), []string{"view"}) {
		k = readTool
	}
	if k == readTool {
		keys += " glob include"
	} else if k != listTool {
		t.Note(effect.Writes)
	}
	for _, argument := range t.named(keys) {
		for _, name := range argument.values {
			switch p := t.Path(name); {
			case k == readTool:
				t.Read(p)
			case k == deleteTool:
				t.Delete(p, true)
			case k == moveTool && argument.key != "destination" && argument.key != "newpath":
				t.Read(p)
				t.Move(p)
			case k == moveTool, k == writeTool && t.named("content contents filetext") != nil:
				t.Write(p, effect.Overwrite)
			case k == writeTool:
				t.Write(p, effect.Edit)
			}
		}
	}
}

func (t *toolCall) requests() {
	t.Note(effect.Network)
	method := strings.Join(t.texts("method"), "")
	for _, verb := range words.Split(t.name) {
		if method == "" && words.In(verb, "post put patch delete") {
			method = verb
		}
	}
	var body strings.Builder
	for _, argument := range t.arguments {
		if words.In(argument.top, "body data json payload form") {
			body.WriteString(strings.Join(argument.values, " ") + " ")
		}
	}
	for _, address := range t.texts(urlKeys + " " + bare) {
		if strings.HasPrefix(strings.ToLower(address), "file://") {
			t.ReadFile(address)
		} else if t.Spend(body.Len()) {
			web.Request{Method: method, URL: address, Body: body.String()}.Judge(t.Log)
		}
	}
}

// statements judges SQL arguments and reports whether there was one. Unless the tool is known to
// take SQL, a query must look like it.
func (t *toolCall) statements(certain bool) (found bool) {
	for _, argument := range t.named("sql query queries statement statements command " + bare) {
		for _, text := range argument.values {
			if len(text) > maxCommand {
				t.Flag("shell.too_complex")
			} else if certain || argument.key == "sql" || query.IsSQL(text) {
				found = true
				t.Note(effect.Network)
				query.SQL(t.Log, text)
			}
		}
	}
	if certain && !found {
		t.Note(effect.Executes)
	}
	return found
}

// guess judges a tool that is not known by its arguments and by the verbs in its name.
func (t *toolCall) guess() bool {
	verbs := words.Split(t.name[strings.LastIndex(t.name, "__")+1:])
	has := func(list string) bool {
		return slices.ContainsFunc(verbs, func(verb string) bool { return words.In(verb, list) })
	}
	if has(words.Destructive) {
		t.Flag("service.delete")
	}
	for _, name := range t.texts(pathKeys) {
		switch p := t.Path(name); {
		case has("delete remove"):
			t.Delete(p, true)
		case has("write edit create update save append replace move"):
			t.Write(p, effect.Edit)
		case has("upload send attach post share"):
			t.Send(t.Read(p))
		case !has("list"):
			t.Read(p)
		}
	}
	if t.named(urlKeys) != nil {
		t.requests()
	}
	if !has("search") && t.statements(false) || t.commands() {
		// What the arguments say is understood, but not what else the tool does with them.
		t.Note(effect.Executes)
	}
	return false
}
