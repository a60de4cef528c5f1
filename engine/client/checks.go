package client

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/check"
	"usher/engine/check/compact"
	"usher/engine/decision"
	"usher/engine/systemone"
)

// Checked is a check's decision with its result decoded. Detail is zero if the decision has no result.
type Checked[T any] struct {
	*decision.Decision
	Detail T
}

// Check runs any check by name, and decodes its result as a T.
func Check[T, Request any](ctx context.Context, c *Client, name string, request Request) (checked Checked[T], err error) {
	if checked.Decision, err = c.Decide(ctx, name, request); err == nil && len(checked.Result) > 0 {
		err = json.Unmarshal(checked.Result, &checked.Detail)
	}
	return checked, err
}

// Attached is images or a sound, never both.
type Attached struct {
	Images []systemone.Media `json:"images,omitempty"`
	Audio  *systemone.Media  `json:"audio,omitzero"`
}

// ClassifyRequest is what to classify. Make a State of text with systemone.Text.
type ClassifyRequest struct {
	Pack  string         `json:"pack,omitzero"`
	State jsontext.Value `json:"state,omitzero"`
	// Path is the file that State came from.
	Path string `json:"path,omitzero"`
	Attached
}

// Classify gives a finding for each question of a pack.
func (c *Client) Classify(ctx context.Context, request ClassifyRequest) (Checked[check.Result], error) {
	return Check[check.Result](ctx, c, check.Classify, request)
}

// Destination is a place that a request can be sent.
type Destination struct {
	Name        string `json:"name"`
	Description string `json:"description,omitzero"`
}

// RouteRequest is what to route. Without Destinations they are local, reasoner and human.
type RouteRequest struct {
	State        jsontext.Value `json:"state,omitzero"`
	Destinations []Destination  `json:"destinations,omitempty"`
	Attached
}

// Routing is where a request should go. Destination is empty if none fits, or the model did not answer.
type Routing struct {
	Destination string `json:"destination"`
	Escalate    bool   `json:"escalate"`
	Complete    bool   `json:"complete"`
}

// Route chooses a destination.
func (c *Client) Route(ctx context.Context, request RouteRequest) (Checked[Routing], error) {
	return Check[Routing](ctx, c, check.Route, request)
}

// VerifyRequest has Claims, an Answer to split into claims, or both.
type VerifyRequest struct {
	Source    string   `json:"source"`
	Claims    []string `json:"claims,omitempty"`
	Answer    string   `json:"answer,omitzero"`
	SessionID string   `json:"sessionId,omitzero"`
}

// Claim is what the source says of one claim.
type Claim struct {
	Claim string `json:"claim"`
	check.Item
	Passage string `json:"passage"`
}

// Verification has each claim in order.
type Verification struct {
	Claims []Claim `json:"claims"`
}

// Verify holds claims against a source.
func (c *Client) Verify(ctx context.Context, request VerifyRequest) (Checked[Verification], error) {
	return Check[Verification](ctx, c, check.Verify, request)
}

// Compact removes stale tool traffic. After an error, Detail holds the whole transcript.
func (c *Client) Compact(ctx context.Context, request compact.Request) (Checked[compact.Result], error) {
	checked, err := Check[compact.Result](ctx, c, compact.Name, request)
	if err != nil || checked.Detail.Messages == nil {
		checked.Detail = compact.Result{Messages: request.Messages}
	}
	return checked, err
}
