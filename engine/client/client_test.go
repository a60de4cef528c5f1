package client_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"

	"usher/engine/client"
)

func TestPastedAddressesAreTidied(t *testing.T) {
	for pasted, want := range map[string]string{
		"":                                      client.DefaultURL,
		"https://usher.test/\r\n":               "https://usher.test",
		"https://usher.test/console":            "https://usher.test",
		"https://usher.test/console/rooms?a=b":  "https://usher.test",
		"https://usher.test/tools/console/room": "https://usher.test/tools",
		"https://console/":                      "https://console",
	} {
		c, err := client.New(client.Config{URL: pasted})
		if err != nil || c.Config().URL != want {
			t.Errorf("%q: got %v, %v, want %s", pasted, c, err, want)
		}
	}
}

func TestBadSettingsAreRefusedWithoutBeingQuoted(t *testing.T) {
	for _, config := range []client.Config{
		{URL: "secret.test:8780"}, {URL: "ftp://secret.test"}, {URL: "https://me:secret@usher.test"},
		{URL: "https://usher.test?key=secret"}, {Token: "secret\nsecret"},
	} {
		if _, err := client.New(config); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%+v: got %v", config, err)
		}
	}
}

func TestEnvironmentBeatsTheLoginAndTheSavedTokenStaysWithItsServer(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	saved := client.Config{URL: "https://usher.test", Token: "saved", Room: "ops"}
	path, _ := client.LoginFile()
	if err := saved.Save(path); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Fatalf("the login file is not private: %v, %v", info, err)
	}
	narrowed, _ := jwt.NewWithClaims(jwt.SigningMethodHS256, client.Claims{Room: "ci"}).SignedString([]byte("key"))

	for name, test := range map[string]struct{ env, want client.Config }{
		"nothing set":      {client.Config{}, saved},
		"another room":     {client.Config{Room: "dev"}, client.Config{URL: saved.URL, Token: "saved", Room: "dev"}},
		"the same server":  {client.Config{URL: saved.URL + "/"}, saved},
		"another server":   {client.Config{URL: "https://other.test"}, client.Config{URL: "https://other.test"}},
		"a narrowed token": {client.Config{Token: narrowed}, client.Config{URL: saved.URL, Token: narrowed, Room: "ci"}},
	} {
		t.Setenv("USHER_URL", test.env.URL)
		t.Setenv("USHER_TOKEN", test.env.Token)
		t.Setenv("USHER_ROOM", test.env.Room)
		if got, err := client.Resolve(client.Config{}); err != nil || got != test.want {
			t.Errorf("%s: got %+v, %v, want %+v", name, got, err, test.want)
		}
	}
}

func TestAnotherServiceIsNeverTakenForADecision(t *testing.T) {
	for name, handler := range map[string]http.HandlerFunc{
		"a page":       func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, "<html>") },
		"empty JSON":   func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, "{}") },
		"a proxy down": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) },
		"a redirect":   func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/login", http.StatusFound) },
	} {
		other := httptest.NewServer(handler)
		c, _ := client.New(client.Config{URL: other.URL, Room: "ops"})
		if decided, err := c.Gate(t.Context(), client.ToolCall{}); decided != nil || err == nil || !strings.Contains(err.Error(), "check") {
			t.Errorf("%s: got %v, %v", name, decided, err)
		}
		other.Close()
		if _, err := c.Gate(t.Context(), client.ToolCall{}); !errors.Is(err, client.ErrUnreachable) {
			t.Errorf("%s, closed: got %v, want ErrUnreachable", name, err)
		}
	}
}
