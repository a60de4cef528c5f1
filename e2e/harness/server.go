package harness

import (
	"cmp"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"usher/store/cluster"
	"usher/store/storetest"
)

// JWTSecret signs the tokens of every test server, unless Options.Env sets USHER_JWT_SECRET.
const JWTSecret = "a-secret-for-tests-of-32-bytes-or-more"

// Options change how a server starts. The zero value gives it a fresh database on the shared test cluster.
type Options struct {
	// Env holds NAME=value pairs, and Args more arguments for usher serve.
	Env, Args []string
	// DatabaseURL is an existing database, such as another replica's.
	DatabaseURL string
	// Embedded makes the server run its own PostgreSQL in the data directory.
	Embedded bool
	// DataDir is an existing data directory.
	DataDir string
}

// Server is a running usher serve. It is stopped when the test ends, and its output is shown if the test failed.
type Server struct {
	*Process
	// URL has no trailing slash.
	URL, DatabaseURL, DataDir string

	t       testing.TB
	options Options
}

// Start starts a server with default options and waits until it listens.
func Start(t testing.TB) *Server {
	t.Helper()
	return StartWith(t, Options{})
}

// StartWith starts a server and waits until it listens.
func StartWith(t testing.TB, options Options) *Server {
	t.Helper()
	s := &Server{t: t, options: options, DatabaseURL: options.DatabaseURL, DataDir: cmp.Or(options.DataDir, filepath.Join(t.TempDir(), "data"))}
	if s.DatabaseURL == "" && !options.Embedded {
		s.DatabaseURL = storetest.URL(t)
	}
	s.start()
	return s
}

// Attach returns a server for a process that was started another way, such as usher demo. It cannot be started again.
func Attach(t testing.TB, process *Process) *Server {
	t.Helper()
	url, err := process.AwaitURL()
	must(t, err)
	return &Server{Process: process, URL: url, t: t}
}

func (s *Server) start() {
	s.t.Helper()
	env := []string{"USHER_JWT_SECRET=" + JWTSecret}
	if !s.options.Embedded {
		env = append(env, "DATABASE_URL="+s.DatabaseURL)
	}
	s.Process = Background(s.t, Command{
		Args: append([]string{"serve", "--addr", "127.0.0.1:0", "--data-dir", s.DataDir}, s.options.Args...),
		Env:  append(env, s.options.Env...),
	})
	var err error
	s.URL, err = s.AwaitURL()
	must(s.t, err)
	if s.options.Embedded {
		s.DatabaseURL, err = cluster.RunningURL(s.DataDir)
		must(s.t, err)
	}
}

// SetupLink is the one-time link that a server with no accounts prints, or the demo's sign-in link.
func (s *Server) SetupLink() string {
	s.t.Helper()
	link, err := s.Await(`(https?://\S+/console/link\S+)\s`)
	must(s.t, err)
	return link
}

// Stop ends the server with SIGTERM and expects a clean exit.
func (s *Server) Stop() {
	s.t.Helper()
	code, err := s.Signal(syscall.SIGTERM)
	if err != nil || code != 0 {
		s.t.Fatalf("stopping the server: exit code %d, error %v", code, err)
	}
}

// Kill ends the server with SIGKILL.
func (s *Server) Kill() {
	s.t.Helper()
	_, err := s.Signal(syscall.SIGKILL)
	must(s.t, err)
}

// StartAgain starts a stopped or killed server on the same data. Its URL changes; its clients follow.
func (s *Server) StartAgain() {
	s.t.Helper()
	s.start()
}

// Dump returns every row of every table as text, with binary columns also in readable form.
func (s *Server) Dump() string {
	s.t.Helper()
	const query = `
		SELECT string_agg(query_to_xml(format('SELECT t::text FROM %I.%I t', schemaname, tablename), false, false, '')::text, E'\n')
		FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`
	session, err := storetest.Connect(s.t, s.DatabaseURL).Conn(s.t.Context())
	must(s.t, err)
	defer session.Close()
	_, err = session.ExecContext(s.t.Context(), `SET bytea_output = escape`)
	must(s.t, err)
	var dump string
	must(s.t, session.QueryRowContext(s.t.Context(), query).Scan(&dump))
	return dump
}

// Claims are those of an API token.
type Claims struct {
	jwt.RegisteredClaims
	Roles  []string `json:"roles,omitempty"`
	RoomID string   `json:"roomId,omitempty"`
}

// Token signs a token with JWTSecret, good for a day. An empty room does not narrow it.
func Token(subject, room string, roles ...string) string {
	claims := Claims{Roles: roles, RoomID: room}
	claims.Subject, claims.ExpiresAt = subject, jwt.NewNumericDate(time.Now().Add(24*time.Hour))
	token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(JWTSecret))
	if err != nil {
		panic(err) // HMAC signing fails only for a key that is not bytes.
	}
	return token
}

// Background starts a command of usher and stops it when the test ends.
// The test fails if the command reports a data race or a panic.
func Background(t testing.TB, command Command) *Process {
	t.Helper()
	process, err := Launch(command.prepare(t))
	must(t, err)
	t.Cleanup(func() {
		if _, err := process.Signal(syscall.SIGTERM); err != nil {
			t.Error(err)
		}
		failOnCrash(t, process.Output())
		if t.Failed() {
			t.Logf("output of usher %s:\n%s", command.Args[0], process.Output())
		}
	})
	return process
}

func failOnCrash(t testing.TB, output string) {
	t.Helper()
	if strings.Contains(output, "WARNING: DATA RACE") || strings.Contains(output, " [running]:") {
		t.Errorf("usher raced or panicked:\n%s", output)
	}
}

// Eventually fails the test unless done becomes true. what names the thing awaited.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
