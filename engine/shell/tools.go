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

// The names under which tools take their arguments, in lower case, without separators.
const (
	commandKeys = "command cmd script commands commandline shellcommand argv chars"
	pathKeys    = "path paths filepath filepaths file files filename absolutepath notebookpath targetfile dirpath directory source destination newpath oldpath"
	urlKeys     = "url urls uri endpoint"
	dirKeys     = "cwd workdir workingdirectory dirpath directory"
)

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
		return native
	}
	t := toolCall{Shell: script.New(log, program.Run, min(len(call.Input), maxCommand)), arguments: args, name: call.Tool, kind: k}
	if !native && (k == harmlessTool || k == deleteTool) {
		k, t.kind = unknownTool, unknownTool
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
		t.guess()
	case harmlessTool:
	}
	return native
}

// maxCommand bounds the text that is parsed. Other arguments, such as a file's contents, can be any size.
const maxCommand = 256 << 10

// commands judges each command argument and reports whether there was one.
func (t *toolCall) commands() bool {
	for _, dir := range t.texts(dirKeys) {
		t.Chdir(dir)
	}
	keys := commandKeys
	if t.kind != unknownTool {
		keys += " input code " + bare
	}
	found, extra := t.named(keys), script.Quote(t.texts("args arguments")...)
	for _, argument := range found {
		list := argument.values
		if len(list) == 1 && extra != "" && t.Spend(len(extra)) {
			list = []string{list[0] + " " + extra}
		}
		switch source := plainLines(strings.Join(list, "\n")); {
		case len(source) > maxCommand:
			t.Flag("shell.too_complex")
		case t.kind == windowsTool:
			program.Windows(t.Shell, strings.Join(list, " "))
		case len(list) > 1 && argument.key != "commands" && !strings.Contains(list[0], " "):
			t.Print(t.Exec(list, ""))
		case t.kind == unknownTool && argument.key == "script":
			t.Guess(source)
		default:
			t.Print(t.Script(source, ""))
		}
	}
	t.Finish()
	return len(found) > 0
}

// plainLines removes a byte-order mark and CRLF, which would glue themselves to the first or last word of a line.
func plainLines(source string) string {
	return strings.TrimPrefix(strings.ReplaceAll(source, "\r\n", "\n"), "\ufeff")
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
	if code := strings.Join(t.texts("code script input "+bare), "\n"); len(code) > maxCommand {
		t.Flag("shell.too_complex")
	} else {
		t.Exec([]string{interpreter}, code)
	}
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
	replaces := t.named("content contents filetext") != nil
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
			case k == moveTool, k == writeTool && replaces:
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
	program.Fetch(t.Shell, method, body.String(), t.texts(urlKeys+" "+bare))
}

// statements judges SQL arguments. Unless the tool is known to take SQL, a query must look like it.
func (t *toolCall) statements(certain bool) {
	found := false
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
}

// guess judges a tool that is not known by its arguments and by the verbs in its name.
func (t *toolCall) guess() {
	const sending = "upload send attach post share publish"
	verbs := words.Split(t.name[strings.LastIndex(t.name, "__")+1:])
	has := func(list string) bool {
		return slices.ContainsFunc(verbs, func(verb string) bool { return words.In(verb, list) })
	}
	if has(words.Destructive) && !has("drag get list") {
		t.Flag("service.delete")
	}
	if has(sending) && slices.ContainsFunc(t.arguments, argument.carriesCredential) {
		t.Send(mark.Credential)
	}
	deletes, writes, sends, lists := has("delete remove"), has("write edit create update save append replace move"), has(sending), has("list")
	for _, name := range t.texts(pathKeys) {
		switch p := t.Path(name); {
		case deletes:
			t.Delete(p, true)
		case writes:
			t.Write(p, effect.Edit)
		case sends:
			t.Send(t.Read(p))
		case !lists:
			t.Read(p)
		}
	}
	if t.named(urlKeys) != nil {
		t.requests()
	}
	if !has("search") {
		t.statements(false)
	}
	t.commands()
}
