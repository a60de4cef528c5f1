package client

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"usher/engine/approval"
)

const (
	pollWait = 30 * time.Second
	// pollPause keeps a server that is restarting, or a proxy that answers at once, from being polled in a tight loop.
	pollPause = 500 * time.Millisecond
)

// Approval returns an approval. An open one is held for up to wait, until its status changes.
func (c *Client) Approval(ctx context.Context, id string, wait time.Duration) (*approval.Approval, error) {
	return c.approvalCall(ctx, http.MethodGet, id, "?wait="+url.QueryEscape(wait.String()), nil)
}

// AnswerApproval approves, denies or escalates.
func (c *Client) AnswerApproval(ctx context.Context, id string, answer approval.Answer) (*approval.Approval, error) {
	return c.approvalCall(ctx, http.MethodPost, id, "/decision", answer)
}

func (c *Client) approvalCall(ctx context.Context, method, id, suffix string, body any) (*approval.Approval, error) {
	var a approval.Approval
	if err := c.Call(ctx, method, "/approvals/"+url.PathEscape(id)+suffix, body, &a); err != nil {
		return nil, err
	}
	if a.Status == "" {
		return nil, fmt.Errorf("the reply from %s is no approval; check the URL", c.config.URL)
	}
	return &a, nil
}

// AwaitApproval waits until an approval is approved or denied, or ctx ends. Once the server has been reached, it rides out
// an outage until the approval would expire. This grants nothing: repeat the call with the approval's ID.
func (c *Client) AwaitApproval(ctx context.Context, id string) (*approval.Approval, error) {
	a, err := c.Approval(ctx, id, 0)
	for err == nil && a.Status.Open() {
		pause := time.After(pollPause)
		latest, failure := c.Approval(ctx, id, pollWait)
		if failure == nil {
			a = latest
		} else if !passing(failure) || time.Now().After(a.ExpiresAt) {
			return nil, failure
		}
		if a.Status.Open() {
			select {
			case <-pause:
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
	}
	return a, err
}

func passing(err error) bool {
	refusal, refused := errors.AsType[*Error](err)
	return errors.Is(err, ErrUnreachable) || refused && (refusal.Status >= http.StatusInternalServerError || refusal.Status == http.StatusTooManyRequests)
}

// Approvals reads a page of the approvals in the caller's rooms. The query holds room, state, limit and cursor.
func (c *Client) Approvals(ctx context.Context, query url.Values) (*approval.Page, error) {
	var page approval.Page
	if err := c.Call(ctx, http.MethodGet, "/approvals?"+query.Encode(), nil, &page); err != nil {
		return nil, err
	}
	return &page, nil
}
