package mcp

import (
	"context"
	"os"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/client"
	"usher/engine/decision"
)

// hearsay is accepted and never sent on: the agent could write anything there.
type hearsay struct {
	UserRequest string `json:"userRequest,omitzero" jsonschema:"Not needed. What an agent reports of the user's wishes authorises nothing."`
}

type gateArguments struct {
	Tool  string         `json:"tool" jsonschema:"The name of the tool that you mean to call, such as Bash."`
	Input jsontext.Value `json:"input" jsonschema:"All of that tool's arguments, exactly as you will pass them."`
	Cwd   string         `json:"cwd,omitzero" jsonschema:"The directory that the tool would run in."`
	hearsay
}

func (c Config) gateTool() tool {
	return newTool("gate", "Gate a tool call",
		"Decide whether a tool call may run, without running it. The verdict is allow, ask (get the user's consent first) or deny, with reasons and safer ways.",
		func(ctx context.Context, in gateArguments) (*decision.Decision, error) {
			if in.Cwd == "" {
				in.Cwd, _ = os.Getwd() // The gate does without one.
			}
			return c.guard(ctx).Gate(ctx, client.ToolCall{Tool: in.Tool, Input: in.Input, Cwd: in.Cwd}), nil
		})
}
