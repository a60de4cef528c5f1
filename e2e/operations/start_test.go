package operations

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"usher/e2e/harness"
	"usher/store/cluster"
	"usher/store/storetest"
)

const staticRoom = `{"members": [{"user": "agent-1", "role": "agent"}], "decisions": {"gate": {"mode": "off"}}}`

func TestBuiltInDatabaseKeepsDecisionsHoweverTheServerEnds(t *testing.T) {
	t.Parallel()
	s := harness.StartWith(t, harness.Options{Embedded: true})
	s.Admin().Put("/rooms/ops", staticRoom).OK()

	for _, ending := range []struct {
		name string
		end  func()
	}{
		{"a stop", s.Stop},
		{"a kill", s.Kill},
		{"a kill of the supervisor too", func() {
			// Frozen first, or it would see PostgreSQL's supervisor go and start another.
			signalProcess(t, s.PID(), syscall.SIGSTOP)
			signalProcess(t, parentOf(t, postmasterOf(t, s)), syscall.SIGKILL)
			s.Kill()
		}},
	} {
		id := s.As("agent-1").Post("/rooms/ops/decisions/gate", harness.ShellCall("ls")).WantField("recorded", "true").Field("id").Str
		ending.end()
		s.StartAgain()
		if reply := s.Admin().Get("/rooms/ops/system-one-decisions").OK(); reply.Field("decisions.0.id").Str != id {
			t.Fatalf("after %s, decision %s is not the newest: %s", ending.name, id, reply.Body)
		}
	}

	postmaster := postmasterOf(t, s)
	s.Stop()
	if syscall.Kill(postmaster, 0) == nil {
		t.Error("PostgreSQL outlived the server")
	}
}

func TestSecondStartIsRefusedAndLeavesTheFirstRunning(t *testing.T) {
	t.Parallel()
	s := harness.StartWith(t, harness.Options{Embedded: true})
	address := strings.TrimPrefix(s.URL, "http://")

	harness.Run(t, harness.Command{Args: []string{"serve", "--addr", address, "--data-dir", s.DataDir}}).
		Want(2, "another Usher is already running", s.DataDir)
	harness.Run(t, harness.Command{Args: []string{"serve", "--addr", address, "--data-dir", t.TempDir()}, Env: []string{"DATABASE_URL=" + s.DatabaseURL}}).
		Want(2, "another program is listening on "+address, "--addr")
	s.WithToken("").Get("/readyz").Want(http.StatusOK)
}

func TestGeneratedSecretIsPrivateAndOutlastsARestart(t *testing.T) {
	t.Parallel()
	s := harness.StartWith(t, harness.Options{Env: []string{"USHER_JWT_SECRET="}})
	token := harness.Run(t, harness.Command{Args: []string{"token", "--data-dir", s.DataDir, "--sub", "admin-1", "--roles", "admin"}}).Want(0)
	s.Stop()
	s.StartAgain()

	s.WithToken(strings.TrimSpace(token.Stdout)).Get("/profiles").OK()
	s.Admin().Get("/profiles").Want(http.StatusUnauthorized)
	for _, path := range []string{s.DataDir, filepath.Join(s.DataDir, "jwt-secret")} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is open to other users: %v, %v", path, info, err)
		}
	}
}

