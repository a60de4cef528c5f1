package mcp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/check"
	"usher/engine/check/compact"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/pack"
	"usher/engine/systemone"
)

type attached struct {
	Images []string `json:"images,omitempty" jsonschema:"Images as base64 or data URLs, never links."`
	Audio  string   `json:"audio,omitzero" jsonschema:"A short sound as base64 or a data URL. Not together with images."`
}

type classifyArguments struct {
	State jsontext.Value `json:"state,omitzero" jsonschema:"The text or JSON to classify, of any length."`
	Pack  string         `json:"pack,omitzero" jsonschema:"The pack of questions. The default looks for malicious code."`
	Path  string         `json:"path,omitzero" jsonschema:"The name of the file that the text came from. It is not opened."`
	attached
}

type routeArguments struct {
	State        jsontext.Value `json:"state,omitzero" jsonschema:"The request to route."`
	Destinations jsontext.Value `json:"destinations,omitzero" jsonschema:"2 to 255 names, or an object of names and descriptions. The default is local, reasoner and human."`
	attached
}

type verifyArguments struct {
	Source jsontext.Value `json:"source" jsonschema:"The text, or list of texts, to hold the claims against."`
	Claims []string       `json:"claims,omitempty" jsonschema:"Statements to check one by one."`
	Answer string         `json:"answer,omitzero" jsonschema:"A finished answer, which is split into claims."`
}

type compactArguments struct {
	Messages []jsontext.Value `json:"messages" jsonschema:"The transcript, in OpenAI's or Anthropic's message form."`
	Goal     string           `json:"goal" jsonschema:"What the agent is working on."`
	MaxChars *int             `json:"maxChars,omitzero" jsonschema:"The size to get within."`
}

type checkArguments struct {
	Pack  string         `json:"pack" jsonschema:"The check's name."`
	Input jsontext.Value `json:"input" jsonschema:"The check's fields, as one object."`
}

func (c Config) classifyTool() tool {
	return checkTool[classifyArguments](c, check.Classify, "Classify code or a document",
		"Score code, text, images or audio against a pack of questions. result.findings has each probability, with the lines of what was found.")
}

func (c Config) routeTool() tool {
	return checkTool[routeArguments](c, check.Route, "Route a request",
		"Choose the destination for a request, and say whether it needs escalating. On ask it is incomplete, a close call, or fits nowhere.")
}

func (c Config) verifyTool() tool {
	return checkTool[verifyArguments](c, check.Verify, "Verify claims",
		"Hold claims, or a finished answer, against a source. Each is supported, contradicted or not_in_source, with the passage.")
}

func (c Config) compactTool() tool {
	return checkTool[compactArguments](c, compact.Name, "Compact a transcript",
		"Remove stale tool calls and their results from a transcript. result.messages is what stays, verbatim.")
}

func checkTool[In any](c Config, kind, title, description string) tool {
	return newTool(kind, title, description, func(ctx context.Context, in In) (*decision.Decision, error) {
		return decide(ctx, c, kind, in)
	})
}

func (c Config) packTool() tool {
	return newTool("check", "Run a check", "Run a check by name: one of the room's own packs, or "+strings.Join([]string{
		"packet {documents, required, sources?}", "candidates {candidates, constraints}", "leastWorst {paths, tradeoffs}", "employment {record, policy}",
		"entitlement {evidence, rules}", "screenAction {screenshot, goal, actions}", "inspection {images, defects}",
	}, ", ")+`. Write a numeric rule as "field >= 10h", so that code compares it.`,
		func(ctx context.Context, in checkArguments) (*decision.Decision, error) {
			if in.Pack == "" || in.Input.Kind() != '{' {
				return nil, fault.Field("", "Give the check's name as pack, and its fields as an object under input.")
			}
			return c.runPack(ctx, in)
		})
}

// runPack passes on no envelope, and runs any other name through classify, which takes only checks.
// The agent must not reach the gate with a userRequest or a session of its own choosing.
func (c Config) runPack(ctx context.Context, in checkArguments) (*decision.Decision, error) {
	kind := in.Pack
	if !slices.Contains(check.Names(), kind) {
		kind = check.Classify
	}
	request := jsontext.Value(`{"pack":` + string(systemone.Text(in.Pack)))
	for name, value := range gjson.ParseBytes(in.Input).ForEach {
		if !slices.Contains(pack.Envelope(), name.Str) {
			request = fmt.Appendf(request, ",%s:%s", name.Raw, value.Raw)
		}
	}
	return decide(ctx, c, kind, append(request, '}'))
}

func decide[In any](ctx context.Context, c Config, kind string, request In) (*decision.Decision, error) {
	if c.Static {
		return nil, errors.New("this check needs a model; start usher mcp without --static")
	}
	server, err := c.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return server.Decide(ctx, kind, request)
}
