package admin

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"usher/e2e/harness"
)

const chatSecret = "the-chat-application's-own-32-byte-secret"

func sign(t *testing.T, method jwt.SigningMethod, key any, subject string, life time.Duration, roles ...string) string {
	t.Helper()
	claims := harness.Claims{Roles: roles}
	if claims.Subject = subject; life != 0 {
		claims.ExpiresAt = jwt.NewNumericDate(time.Now().Add(life))
	}
	token, err := jwt.NewWithClaims(method, claims).SignedString(key)
	if err != nil {
		t.Fatal(err)
	}
	return token
}

func TestEveryRouteAgainstEveryRole(t *testing.T) {
	t.Parallel()
	s := harness.StartWith(t, harness.Options{Env: []string{"USHER_CHAT_JWT_SECRET=" + chatSecret}})
	s.Admin().Put("/rooms/other", harness.Team).OK()
	chat := func(subject string) string {
		return sign(t, jwt.SigningMethodHS256, []byte(chatSecret), subject, time.Hour, "owner")
	}
	const inRoom = "token read decide approve configure"
	callers := []struct{ name, token, may string }{
		{"nobody", "", ""},
		{"outsider", harness.Token("outsider-1", ""), "token"},
		{"member", harness.Token("member-1", ""), "token read"},
		{"agent", harness.Token("agent-1", ""), "token read decide"},
		{"mod", harness.Token("mod-1", ""), "token read approve"},
		{"room admin", harness.Token("room-admin-1", ""), inRoom},
		{"room admin, narrowed elsewhere", harness.Token("room-admin-1", "other"), "token"},
		{"admin", harness.Token("admin-1", "", "admin"), inRoom + " administer"},
		{"owner", harness.Token("owner-1", "", "viewer", "owner"), inRoom + " administer"},
		{"admin, narrowed here", harness.Token("admin-1", "team", "admin"), inRoom},
		{"admin, narrowed elsewhere", harness.Token("admin-1", "other", "admin"), "token"},
		{"chat owner outside the room", chat("outsider-1"), "token"},
		{"chat owner who is a member", chat("member-1"), "token read"},
	}
	contract, err := harness.Contract()
	if err != nil {
		t.Fatal(err)
	}
	parameter := regexp.MustCompile(`\{\w+\}`)
	for template, item := range contract.Paths.Map() {
		path := parameter.ReplaceAllString(strings.Replace(template, "/rooms/{id}", "/rooms/team", 1), "unknown")
		for method, operation := range item.Operations() {
			need, _ := operation.Extensions["x-access"].(string)
			for _, caller := range callers {
				s.Admin().Put("/rooms/team", harness.Team).OK()
				got := s.WithToken(caller.token).Do(method, path, "").Status
				ok := got == http.StatusForbidden
				if need == "public" || slices.Contains(strings.Fields(caller.may), need) {
					ok = got != http.StatusUnauthorized && got < 500 && (got != http.StatusForbidden || need == "token")
				} else if caller.token == "" {
					ok = got == http.StatusUnauthorized
				}
				if !ok {
					t.Errorf("%s %s needs %q, and %s got %d", method, template, need, caller.name, got)
				}
			}
		}
	}
}

func TestABadTokenGets401WithItsCause(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	secret := []byte(harness.JWTSecret)
	for _, c := range []struct{ token, code string }{
		{"", "token_missing"},
		{"not.a.token", "token_malformed"},
		{sign(t, jwt.SigningMethodHS256, secret, "admin-1", -time.Second, "admin"), "token_expired"},
		{sign(t, jwt.SigningMethodHS256, secret, "admin-1", 0, "admin"), "token_incomplete"},
		{sign(t, jwt.SigningMethodHS256, secret, "", time.Hour, "admin"), "token_incomplete"},
		{sign(t, jwt.SigningMethodHS256, []byte(chatSecret), "admin-1", time.Hour, "admin"), "token_signature"},
		{sign(t, jwt.SigningMethodHS512, secret, "admin-1", time.Hour, "admin"), "token_algorithm"},
		{sign(t, jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, "admin-1", time.Hour, "admin"), "token_algorithm"},
	} {
		s.WithToken(c.token).Get("/rooms").Want(http.StatusUnauthorized).WantField("error", c.code)
	}
}

func TestATokenThatWasAcceptedStillExpires(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	client := s.WithToken(sign(t, jwt.SigningMethodHS256, []byte(harness.JWTSecret), "member-1", 4*time.Second))
	client.Get("/rooms").OK()
	harness.Eventually(t, "the token to expire", func() bool { return client.Get("/rooms").Field("error").Str == "token_expired" })
}

func TestARoomThatIsNotYoursLooksLikeOneThatDoesNotExist(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Admin().Put("/rooms/team", harness.Team).OK()
	outsider := s.As("outsider-1")
	outsider.Get("/rooms/nowhere/system-one-decisions").Want(http.StatusForbidden, outsider.Get("/rooms/team/system-one-decisions").Body)
	outsider.Put("/rooms/nowhere", `{}`).Want(http.StatusForbidden)
	outsider.Get("/rooms").WantField("rooms.#", "0")
	s.As("member-1").Get("/rooms").WantField("rooms.#.id", `["team"]`)
}

func TestAnAgentTokenStaysAnAgentsAndEndsWhenRevoked(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	admin := s.Admin()
	admin.Put("/rooms/team", harness.Team).OK()
	admin.Post("/rooms/team/tokens", `{"agent": "mod-1"}`).Want(http.StatusBadRequest, "name of its own")
	issued := admin.Post("/rooms/team/tokens", `{"agent": "coder"}`).Want(http.StatusCreated)
	agent := s.WithToken(issued.Field("token").Str)
	agent.Post("/rooms/team/decisions/gate", harness.ShellCall("ls")).OK()

	admin.Put("/rooms/team/members/coder", `{"role": "admin"}`).OK()
	agent.Get("/rooms/team/status").WantField("permissions", `["read","decide"]`)
	if strings.Contains(admin.Get("/rooms/team/tokens").WantField("tokens.0.agent", "coder").Body+s.Dump(), agent.Token) {
		t.Error("the token was kept")
	}

	admin.Do(http.MethodDelete, "/rooms/team/tokens/"+issued.Field("id").Str, "").OK()
	agent.Get("/rooms/team/status").Want(http.StatusUnauthorized, "revoked")
}

func TestOnlyListedOriginsMayCallFromABrowser(t *testing.T) {
	t.Parallel()
	s := harness.StartWith(t, harness.Options{Env: []string{"USHER_CORS_ORIGINS=https://chat.example"}})
	for origin, want := range map[string]string{"https://chat.example": "https://chat.example", "https://other.example": ""} {
		browser := s.WithToken("")
		browser.Header.Set("Origin", origin)
		browser.Header.Set("Access-Control-Request-Method", http.MethodGet)
		if got := browser.Do(http.MethodOptions, "/rooms", "").Header.Get("Access-Control-Allow-Origin"); got != want {
			t.Errorf("%s is allowed as %q", origin, got)
		}
	}
}
