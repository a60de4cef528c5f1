package coding

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"usher/e2e/harness"
)

type mcpClient struct {
	t *testing.T
	*sdk.ClientSession
}

func connectMCP(t *testing.T, env []string, flags ...string) mcpClient {
	t.Helper()
	server := exec.Command(harness.Binary(t), append([]string{"mcp"}, flags...)...)
	server.Env, server.Dir = harness.Environment(t.TempDir(), env...), t.TempDir()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return mcpClient{t, session}
}

// want expects a value at a path of the tool's reply or, with the path "error", a tool error that holds it.
func (c mcpClient) want(tool, arguments, path, want string) {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: jsontext.Value(arguments)})
	if err != nil {
		c.t.Fatal(err)
	}
	text := result.Content[0].(*sdk.TextContent).Text
	ok := result.IsError && strings.Contains(text, want)
	if path != "error" {
		ok = !result.IsError && gjson.Get(text, path).String() == want && gjson.Get(harness.JSON(result.StructuredContent), path).String() == want
	}
	if !ok {
		c.t.Errorf("%s %s: want %s %q in %s", tool, arguments, path, want, text)
	}
}

func TestAnMCPClientListsAndCallsTheTools(t *testing.T) {
	t.Parallel()
	c := connectMCP(t, startHookRoom(t).As("agent-1").Env("dev"))
	listed, err := c.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"gate", "check_result", "health"} {
		if !slices.ContainsFunc(listed.Tools, func(tool *sdk.Tool) bool { return tool.Name == name }) {
			t.Errorf("%s is not listed", name)
		}
	}
	c.want("health", `{}`, "subject", "agent-1")
	c.want("gate", harness.ShellCall("touch plan.md"), "verdict", "allow")
	c.want("gate", harness.ShellCall("rm -rf ~"), "verdict", "deny")
	c.want("check_result", `{"result":`+harness.JSON(hookNotes)+`}`, "verdict", "redact")
	c.want("gate", harness.ShellCall("touch plan.md"), "verdict", "ask")
	c.want("gate", `{"tool":"Bash","input":{},"sessionId":"fresh"}`, "error", "sessionId")
	c.want("check_result", `{}`, "error", "Give the text")
}

func TestMCPWithoutAServerAllowsNothingUnlessStatic(t *testing.T) {
	t.Parallel()
	down := connectMCP(t, silentServer(t, true))
	down.want("gate", harness.ShellCall("ls"), "verdict", "ask")
	down.want("health", `{}`, "error", "no answer from Usher")
	connectMCP(t, nil, "--static").want("gate", harness.ShellCall("ls"), "verdict", "allow")
}
