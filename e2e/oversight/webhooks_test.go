package oversight

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/tidwall/gjson"

	"usher/e2e/harness"
)

// receiver takes webhooks on a loopback port, and answers them with status.
type receiver struct {
	t      *testing.T
	URL    string
	status atomic.Int32

	mu       sync.Mutex
	received []receivedWebhook
}

type receivedWebhook struct {
	header http.Header
	body   string
}

func startReceiver(t *testing.T, status int32) *receiver {
	r := &receiver{t: t}
	r.status.Store(status)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		r.mu.Lock()
		defer r.mu.Unlock()
		r.received = append(r.received, receivedWebhook{request.Header, string(body)})
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(int(r.status.Load()))
	}))
	t.Cleanup(server.Close)
	r.URL = server.URL + "/hooks/persimmon"
	return r
}

func (r *receiver) await(n int) (received []receivedWebhook) {
	r.t.Helper()
	harness.Eventually(r.t, "webhooks to arrive", func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		received = slices.Clone(r.received)
		return len(received) >= n
	})
	return received
}

func (w receivedWebhook) verify(secret string) error {
	verifier, err := standardwebhooks.NewWebhook(secret)
	if err != nil {
		return err
	}
	return verifier.Verify([]byte(w.body), w.header)
}

func awaitDelivery(t *testing.T, s *harness.Server, field, want string) (latest gjson.Result) {
	t.Helper()
	harness.Eventually(t, "a delivery whose "+field+" is "+want, func() bool {
		latest = s.Admin().Get("/webhooks/app/deliveries").Field("deliveries.0")
		return latest.Get(field).String() == want
	})
	return latest
}

func TestAnApprovalIsAnnouncedWithALinkAndNeverTheCall(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{}`)
	standard, slack := startReceiver(t, http.StatusNoContent), startReceiver(t, http.StatusOK)
	secret := s.Admin().Put("/webhooks/app", `{"url": "`+standard.URL+`"}`).OK().Field("secret").Str
	s.Admin().Put("/webhooks/chat", `{"url": "`+slack.URL+`", "format": "slack", "rooms": ["ops"]}`).OK()
	s.Admin().Put("/webhooks/other-room", `{"url": "`+slack.URL+`", "rooms": ["dev"]}`).OK()
	s.Admin().Put("/webhooks/quiet", `{"url": "`+slack.URL+`", "approvals": false}`).OK()
	s.Admin().Put("/rooms/ops/members/<!channel>", `{"role": "agent"}`).OK()

	id, _ := openApproval(t, s.As("<!channel>"), heldCall(heldCommand))
	openApproval(t, s.As("<!channel>"), heldCall(heldCommand))
	link := s.URL + "/console/approvals/" + id
	if got, want := gjson.Get(slack.await(1)[0].body, "text").Str, "Bash from &lt;!channel&gt; in ops needs approval. <"+link+"|Open in Usher>"; got != want {
		t.Errorf("Slack got %q, want %q", got, want)
	}
	standard.await(1)
	s.As("mod-1").Post("/approvals/"+id+"/decision", `{"decision": "denied", "comment": "Not quince."}`).OK()
	for i, got := range standard.await(2) {
		event := []string{"approval.requested", "approval.denied"}[i]
		if err := got.verify(secret); err != nil || gjson.Get(got.body, "type").Str != event || gjson.Get(got.body, "url").Str != link || strings.Contains(got.body, "quince") {
			t.Errorf("%s: %v in %s", event, err, got.body)
		}
	}
	for name, want := range map[string]string{"app": "2", "other-room": "0", "quiet": "0"} {
		s.Admin().Get("/webhooks/"+name+"/deliveries").WantField("deliveries.#", want)
	}
	if seen := s.Dump() + s.Output() + s.Admin().Get("/webhooks").Body; strings.Contains(seen, "persimmon") || strings.Contains(seen, strings.TrimPrefix(secret, "whsec_")) {
		t.Error("a webhook's address or secret can be read back")
	}
}

func TestAnUndeliveredWebhookSurvivesAKillAndIsErasedOnceItEnds(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{}`)
	r := startReceiver(t, http.StatusServiceUnavailable)
	secret := s.Admin().Put("/webhooks/app", `{"url": "`+r.URL+`"}`).Field("secret").Str
	openApproval(t, s.As("agent-1"), heldCall(heldCommand))
	id := awaitDelivery(t, s, "failure", "The receiver answered 503 Service Unavailable.").Get("id").Str
	// Only the retry below can then bring the next attempt on.
	harness.Eventually(t, "the job to be put off", func() bool {
		execSQL(t, s, `UPDATE river_job SET scheduled_at = now() + interval '1 hour' WHERE kind = 'webhook_delivery' AND state <> 'running'`)
		return countRows(t, s, `river_job WHERE scheduled_at > now() + interval '30 minutes'`) == 1
	})
	s.Kill()
	r.status.Store(http.StatusOK)
	s.StartAgain()
	retry := "/webhooks/app/deliveries/" + id + "/retry"
	s.Admin().Post(retry, "").OK()
	awaitDelivery(t, s, "status", "delivered")
	for _, got := range r.await(2) {
		if err := got.verify(secret); err != nil || got.header.Get("webhook-id") != id {
			t.Errorf("%v, with the ID %s", err, got.header.Get("webhook-id"))
		}
	}
	s.Admin().Post(retry, "").Want(http.StatusConflict, "erased")

	r.status.Store(http.StatusGone)
	openApproval(t, s.As("agent-1"), heldCall(heldCommand+"2"))
	awaitDelivery(t, s, "status", "failed")
	if strings.Contains(s.Dump(), "needs approval") {
		t.Error("a message outlives its delivery")
	}
}