func TestServerStartsForAnOrdinaryUserInTheirOwnFolder(t *testing.T) {
	t.Parallel()
	home, err := os.MkdirTemp("/tmp", "usher-test-home-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	built := harness.Binary(t)
	if output, err := exec.Command("cp", "-L", built, filepath.Join(filepath.Dir(built), cluster.SupervisorName), home).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	cmd := exec.Command(filepath.Join(home, "usher"), "serve", "--addr", "127.0.0.1:0")
	cmd.Dir, cmd.Env = home, harness.Environment(home)
	if os.Geteuid() == 0 {
		const nobody = 65534
		if output, err := exec.Command("chown", "-R", strconv.Itoa(nobody), home).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	server, err := harness.Launch(cmd)
	if err != nil {
		t.Fatal(err)
	}
	dataDir, err := server.Await(`Its data is in (.+)\n`)
	if err != nil || !strings.HasPrefix(dataDir, home) {
		t.Errorf("the data is in %q, want it under %s: %v", dataDir, home, err)
	}
	if code, err := server.Signal(syscall.SIGINT); code != 0 || err != nil {
		t.Errorf("exit code %d, error %v:\n%s", code, err, server.Output())
	}
}

func TestAServerUnderNohupOutlivesItsTerminal(t *testing.T) {
	t.Parallel()
	s := harness.Attach(t, harness.Background(t, harness.Command{
		Program: "nohup", Args: []string{harness.Binary(t), "serve", "--addr", "127.0.0.1:0", "--data-dir", t.TempDir()},
		Env: []string{"DATABASE_URL=" + storetest.URL(t), "USHER_JWT_SECRET=" + harness.JWTSecret},
	}))
	signalProcess(t, s.PID(), syscall.SIGHUP)
	for range 20 {
		s.Admin().Put("/rooms/ops", staticRoom).OK()
	}
}

func TestBadSettingsAreNamedBeforeAnythingStarts(t *testing.T) {
	t.Parallel()
	notAFolder := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(notAFolder, []byte("decisions:\n  gate:\n    mood: off\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for setting, want := range map[string]string{
		"USHER_JWT_SECRET=short":                  "USHER_JWT_SECRET has 5 bytes",
		"USHER_CORS_ORIGINS=chat.test":            "USHER_CORS_ORIGINS",
		"USHER_PUBLIC_URL=https://a.test/usher":   "no path",
		"USHER_JWKS_URL=https://id.test/keys":     "USHER_JWT_ISSUER",
		"USHER_JWT_AUDIENCE=usher":                "USHER_JWKS_URL",
		"USHER_JWT_PREVIOUS_SECRET=short":         "USHER_JWT_PREVIOUS_SECRET has 5 bytes",
		"USHER_TLS_CERT=server.pem":               "--tls-key",
		"USHER_TRUSTED_PROXIES=proxy.test":        "not an address or a range",
		"USHER_LOG_LEVEL=loud":                    "log-level",
		"USHER_CONFIG=" + notAFolder:              "Line 3",
		"USHER_CONFIG=missing.yaml":               "missing.yaml",
		"DATABASE_URL=postgres://me:pa%ss@/usher": "DATABASE_URL: the database URL is not valid",
	} {
		dir := t.TempDir()
		harness.Run(t, harness.Command{Args: []string{"serve", "--addr", "127.0.0.1:0", "--data-dir", dir}, Env: []string{setting}}).Want(2, want)
		if cluster.Exists(dir) == nil {
			t.Errorf("%s: a database was created", setting)
		}
	}
	harness.Run(t, harness.Command{Args: []string{"serve", "--addr", "8780", "--data-dir", t.TempDir()}}).Want(2, "127.0.0.1:8780")
	harness.Run(t, harness.Command{Args: []string{"serve", "--addr", "127.0.0.1:0", "--data-dir", notAFolder}}).Want(2, notAFolder, "not a directory")
}

func postmasterOf(t *testing.T, s *harness.Server) int {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(s.DataDir, "postgres", "data", "postmaster.pid"))
	return firstNumber(t, text, err)
}

func parentOf(t *testing.T, pid int) int {
	t.Helper()
	text, err := exec.Command("ps", "-o", "ppid=", "-p", strconv.Itoa(pid)).Output()
	return firstNumber(t, text, err)
}

func firstNumber(t *testing.T, text []byte, err error) int {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	pid, err := strconv.Atoi(strings.Fields(string(text))[0])
	if err != nil || pid <= 1 {
		t.Fatalf("%q does not begin with a process ID", text)
	}
	return pid
}

func signalProcess(t *testing.T, pid int, signal syscall.Signal) {
	t.Helper()
	if err := syscall.Kill(pid, signal); err != nil {
		t.Fatal(err)
	}
}
