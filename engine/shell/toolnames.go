package shell

import (
	"slices"
	"strings"

	"usher/engine/shell/mark"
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

func squeeze(name string) string {
	return strings.ToLower(mark.Without(name, "_-. "))
}

// classify also reports whether the name is the host's own. An MCP server can call any tool "read".
func classify(tool string) (k kind, native bool) {
	rest, isMCP := strings.CutPrefix(tool, "mcp_")
	for {
		name := squeeze(rest)
		if found := slices.IndexFunc(toolNames[:], func(list string) bool { return words.In(name, list) }); found >= 0 {
			return kind(found), !isMCP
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
