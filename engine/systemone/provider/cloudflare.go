package provider

import (
	"net/http"
	"path"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"

	"usher/engine/systemone"
)

// cloudflare is Workers AI. Its own models (@cf/…) each have a route and take a flat body; a
// partner's model, such as Jev, shares one route and takes the body under "input".
type cloudflare struct{}

func isCloudflaresOwn(model string) bool { return strings.HasPrefix(model, "@") }

func (cloudflare) trim(pasted string) string {
	account, _, _ := strings.Cut(pasted, "/ai/run")
	return trimSuffixes(account, "/ai")
}

func (cloudflare) path(model string) string {
	if isCloudflaresOwn(model) {
		return "/ai/run/" + model
	}
	return "/ai/run"
}

func (cloudflare) encode(t Target, request systemone.Request, _ http.Header) ([]byte, error) {
	body, err := newStandardRequest(t.Dialect, request)
	if err != nil {
		return nil, err
	}
	if isCloudflaresOwn(t.Model) {
		body.Model = path.Base(t.Model)
		return json.Marshal(&body)
	}
	return json.Marshal(&struct {
		Model string          `json:"model"`
		Input standardRequest `json:"input"`
	}{t.Model, body})
}

// decode opens up to two envelopes: the REST API's, and inside it the one around a partner's reply.
func (cloudflare) decode(body string) (reply, *systemone.Failure) {
	root := gjson.Parse(body)
	for range 2 {
		if state := root.Get("state"); root.Get("success").Type == gjson.False || (state.Exists() && state.Str != "Completed") {
			return reply{}, systemone.Fail(systemone.ServerError, "Workers AI did not complete the request. Try again, and check the account's status in Cloudflare's dashboard.")
		}
		if inner := root.Get("result"); inner.IsObject() {
			root = inner
		}
	}
	return standardReply(root)
}
