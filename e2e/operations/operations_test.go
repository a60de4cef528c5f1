package operations

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"math/big"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"usher/e2e/harness"
	"usher/engine/decision"
	"usher/engine/sim"
	"usher/store/storetest"
)

func TestMetricsCountDecisionsAndNameNoRoomOrInput(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	model := s.Connect("gpu", sim.Script{})
	s.Admin().Put("/rooms/marker-room", `{"profiles": ["gpu"]}`).OK()
	s.Admin().Post("/rooms/marker-room/decisions/gate", harness.ShellCall("ls marker")).OK()
	model.SetScript(sim.Script{Fault: sim.HTML})
	s.Admin().Post("/rooms/marker-room/decisions/gate", harness.ShellCall("cat marker")).OK()
	s.Admin().Post("/rooms/marker-room/decisions/marker", "{}").Want(http.StatusNotFound)
	s.Admin().Do("MARKER", "/marker", "").Want(http.StatusNotFound)

	metrics := s.Admin().Get("/metrics").Want(http.StatusOK,
		`usher_decisions_total{kind="gate",mode="enforce",recorded="true",verdict="allow"} 1`,
		`usher_decisions_total{kind="gate",mode="enforce",recorded="true",verdict="ask"} 1`,
		`usher_model_answers_total{outcome="ok",profile="gpu"} 1`,
		`usher_http_requests_total{method="POST",route="/rooms/:id/decisions/:kind",status="404"} 1`,
		`usher_commit_seconds_count 2`)
	if strings.Contains(strings.ToLower(metrics.Body), "marker") {
		t.Errorf("a label holds what a caller chose:\n%s", metrics.Body)
	}
	s.WithToken("").Get("/metrics").Want(http.StatusUnauthorized)
}

func TestLogLinesCarryTheRequestIDAndNoLink(t *testing.T) {
	t.Parallel()
	s := harness.StartWith(t, harness.Options{Env: []string{"USHER_LOG_FORMAT=json", "USHER_LOG_LEVEL=debug"}})
	s.Admin().Put("/rooms/ops", staticRoom).OK()
	s.WithToken("").Get("/console/link?token=marker")
	if _, err := storetest.Connect(t, s.DatabaseURL).Exec(`ALTER TABLE decisions RENAME TO elsewhere`); err != nil {
		t.Fatal(err)
	}

	admin := s.Admin()
	admin.Header.Set("X-Request-Id", "proxy-42")
	admin.Get("/rooms/ops/system-one-decisions").Want(http.StatusInternalServerError)
	admin.Header.Set("X-Request-Id", "a marker with spaces")
	id := admin.Get("/healthz").Header.Get("X-Request-Id")
	for _, line := range []string{`"msg":"request failed".*"requestId":"proxy-42"`, `"route":"/healthz","status":200.*"requestId":"` + id + `"`} {
		if _, err := s.Await(line); err != nil {
			t.Fatal(err)
		}
	}
	if strings.Contains(s.Output(), "marker") {
		t.Errorf("the log holds what a caller sent:\n%s", s.Output())
	}
}

// recordLongAgo puts a decision of that age in the log, and returns its ID.
func recordLongAgo(t *testing.T, url string, age time.Duration) string {
	t.Helper()
	id, first := decision.NewID(), decision.FirstIDAt(time.Now().Add(-age))
	copy(id[:6], first[:6])
	writer := storetest.OpenURL(t, url).NewLogWriter()
	defer writer.Close()
	if err := writer.Append(t.Context(), &decision.Record{ID: id, RoomKey: 1, Kind: "gate", Verdict: decision.Deny}); err != nil {
		t.Fatal(err)
	}
	return id.String()
}

func awaitSeal(t *testing.T, s *harness.Server) {
	t.Helper()
	harness.Eventually(t, "a seal", func() bool {
		_, err := os.Stat(filepath.Join(s.DataDir, "audit-head"))
		return err == nil
	})
}

func verifyAudit(t *testing.T, s *harness.Server, secret string, args ...string) harness.Result {
	t.Helper()
	return harness.Run(t, harness.Command{
		Args: append([]string{"audit", "verify", "--data-dir", s.DataDir}, args...),
		Env:  []string{"DATABASE_URL=" + s.DatabaseURL, "USHER_JWT_SECRET=" + secret},
	})
}

func TestAuditVerifyFindsAnEditedDecision(t *testing.T) {
	t.Parallel()
	url := storetest.URL(t)
	id := recordLongAgo(t, url, time.Hour)
	s := harness.StartWith(t, harness.Options{DatabaseURL: url})
	awaitSeal(t, s)
	s.Admin().Put("/rooms/ops", staticRoom).OK()
	s.As("agent-1").Post("/rooms/ops/decisions/gate", harness.ShellCall("ls")).OK()

	verifyAudit(t, s, harness.JWTSecret).Want(0, "intact", "Sealed rows:    1", "Unsealed rows:  1")
	verifyAudit(t, s, harness.JWTSecret, "--head", "1:abcd").Want(1, "no longer has seal 1")
	verifyAudit(t, s, "another-"+harness.JWTSecret).Want(2, "no stored key opens")
	if _, err := storetest.Connect(t, url).Exec(`UPDATE decisions SET body = replace(body::text, 'deny', 'allow')::json`); err != nil {
		t.Fatal(err)
	}
	verifyAudit(t, s, harness.JWTSecret, "--json").Want(1, `"code":"edited","decision":"`+id+`"`)
}

