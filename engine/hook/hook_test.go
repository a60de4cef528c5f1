package hook

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"usher/engine/client/guard"
)

func staticHook(t *testing.T, host *Host, event string) Hook {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	return Hook{Host: host, Event: event, Static: true, Timeout: time.Minute}
}

func verdictOf(reply Reply) string {
	return gjson.GetBytes(reply.Output, "[verdict,hookSpecificOutput.permissionDecision,decision,permission].0").Str
}

type panickingReader struct{}

func (panickingReader) Read([]byte) (int, error) { panic("private input") }

func TestEveryFailureToReadGetsAnExplicitAnswer(t *testing.T) {
	silent, writer := io.Pipe()
	defer writer.Close()
	for host, want := range map[*Host]string{own: "ask", claude: "ask", codex: "deny", gemini: "deny", cursor: "deny"} {
		for name, input := range map[string]io.Reader{
			"empty": strings.NewReader(""), "not JSON": strings.NewReader("private input"), "a list": strings.NewReader("[]"),
			"no event": strings.NewReader("{}"), "error": iotest.ErrReader(io.ErrClosedPipe), "panic": panickingReader{}, "hang": silent,
		} {
			hook := staticHook(t, host, "")
			if name == "hang" {
				hook.Timeout = 10 * time.Millisecond
			}
			if reply := hook.Run(t.Context(), input); verdictOf(reply) != want || strings.Contains(string(reply.Output), "private") {
				t.Errorf("%s, %s: got %s, want %s", host.Name, name, reply.Output, want)
			}
		}
	}
}

func TestOddCallsAreDeniedOrAskedAbout(t *testing.T) {
	const start = `{"event":"pre_tool","tool_name":"Bash","tool_input":`
	for input, want := range map[string]string{
		"\uFEFF" + start + `{"command":"ls"}}` + "\r\n":                      "allow",
		start + `{"command":"echo \ud83d"}}`:                                 "allow",
		start + `{"command":"echo ` + "\xff" + `"}}`:                         "allow",
		start + `{"command":"ls\u0000"}}`:                                    "ask",
		start + `{"command":"r\u0000m -rf ~"}}`:                              "deny",
		start + `{"command":"rm -rf ~"}`:                                     "deny",
		start + `{"command":"ls"}`:                                           "ask",
		start + `{"command":"ls"}} {}`:                                       "ask",
		start + `{"command":"ls","command":"rm -rf ~"}}`:                     "ask",
		start + `{"command":"ls"},"tool_input":{}}`:                          "ask",
		start + `null}`:                                                      "ask",
		start + strings.Repeat("[", 1<<20):                                   "ask",
		`{"event":"other","tool_name":"Bash","tool_input":{"command":"ls"}}`: "ask",
		`{"event":"post_result"}`:                                            "ask",
	} {
		if reply := staticHook(t, own, "").Run(t.Context(), strings.NewReader(input)); verdictOf(reply) != want {
			t.Errorf("%.100q: got %s, want %s", input, reply.Output, want)
		}
	}
}

func TestADamagedEventNeverLetsItsCallPass(t *testing.T) {
	const whole = `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"rm -rf ~"}}`
	hook := staticHook(t, codex, "PreToolUse")
	rapid.Check(t, func(t *rapid.T) {
		input := whole[:rapid.IntRange(0, len(whole)).Draw(t, "cut")] + rapid.StringMatching(`[ \x00\\:,\[\]{]{0,4}`).Draw(t, "junk")
		if reply := hook.Run(t.Context(), strings.NewReader(input)); verdictOf(reply) != "deny" {
			t.Fatalf("%q: got %s", input, reply.Output)
		}
	})
}

func TestBrokenInputIsAnsweredInItsEventsForm(t *testing.T) {
	for _, test := range []struct {
		host        *Host
		event, want string
	}{
		{claude, "UserPromptSubmit", ""}, {claude, "PostToolUse", `{"continue":false,"stopReason":"Usher:`},
		{codex, "PostToolUse", `{"decision":"block"`}, {gemini, "AfterTool", `{"decision":"deny"`}, {gemini, "BeforeAgent", "{}"},
		{cursor, "beforeSubmitPrompt", `{"continue":true}`}, {cursor, "beforeShellExecution", `{"permission":"ask"`},
	} {
		got := string(staticHook(t, test.host, test.event).Run(t.Context(), strings.NewReader("{")).Output)
		if !strings.HasPrefix(got, test.want) || test.want == "" && got != "" {
			t.Errorf("%s %s: got %s, want %s", test.host.Name, test.event, got, test.want)
		}
	}
}

func TestCursorLeavesAnAskToTheEventThatEnforcesItOnlyIfThatIsInstalled(t *testing.T) {
	for _, test := range []struct{ installedFor, command, want string }{
		{"preToolUse", "git reset --hard", "allow"}, {"preToolUse", "rm -rf ~", "deny"}, {"", "git reset --hard", "deny"},
	} {
		input := `{"hook_event_name":"preToolUse","tool_name":"Shell","tool_input":{"command":"` + test.command + `"}}`
		if reply := staticHook(t, cursor, test.installedFor).Run(t.Context(), strings.NewReader(input)); verdictOf(reply) != test.want {
			t.Errorf("%+v: got %s", test, reply.Output)
		}
	}
}

func TestARedactedResultKeepsItsShape(t *testing.T) {
	image := strings.Repeat("QUJD", 300)
	result := []byte(`{"type":"text","file":{"content":"Good.\n\nBad one.\nBad two.\n\nFine.","lines":5},"Bad name here":true,"more":["Bad.",{"data":"` + image + `"}]}`)
	if got, want := resultText(result), "Good.\n\nBad one.\nBad two.\n\nFine.\n\nBad name here\n\nBad."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	want := strings.ReplaceAll(`{"type":"text","file":{"content":"Good.\n\n#\n\nFine.","lines":5},"#":true,"more":["#",{"data":"`+image+`"}]}`, "#", guard.Withheld)
	if got := string(redacted(result, "Good.\n\n[gone]\n\nFine.\n\n[gone]")); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestADirectoryThatTheAgentChoosesIsNotTheProject(t *testing.T) {
	for _, test := range []struct{ dir, command, want string }{
		{"/var/lib/postgresql", "rm -rf main", "fs.system_write"}, {"a/b", "rm -rf ../../..", "fs.wipe"}, {"web", "rm -rf dist", "{}"},
	} {
		input := `{"hook_event_name":"BeforeTool","cwd":"/srv/app","tool_name":"run_shell_command","tool_input":{"dir_path":"` + test.dir + `","command":"` + test.command + `"}}`
		if reply := staticHook(t, gemini, "").Run(t.Context(), strings.NewReader(input)); !strings.Contains(string(reply.Output), test.want) {
			t.Errorf("%+v: got %s", test, reply.Output)
		}
	}
}
