package hook

import (
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/decision"
)

var claude = &Host{
	Name: "claude", Title: "Claude Code",
	AfterInstall: "Start a new Claude Code session to load the hooks. Their questions appear in Claude Code itself, not in the console's Approvals.",
	triggers:     []trigger{{"PreToolUse", beforeTool, true}, {"PostToolUse", afterTool, false}, {"UserPromptSubmit", prompt, false}, {"Stop", turnEnd, false}},
	eventField:   "hook_event_name", resultField: "tool_response", answerField: "last_assistant_message",
	carryOn: silence, stop: permissionDecision, sendBack: blockStop, warn: systemMessage,
	replace: func(result jsontext.Value, readable, why string) []byte {
		// A block leaves the result readable, and a replacement of another shape is ignored.
		if result == nil {
			return encode(claudeAnswer{Continue: new(false), StopReason: why})
		}
		return encode(claudeAnswer{Specific: claudeSpecific{Event: "PostToolUse", Output: redacted(result, readable), Context: why}})
	},
	layout: layout{
		dir: ".claude", dirVariable: "CLAUDE_CONFIG_DIR", userFile: "settings.json", projectFile: "settings.local.json",
		matcher: "*", onFailure: "block", offSwitch: "disableAllHooks", offValue: "true",
	},
}

// Codex shares Claude Code's forms, but runs the tool on ask, and lets a block replace the result.
var codex = &Host{
	Name: "codex", Title: "Codex",
	AfterInstall: "Codex skips new hooks until you trust them: open Codex and run /hooks.",
	triggers:     []trigger{{"PreToolUse", beforeTool, false}, {"PostToolUse", afterTool, false}, {"UserPromptSubmit", prompt, false}, {"Stop", turnEnd, false}},
	eventField:   "hook_event_name", resultField: "tool_response", answerField: "last_assistant_message",
	carryOn: silence, stop: permissionDecision, sendBack: blockStop, warn: systemMessage,
	replace: func(_ jsontext.Value, readable, why string) []byte {
		return encode(plainAnswer{"block", readable + "\n\n" + why})
	},
	layout: layout{dir: ".codex", dirVariable: "CODEX_HOME", userFile: "hooks.json", projectFile: "hooks.json", matcher: "*"},
}

type claudeAnswer struct {
	Continue   *bool          `json:"continue,omitzero"`
	StopReason string         `json:"stopReason,omitzero"`
	Specific   claudeSpecific `json:"hookSpecificOutput,omitzero"`
}

type claudeSpecific struct {
	Event    string           `json:"hookEventName"`
	Decision decision.Verdict `json:"permissionDecision,omitzero"`
	Reason   string           `json:"permissionDecisionReason,omitzero"`
	Output   jsontext.Value   `json:"updatedToolOutput,omitzero"`
	Context  string           `json:"additionalContext,omitzero"`
}

// silence leaves the call to the host. An "allow" would skip the host's own prompt.
func silence(event) []byte { return nil }

func permissionDecision(verdict decision.Verdict, why string) []byte {
	return encode(claudeAnswer{Specific: claudeSpecific{Event: "PreToolUse", Decision: verdict, Reason: why}})
}
