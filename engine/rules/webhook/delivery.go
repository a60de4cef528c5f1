package webhook

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"usher/engine/decision"
	"usher/engine/support/outbound"
)

const (
	attemptTimeout = 15 * time.Second
	// GiveUpAfter is how long a delivery is retried, and so how long its message can be held.
	GiveUpAfter = 24 * time.Hour
	// KeepFor is how long a delivery stays listed.
	KeepFor = 7 * 24 * time.Hour
)

// Message is one event. Its JSON form is the standard body.
type Message struct {
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	// Text says it in a sentence, and URL is where a person can act on it.
	Text string         `json:"text"`
	URL  string         `json:"url,omitzero"`
	Data jsontext.Value `json:"data"`
	// Body, if set, is sent in place of all that, whatever the format.
	Body jsontext.Value `json:"body,omitzero"`
}

func (m *Message) body(format Format) ([]byte, error) {
	if len(m.Body) > 0 {
		return m.Body, nil
	}
	if format != Slack {
		return json.Marshal(m)
	}
	// Slack reads these three as markup, with which a name could ping a channel or pose as a link.
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace
	text := escape(m.Text)
	if m.URL != "" {
		text += " <" + escape(m.URL) + "|Open in Usher>"
	}
	return json.Marshal(struct {
		Text string `json:"text"`
	}{text})
}

// Status is where a delivery stands.
type Status string

// Only a Pending delivery holds its message.
const (
	Pending   Status = "pending"
	Delivered Status = "delivered"
	Failed    Status = "failed"
)

// Delivery is one message's way to one connection.
type Delivery struct {
	// ID is also the webhook-id header, the same in every attempt.
	ID         uuid.UUID `json:"id" db:"id"`
	Connection string    `json:"connection" db:"connection"`
	RoomID     string    `json:"roomId" db:"room_id"`
	Type       string    `json:"type" db:"type"`
	Status     Status    `json:"status" db:"status"`
	Attempts   int       `json:"attempts" db:"attempts"`
	// Failure is why the last attempt failed.
	Failure     decision.Text `json:"failure" db:"failure"`
	AttemptedAt *time.Time    `json:"attemptedAt" db:"attempted_at"`
	CreatedAt   time.Time     `json:"createdAt" db:"created_at"`
}

// Backoff is the pause after a failed attempt, the first of which is number 1.
func Backoff(attempt int) time.Duration {
	pauses := [...]time.Duration{time.Second, 4 * time.Second, 15 * time.Second, time.Minute, 5 * time.Minute, 15 * time.Minute, time.Hour}
	return pauses[min(attempt, len(pauses))-1]
}

// Result is how one attempt went.
type Result struct {
	OK bool `json:"ok"`
	// Failure names the cause, and holds nothing of the address or the receiver's reply.
	Failure   decision.Text `json:"failure"`
	LatencyMs int64         `json:"latencyMs"`
	// gone is a receiver's wish to get this message no more.
	gone bool
}

// Deliver makes one attempt. An error means that another should follow.
func (s *Service) Deliver(ctx context.Context, id uuid.UUID) error {
	name, message, err := s.store.HeldDelivery(ctx, id)
	if err != nil || message == nil {
		return err
	}
	result, err := s.post(ctx, name, id, message)
	if err != nil {
		return err
	}
	status := Pending
	if result.OK {
		status = Delivered
	} else if result.gone {
		status = Failed
	}
	if err := s.store.RecordAttempt(context.WithoutCancel(ctx), id, status, string(result.Failure)); err != nil || status != Pending {
		return err
	}
	return errors.New(string(result.Failure))
}

// Test sends a connection one message now, and does not retry it.
func (s *Service) Test(ctx context.Context, name string) (Result, error) {
	return s.post(ctx, name, decision.NewID(), &Message{
		Type: "webhook.test", Timestamp: time.Now().UTC(), Text: "This is a test of the webhook " + name + " in Usher.", Data: jsontext.Value("{}"),
	})
}

func (s *Service) post(ctx context.Context, name string, id uuid.UUID, m *Message) (Result, error) {
	c, err := s.Get(ctx, name)
	if err != nil {
		return Result{}, err
	}
	credentials, ok := s.unseal(c)
	if !ok {
		return Result{Failure: "The address was saved under another USHER_JWT_SECRET. Enter it again."}, nil
	}
	body, err := m.body(c.Format)
	if err != nil {
		return Result{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	sent := time.Now()
	request, err := signedRequest(ctx, credentials, id.String(), sent, body)
	if err != nil {
		return Result{}, err
	}
	response, err := s.client.Do(request)
	result := Result{LatencyMs: time.Since(sent).Milliseconds()}
	if err != nil {
		result.Failure = unreached(err)
		return result, nil
	}
	defer response.Body.Close()
	switch code := response.StatusCode; code / 100 {
	case 2:
		result.OK = true
	case 3:
		result.Failure = "The receiver redirects, and Usher follows no redirect. Enter the address that it leads to."
	default:
		result.Failure = decision.Text(fmt.Sprintf("The receiver answered %d %s.", code, http.StatusText(code)))
		result.gone = code == http.StatusGone
	}
	return result, nil
}

func signedRequest(ctx context.Context, to Credentials, id string, at time.Time, body []byte) (*http.Request, error) {
	signer, err := standardwebhooks.NewWebhook(to.Secret)
	if err != nil {
		return nil, err
	}
	signature, err := signer.Sign(id, at, body)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, to.URL, bytes.NewReader(body))
	if err != nil {
		return nil, errors.New("the webhook's address is not valid")
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Usher")
	request.Header.Set(standardwebhooks.HeaderWebhookID, id)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(at.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	return request, nil
}

// unreached words a transport error, whose own text quotes the address.
func unreached(err error) decision.Text {
	_, unresolved := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case errors.Is(err, outbound.ErrRefusedAddress):
		return "The host is a link-local or cloud metadata address, which Usher never contacts."
	case unresolved:
		return "The host's name does not resolve. Check the address."
	case untrusted:
		return "The receiver's TLS certificate is not trusted by this server."
	case errors.Is(err, context.DeadlineExceeded):
		return decision.Text(fmt.Sprintf("The receiver did not answer within %s.", attemptTimeout))
	case errors.Is(err, syscall.ECONNREFUSED):
		return "Nothing listens at the address. Check its port, and that the receiver is running."
	}
	return "The connection failed before an answer came. Check the address, and whether it takes http or https."
}
