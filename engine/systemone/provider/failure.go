package provider

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"usher/engine/support/outbound"
	"usher/engine/systemone"
)

// Interrupted is the failure of a call whose context has ended.
func Interrupted(ctx context.Context) *systemone.Failure {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return systemone.Fail(systemone.TimedOut, "The model did not answer in time. Check that its server is running and not overloaded, or add a second profile to the room's cascade.")
	}
	return systemone.Fail(systemone.Canceled, "The request ended before the model answered. Send it again.")
}

// networkFailure explains an error of the HTTP client. The error's own text is never passed on: it
// can quote what the server sent.
func networkFailure(ctx context.Context, err error) Result {
	var (
		lookup      *net.DNSError
		certificate *tls.CertificateVerificationError
		operation   *net.OpError
		failure     *systemone.Failure
	)
	switch {
	case ctx.Err() != nil:
		failure = Interrupted(ctx)
	case errors.Is(err, outbound.ErrRefusedAddress):
		failure = systemone.Fail(systemone.AddressRefused, "The base URL leads to a link-local address, which Usher never contacts. Use the server's loopback, private or public address.")
	case errors.As(err, &lookup):
		failure = systemone.Fail(systemone.UnknownHost, "The host name in the base URL was not found. Check its spelling, and that the machine running Usher can resolve it.")
	case errors.As(err, &certificate):
		failure = systemone.Fail(systemone.TLSFailed, "The endpoint's TLS certificate is expired, self-signed or for another name. Renew it, or point SSL_CERT_FILE at its authority and restart Usher.")
	case errors.Is(err, http.ErrSchemeMismatch) || strings.Contains(err.Error(), "tls: "):
		failure = systemone.Fail(systemone.TLSFailed, "The TLS handshake failed. If the server speaks plain HTTP, start the base URL with http:// instead.")
	case errors.As(err, &operation) && operation.Op == "dial":
		failure = systemone.Fail(systemone.Unreachable, "Nothing is listening at the base URL. Start the model's server, and check the host and port as seen from the machine running Usher.")
	case strings.Contains(err.Error(), "malformed HTTP"):
		failure = notSystemOne()
	default:
		return Result{Transient: true, Failure: systemone.Fail(systemone.ConnectionLost, "The endpoint dropped the connection before it had answered. Look in its log for a crash or a lack of memory.")}
	}
	return Result{Failure: failure}
}

// complaint is what an error reply says, in lower case. It is only ever searched, because servers
// echo the request in their errors.
type complaint string

func newComplaint(body string) complaint {
	if !strings.HasPrefix(strings.TrimSpace(body), "{") {
		return complaint(strings.ToLower(body))
	}
	var said strings.Builder
	for _, value := range gjson.GetMany(body,
		"detail", "detail.error_type", "detail.message", "detail.#.msg", "error", "error.message", "error.code", "error.type",
		"errors.#.message", "errors.#.code", "message", "error_type") {
		for _, part := range value.Array() {
			if part.Type != gjson.JSON {
				said.WriteString("[" + strings.ToLower(part.String()) + "]")
			}
		}
	}
	return complaint(said.String())
}

func (c complaint) mentions(phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(string(c), phrase) })
}

// refusal explains a reply whose status is not a success.
func (t Target) refusal(status int, body string) Result {
	code, message := t.explain(status, newComplaint(body))
	return Result{
		Failure:   systemone.Fail(code, fmt.Sprintf("%s (HTTP %d)", message, status)),
		Transient: code == systemone.RateLimited || code == systemone.Overloaded || code == systemone.ServerError,
	}
}

func (t Target) explain(status int, said complaint) (code, message string) {
	const cloudflareDailyQuota = "[4006]"
	switch {
	case status/100 == 3:
		return systemone.Redirected, "The endpoint redirected the call, and Usher follows no redirects. Put the final address in the base URL; it may need https://."
	case status == http.StatusPaymentRequired || said.mentions("billing_error", "insufficient_quota", cloudflareDailyQuota):
		return systemone.OutOfCredit, "The account is out of credit or over its quota. Add credit with the provider, or add another profile to the room's cascade."
	case (status == http.StatusUnauthorized || status == http.StatusForbidden) && t.Key == "":
		return systemone.WrongKey, "The endpoint wants an API key and the profile has none. Add the key to the profile."
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return systemone.WrongKey, "The endpoint refused the API key. Check that the key is current and may use this model, then enter it again."
	case status == http.StatusTooManyRequests:
		return systemone.RateLimited, "The endpoint's rate limit was reached. Wait, lower the profile's request rate, or ask the provider for a higher limit."
	case status == http.StatusServiceUnavailable || status == 529 || status == http.StatusRequestTimeout:
		return systemone.Overloaded, "The endpoint is overloaded or still starting. Try again shortly, or lower the profile's concurrency."
	case status == http.StatusRequestEntityTooLarge || said.mentions("max_tokens_exceeded", "context length", "context_length", "context window", "context size", "too large", "too many tokens", "never truncated", "prompt is too long"):
		return systemone.InputTooLarge, "The input is too large for this model. Send less, give the model a longer context, or add a larger model to the room's cascade."
	case status/100 == 4 && said.mentions("model") && said.mentions("not found", "not_found", "unknown model", "no such model", "does not exist", "invalid model"):
		return systemone.ModelNotFound, "The endpoint does not have this model. Check the model's name; with Ollama, download it first: ollama pull " + t.Model
	case status == http.StatusNotFound || status == http.StatusMethodNotAllowed:
		return systemone.ServerTooOld, "The server has no System One route. Check the base URL, or upgrade the server: Ollama needs 0.35 or newer, vLLM 0.32."
	case status == http.StatusNotImplemented:
		return systemone.ServerTooOld, "The server cannot answer this with the model it has loaded. Load a decision model (for images or audio, one that reads them), or upgrade the server."
	case said.mentions("https server", "https port"):
		return systemone.TLSFailed, "The server expects TLS. Start the base URL with https:// instead."
	case status/100 == 5:
		return systemone.ServerError, "The endpoint failed while answering. Look in its log for the cause."
	}
	return systemone.Rejected, "The endpoint rejected the request" + rejectedFor(said)
}

func rejectedFor(said complaint) string {
	switch {
	case said.mentions("levels"):
		return " for a score's levels. Use from 2 to 10."
	case said.mentions("image", "audio", "vision"):
		return " for its images or audio. Send one kind at a time, to a model that reads it."
	case said.mentions("options", "choices", "criteria"):
		return " for a question's options. Use fewer, and describe each in plain text."
	}
	return " as invalid. Choose the server's preset in the profile, so that Usher keeps to its rules, and check that the model is a decision model."
}

// retryAfter reads how long a server asks to be left alone, or zero.
func retryAfter(header http.Header) time.Duration {
	var seconds float64
	if ms, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil {
		seconds = ms / 1000
	} else if s, err := strconv.ParseFloat(header.Get("Retry-After"), 64); err == nil {
		seconds = s
	} else if at, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		seconds = time.Until(at).Seconds()
	}
	if seconds > 0 {
		return time.Duration(min(seconds, 24*60*60) * float64(time.Second))
	}
	return 0
}
