// Package provider speaks to one endpoint, once: it knows the three wire formats, each vendor's
// limits and dialect, and what their errors mean. Retries, budgets and caching are package endpoint's.
package provider

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"usher/engine/support/outbound"
	"usher/engine/systemone"
)

// The names of the wire formats.
const (
	SystemOne  = "systemone"
	Cloudflare = "cloudflare"
	OpenAI     = "openai"
)

// Names lists the wire formats, the default first.
func Names() []string { return []string{SystemOne, Cloudflare, OpenAI} }

// format is one wire format.
type format interface {
	// trim removes from a pasted path the part that path adds again.
	trim(path string) string
	path(model string) string
	encode(Target, systemone.Request, http.Header) ([]byte, error)
	// decode reads a successful reply, which is valid JSON.
	decode(body string) (reply, *systemone.Failure)
}

func formatOf(provider string) format {
	switch provider {
	case Cloudflare:
		return cloudflare{}
	case OpenAI:
		return openAI{}
	}
	return standard{}
}

// BaseURL checks a pasted address and returns it without a trailing slash, /v1 or the whole route.
func BaseURL(provider, pasted string) (string, error) {
	address, err := outbound.ParseURL(pasted)
	if err != nil {
		return "", err
	}
	if address.RawQuery != "" || address.Fragment != "" {
		return "", errors.New("Remove the part from ? or # on. A key goes in the key field.")
	}
	if strings.Contains(address.Path, AccountPlaceholder) {
		return "", errors.New("Replace " + AccountPlaceholder + " with your Cloudflare account ID.")
	}
	return address.Scheme + "://" + strings.ToLower(address.Host) + formatOf(provider).trim(address.EscapedPath()), nil
}

// trimSuffixes removes slashes and the given endings from path, for as long as it has any.
func trimSuffixes(path string, endings ...string) string {
	for before := ""; before != path; {
		before, path = path, strings.TrimRight(path, "/")
		for _, ending := range endings {
			path = strings.TrimSuffix(path, ending)
		}
	}
	return path
}

// Target is a model at an address.
type Target struct {
	Provider, BaseURL, Model, Key string
	Dialect                       Dialect
}

// Result is the outcome of one request.
type Result struct {
	// Answers are empty if there is a Failure.
	Answers systemone.Answers
	Failure *systemone.Failure
	// Model is the version that the reply named, if it named one.
	Model string
	Usage systemone.Usage
	// Transient failures may pass if the request is repeated, no sooner than RetryAfter.
	Transient  bool
	RetryAfter time.Duration
}

const (
	maxReplyBytes = 4 << 20
	maxErrorBytes = 256 << 10
)

// Send makes one request and checks the reply against its questions. An optional question without
// a good answer is left out of the result rather than failing it.
func (t Target) Send(ctx context.Context, client *http.Client, request systemone.Request, optional []string) Result {
	wire := formatOf(t.Provider)
	header := http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json"}, "User-Agent": {"usher"}}
	if t.Key != "" {
		header.Set("Authorization", "Bearer "+t.Key)
	}
	body, err := wire.encode(t, request, header)
	if err != nil {
		return Result{Failure: systemone.Fail(systemone.Unsupported, "The state or a question is not valid JSON, so it was not sent. Check it for repeated keys and invalid UTF-8.")}
	}
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, t.BaseURL+wire.path(t.Model), bytes.NewReader(body))
	if err != nil {
		return Result{Failure: systemone.Fail(systemone.Unreachable, "The profile's base URL and model do not make a valid address. Correct them in the profile.")}
	}
	post.Header = header
	response, err := client.Do(post)
	if err != nil {
		return networkFailure(ctx, err)
	}
	defer func() { _ = response.Body.Close() }()

	if response.StatusCode/100 != 2 {
		explanation, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBytes)) // The status alone will do.
		result := t.refusal(response.StatusCode, string(explanation))
		result.RetryAfter = retryAfter(response.Header)
		return result
	}
	limit := int64(maxReplyBytes + len(body)) // A reply repeats each score's levels.
	var text []byte
	if response.ContentLength <= limit {
		if text, err = io.ReadAll(io.LimitReader(response.Body, limit+1)); err != nil {
			return networkFailure(ctx, err)
		}
	}
	if max(response.ContentLength, int64(len(text))) > limit {
		return Result{Failure: systemone.Fail(systemone.ReplyTooLarge, "The endpoint's reply is megabytes long, far more than any answer needs. Check that the base URL points at a System One server.")}
	}
	return t.read(text, request.Questions, optional)
}

// Body returns what Send would post for a request. It never holds the key, which travels in a header.
func (t Target) Body(request systemone.Request) ([]byte, error) {
	return formatOf(t.Provider).encode(t, request, http.Header{})
}
