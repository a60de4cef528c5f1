package cli

import (
	"context"

	"usher/engine/client"
	"usher/engine/hook"
	"usher/handlers/mcp"
)

type mcpCommand struct {
	Session string `help:"The session for all calls. Default: the token's own." placeholder:"ID"`
	Login   string `help:"The file with the agent's token. Default: USHER_TOKEN, then the token that usher hook install made." placeholder:"FILE"`
	Static  bool   `help:"Apply the static rules alone. Needs no server, and records nothing."`
}

func (*mcpCommand) Help() string {
	return `An MCP client starts this and talks to it over standard input and output.
An agent may choose not to call a tool: only a hook enforces.

    claude mcp add usher -- usher mcp`
}

func (m *mcpCommand) Run(ctx context.Context, version buildVersion) error {
	return mcp.Serve(ctx, mcp.Config{
		Version: string(version), SessionID: m.Session, Static: m.Static,
		Connect: func(ctx context.Context) (*client.Client, error) { return hook.Connect(ctx, m.Login, "") },
	})
}