func TestAFailedWebhookIsRetriedByItself(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{}`)
	r := startReceiver(t, http.StatusInternalServerError)
	s.Admin().Put("/webhooks/app", `{"url": "`+r.URL+`"}`).OK()
	openApproval(t, s.As("agent-1"), heldCall(heldCommand))
	r.await(1)
	r.status.Store(http.StatusOK)
	if attempts := awaitDelivery(t, s, "status", "delivered").Get("attempts").Int(); attempts < 2 {
		t.Errorf("%d attempts are counted", attempts)
	}
}

func TestWebhookSettingsAreCheckedKeptAndTested(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	admin, r := s.Admin(), startReceiver(t, http.StatusFound)
	for body, message := range map[string]string{
		`{}`: "http://", `{"url": "` + r.URL + `", "format": "xml"}`: "standard or slack",
		`{"url": "` + r.URL + `", "secret": "short"}`: "whsec_", `{"url": "` + r.URL + `", "events": []}`: "events",
	} {
		admin.Put("/webhooks/app", body).Want(http.StatusBadRequest, message)
	}
	first := admin.Put("/webhooks/app", `{"url": " `+r.URL+`\n"}`).Field("secret").Str
	if admin.Put("/webhooks/app", admin.Get("/webhooks/app").Body).OK().Field("secret").Exists() {
		t.Error("saving again shows a secret")
	}
	admin.Post("/webhooks/app/test", "").Want(200, "follows no redirect").WantField("ok", "false")

	r.status.Store(http.StatusOK)
	second := admin.Put("/webhooks/app", `{"secret": null}`).Field("secret").Str
	admin.Post("/webhooks/app/test", "").WantField("ok", "true")
	if got := r.await(2); len(got) != 2 || got[0].verify(first) != nil || got[1].verify(second) != nil || got[1].verify(first) == nil {
		t.Error("the tests were not signed with the secret of their time")
	}

	const otherSecret = "another-secret-for-tests-of-32-bytes"
	other := harness.StartWith(t, harness.Options{DatabaseURL: s.DatabaseURL, Env: []string{"USHER_JWT_SECRET=" + otherSecret}})
	token := harness.Run(t, harness.Command{Args: []string{"token", "--sub", "admin", "--roles", "admin"}, Env: []string{"USHER_JWT_SECRET=" + otherSecret}})
	other.WithToken(strings.TrimSpace(token.Stdout)).Get("/webhooks/app").WantField("needsUrl", "true")

	admin.Do(http.MethodDelete, "/webhooks/app", "").OK()
	admin.Get("/webhooks/app").Want(http.StatusNotFound)
}
