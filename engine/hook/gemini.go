package hook

import (
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/decision"
)

// Gemini CLI does not document an ask, so it is taken to have none.
var gemini = &Host{
	Name: "gemini", Title: "Gemini CLI",
	AfterInstall: "Restart Gemini CLI to load the hooks.",
	triggers:     []trigger{{"BeforeTool", beforeTool, false}, {"AfterTool", afterTool, false}, {"BeforeAgent", prompt, false}, {"AfterAgent", turnEnd, false}},
	eventField:   "hook_event_name", resultField: "tool_response", answerField: "prompt_response",
	adjust: func(e *event, _ string, doc gjson.Result) {
		// The rest of the response repeats this for the screen.
		if content := doc.Get("tool_response.llmContent"); content.Exists() {
			e.result = jsontext.Value(doc.Get("tool_response.[llmContent,error]").Raw)
		}
	},
	carryOn: func(event) []byte { return encode(struct{}{}) },
	stop:    func(_ decision.Verdict, why string) []byte { return encode(plainAnswer{"deny", why}) },
	replace: func(_ jsontext.Value, readable, why string) []byte {
		return encode(plainAnswer{"deny", readable + "\n\n" + why})
	},
	sendBack: func(why string) []byte { return encode(plainAnswer{"deny", why}) },
	warn:     systemMessage,
	layout: layout{
		dir: ".gemini", userFile: "settings.json", projectFile: "settings.json",
		matcher: ".*", milliseconds: true, offSwitch: "hooksConfig.enabled", offValue: "false",
	},
}