func TestRetentionIsOffUntilSetAndTheConsoleAsksBeforeDeleting(t *testing.T) {
	t.Parallel()
	url := storetest.URL(t)
	recordLongAgo(t, url, 60*24*time.Hour)
	s := harness.StartWith(t, harness.Options{DatabaseURL: url})
	s.Admin().Get("/retention").Want(http.StatusOK, `"days":null`)
	s.Admin().Put("/retention", `{"days": 6}`).Want(http.StatusBadRequest, "7 to")
	s.Admin().Put("/retention", `{"days": 365}`).WantField("changedBy", "admin-1")
	s.Admin().Put("/retention", `{}`).WantField("days", "365")

	page := s.NewPage()
	page.Visit(s.SetupLink())
	page.Enter("Username", "owner-1")
	page.Enter("Password", "a long enough password")
	page.Submit("Create owner")
	page.See("Overview")
	page.Visit("/console/settings/log")
	page.Enter("Days to keep decisions", "30")
	page.Submit("Save")
	page.See("This deletes every decision made before")
	page.Audit("settings-log")
	s.Admin().Get("/retention").WantField("days", "365")
	page.Submit("Save and delete them")
	page.See("Changed by owner-1")
	s.Admin().Get("/retention").WantField("days", "30")

	s.Admin().Do(http.MethodDelete, "/retention", "").OK()
	s.Admin().Get("/retention").Want(http.StatusOK, `"days":null`)
}

func TestRotatingTheSecretKeepsWebhooksAndSeals(t *testing.T) {
	t.Parallel()
	const next = "the-next-secret-of-32-bytes-or-more"
	old := harness.Start(t)
	old.Admin().Put("/webhooks/ops", `{"url": "`+old.URL+`/healthz"}`).OK()
	before := old.Admin().Get("/webhooks/ops").OK().Body
	awaitSeal(t, old)
	old.Stop()
	start := func(env ...string) *harness.Server {
		return harness.StartWith(t, harness.Options{DatabaseURL: old.DatabaseURL, DataDir: old.DataDir, Env: env})
	}
	token := strings.TrimSpace(harness.Run(t, harness.Command{Args: strings.Fields("token --sub me --roles admin"), Env: []string{"USHER_JWT_SECRET=" + next}}).Stdout)

	during := start("USHER_JWT_SECRET="+next, "USHER_JWT_PREVIOUS_SECRET="+harness.JWTSecret)
	during.Admin().Get("/profiles").OK()
	during.WithToken(token).Get("/profiles").OK()
	during.Stop()

	after := start("USHER_JWT_SECRET=" + next)
	after.Admin().Get("/profiles").Want(http.StatusUnauthorized)
	after.WithToken(token).Get("/webhooks/ops").Want(http.StatusOK, before)
	verifyAudit(t, after, next).Want(0, "intact", "Head:")
	verifyAudit(t, after, harness.JWTSecret).Want(2, "no stored key opens")
	after.Stop()

	if _, err := start().Await("another signing secret"); err != nil {
		t.Error(err)
	}
}

func TestABackupOfARunningServerStartsAsAnother(t *testing.T) {
	t.Parallel()
	generated := []string{"USHER_JWT_SECRET="}
	s := harness.StartWith(t, harness.Options{Embedded: true, Env: generated})
	usher := func(args ...string) harness.Result {
		return harness.Run(t, harness.Command{Args: append(args, "--data-dir", s.DataDir)})
	}
	token := strings.TrimSpace(usher("token", "--sub", "me", "--roles", "admin").Stdout)
	s.WithToken(token).Put("/rooms/ops", staticRoom).OK()
	id := s.WithToken(token).Post("/rooms/ops/decisions/gate", harness.ShellCall("ls")).Field("id").Str
	awaitSeal(t, s)

	backup := filepath.Join(t.TempDir(), "backup")
	usher("backup", backup).Want(0)
	usher("backup", backup).Want(2, "exists already")
	s.WithToken(token).Post("/rooms/ops/decisions/gate", harness.ShellCall("ls")).OK()

	harness.Run(t, harness.Command{Args: []string{"audit", "verify", "--data-dir", backup}}).Want(0, "intact")
	restored := harness.StartWith(t, harness.Options{Embedded: true, Env: generated, DataDir: backup})
	restored.WithToken(token).Get("/rooms/ops/system-one-decisions").WantField("decisions.#.id", `["`+id+`"]`)
}

// writeCertificate writes a new self-signed certificate for 127.0.0.1, with its key, to one file.
func writeCertificate(t *testing.T, path string) {
	t.Helper()
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{{127, 0, 0, 1}}}
	certificate, _ := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	private, _ := x509.MarshalPKCS8PrivateKey(key)
	text := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})...)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestTLSIsServedAndARenewedCertificateIsPickedUp(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "server.pem")
	writeCertificate(t, file)
	s := harness.StartWith(t, harness.Options{Args: []string{"--tls-cert", file, "--tls-key", file}})
	if !strings.HasPrefix(s.SetupLink(), "https://") {
		t.Errorf("the link is %s", s.SetupLink())
	}
	trusts := func(file string) bool {
		config := trustOnly(t, file)
		client := http.Client{Transport: &http.Transport{TLSClientConfig: config, ForceAttemptHTTP2: true, DisableKeepAlives: true}}
		response, err := client.Get(s.URL + "/healthz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	}
	if !trusts(file) {
		t.Fatal("the certificate is not served")
	}
	writeCertificate(t, file)
	harness.Eventually(t, "the renewed certificate", func() bool { return trusts(file) })
}

func trustOnly(t *testing.T, file string) *tls.Config {
	t.Helper()
	text, err := os.ReadFile(file)
	roots := x509.NewCertPool()
	if err != nil || !roots.AppendCertsFromPEM(text) {
		t.Fatalf("%s holds no certificate: %v", file, err)
	}
	return &tls.Config{RootCAs: roots}
}
