package client

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/decision"
)

// ToolCall is what an agent proposes to run.
type ToolCall struct {
	Tool  string         `json:"tool"`
	Input jsontext.Value `json:"input"`
	// UserRequest is what the person asked for. It can authorise a risk, so never take it from the agent.
	UserRequest string `json:"userRequest,omitzero"`
	Cwd         string `json:"cwd,omitzero"`
	SessionID   string `json:"sessionId,omitzero"`
	Ref         string `json:"ref,omitzero"`
	// Approval opens an approval if the verdict is ask. ApprovalID spends one that was granted.
	Approval   bool   `json:"approval,omitzero"`
	ApprovalID string `json:"approvalId,omitzero"`
}

// Gate asks whether a tool call may run. An error is never permission.
func (c *Client) Gate(ctx context.Context, call ToolCall) (*decision.Decision, error) {
	return c.Decide(ctx, "gate", call)
}

// Decide asks for a decision of any kind. The request is encoded as JSON.
func (c *Client) Decide(ctx context.Context, kind string, request any) (*decision.Decision, error) {
	var decided decision.Decision
	if err := c.CallRoom(ctx, http.MethodPost, request, &decided, "decisions", kind); err != nil {
		return nil, err
	}
	if decided.Verdict == "" {
		return nil, fmt.Errorf("the reply from %s has no verdict; check the URL", c.config.URL)
	}
	return &decided, nil
}

// Decisions reads a page of the room's log, newest first. The query holds limit, cursor and filters.
func (c *Client) Decisions(ctx context.Context, query url.Values) (*decision.Page, error) {
	path, err := c.RoomPath("system-one-decisions")
	if err != nil {
		return nil, err
	}
	var page decision.Page
	if err := c.Call(ctx, http.MethodGet, path+"?"+query.Encode(), nil, &page); err != nil {
		return nil, err
	}
	return &page, nil
}
