package web_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"usher/cmd/usher/app"
	"usher/engine/access"
	"usher/engine/access/account"
	"usher/engine/room"
	"usher/store/storetest"
	"usher/web"
)

const password = "correct horse battery"

type site struct {
	*app.App
	t *testing.T
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// startSite has the room "team", whose members are named after their roles, and the room "other", which has none.
func startSite(t *testing.T) site {
	t.Parallel()
	config := app.Config{DataDir: t.TempDir(), Keys: access.Keys{Secret: []byte(strings.Repeat("s", access.MinSecretBytes))}, Defaults: &room.Defaults{}}
	a, err := app.New(t.Context(), config, storetest.Open(t))
	check(t, err)
	t.Cleanup(func() { a.Close(context.Background()) })
	for id, roles := range map[string][]room.Role{"team": room.Roles(), "other": nil} {
		_, err = a.Engine.Directory.PutRoom(t.Context(), "owner-1", id, func(s *room.Settings) error {
			for _, role := range roles {
				s.SetMember(room.Member{User: string(role), Role: role})
			}
			return nil
		})
		check(t, err)
	}
	return site{a, t}
}

// send takes headers as name and value in turn.
func (s site) send(method, target, form string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequestWithContext(s.t.Context(), method, target, strings.NewReader(form))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	reply := httptest.NewRecorder()
	s.Handler.ServeHTTP(reply, request)
	return reply
}

// join makes an account and returns its Cookie header.
func (s site) join(username string, role account.Role) string {
	check(s.t, s.Accounts.Create(s.t.Context(), account.Operator(), username, role))
	link, err := s.Accounts.PasswordLink(s.t.Context(), account.Operator(), username)
	check(s.t, err)
	cookie, _, _ := strings.Cut(s.send(http.MethodPost, link, "password="+url.QueryEscape(password)).Header().Get("Set-Cookie"), ";")
	return cookie
}

func fill(route web.ConsoleRoute, roomID string) string {
	return regexp.MustCompile(`:\w+`).ReplaceAllString(strings.Replace(route.Path, ":room", roomID, 1), "absent")
}

func TestEveryConsoleRouteAgainstEveryRole(t *testing.T) {
	s := startSite(t)
	holders := map[access.Permission][]string{
		"":                {"outsider", "member", "agent", "mod", "admin", "owner"},
		access.Read:       {"member", "agent", "mod", "admin", "owner"},
		access.Decide:     {"agent", "admin", "owner"},
		access.Approve:    {"mod", "admin", "owner"},
		access.Configure:  {"admin", "owner"},
		access.Administer: {"owner"},
	}
	cookies := map[string]string{"owner": s.join("owner", account.Owner)}
	for _, name := range holders[""][:5] {
		cookies[name] = s.join(name, account.User)
	}
	for _, route := range s.ConsoleRoutes() {
		if route.Public {
			continue
		}
		if reply := s.send(route.Method, fill(route, "team"), ""); !strings.HasPrefix(reply.Header().Get("Location"), "/console/sign-in") {
			t.Errorf("%v, signed out: status %d", route, reply.Code)
		}
		for name, cookie := range cookies {
			// A body that cannot be parsed is refused after the permission check, and changes nothing.
			body := map[string]string{http.MethodPost: "%"}[route.Method]
			code := s.send(route.Method, fill(route, "team"), body, "Cookie", cookie).Code
			if allowed := slices.Contains(holders[route.Need], name); allowed == (code == http.StatusForbidden) || code >= 500 {
				t.Errorf("%v as %s: status %d", route, name, code)
			}
			if strings.Contains(route.Path, ":room") && name != "owner" {
				foreign, absent := s.send(route.Method, fill(route, "other"), body, "Cookie", cookie), s.send(route.Method, fill(route, "absent"), body, "Cookie", cookie)
				if foreign.Code != http.StatusForbidden || absent.Code != foreign.Code || absent.Body.String() != foreign.Body.String() {
					t.Errorf("%v as %s: another's room gives %d, a missing one %d, or their pages differ", route, name, foreign.Code, absent.Code)
				}
			}
		}
	}
}

func TestConsoleRoutesAskForEnough(t *testing.T) {
	for _, route := range startSite(t).ConsoleRoutes() {
		under := func(prefixes ...string) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(route.Path, "/console/"+prefix) })
		}
		switch {
		case route.Public != under("sign-in", "sign-out", "link"):
			t.Errorf("%v: only signing in and out is public", route)
		case under("connections", "settings/users") && route.Need != access.Administer:
			t.Errorf("%v: only global admins edit connections and users", route)
		case route.Method != http.MethodGet && under("rooms") && (route.Need == "" || route.Need == access.Read):
			t.Errorf("%v: reading a room is not enough to change it", route)
		}
	}
}

func TestCrossSitePostsAreRefused(t *testing.T) {
	s := startSite(t)
	cookie := s.join("owner-1", account.Owner)
	for _, route := range s.ConsoleRoutes() {
		for _, header := range [][2]string{{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "https://elsewhere.test"}} {
			if route.Method == http.MethodGet {
				continue
			}
			reply := s.send(route.Method, fill(route, "team"), "confirm=team", "Cookie", cookie, header[0], header[1])
			if reply.Code != http.StatusForbidden || !strings.Contains(reply.Body.String(), "another site") {
				t.Errorf("%v with %v: status %d", route, header, reply.Code)
			}
		}
	}
}

func TestForwardedHeadersDoNotDodgeTheThrottle(t *testing.T) {
	s := startSite(t)
	s.join("owner-1", account.Owner)
	for i := range account.MaxPerNameAndPlace + 1 {
		claimed, want := fmt.Sprint("198.51.100.", i), http.StatusUnauthorized
		if i == account.MaxPerNameAndPlace {
			want = http.StatusTooManyRequests
		}
		reply := s.send(http.MethodPost, "/console/sign-in", "username=owner-1&password=guess", "X-Forwarded-For", claimed, "X-Real-IP", claimed)
		if reply.Code != want {
			t.Fatalf("attempt %d: status %d, want %d", i+1, reply.Code, want)
		}
	}
}

func TestSigningInLeadsOnlyToConsolePages(t *testing.T) {
	s := startSite(t)
	s.join("owner-1", account.Owner)
	for next, want := range map[string]string{
		"/console/rooms/team/decisions?verdict=deny": "/console/rooms/team/decisions?verdict=deny",
		"https://elsewhere.test/console/":            "/console",
		"//elsewhere.test":                           "/console",
		`/console/../\elsewhere.test`:                "/console",
	} {
		reply := s.send(http.MethodPost, "https://usher.test/console/sign-in?next="+url.QueryEscape(next), "username=owner-1&password="+url.QueryEscape(password))
		if got := reply.Header().Get("Location"); got != want {
			t.Errorf("next=%s leads to %q", next, got)
		}
		if cookie := reply.Header().Get("Set-Cookie"); !strings.HasSuffix(cookie, "HttpOnly; Secure; SameSite=Lax") {
			t.Errorf("the cookie is %s", cookie)
		}
	}
}

func TestBadRequestsGetAPageThatNamesTheCause(t *testing.T) {
	s := startSite(t)
	cookie := s.join("owner-1", account.Owner)
	for _, tc := range []struct {
		target, form string
		status       int
		want         string
	}{
		{"/console/nowhere", "", http.StatusNotFound, "no page at this address"},
		{"/console/rooms/absent", "", http.StatusNotFound, "no room"},
		{"/console/rooms/team/nowhere", "", http.StatusNotFound, "no page at this address"},
		{"/console/rooms/team/decisions/12", "", http.StatusNotFound, "no decision"},
		{"/console/rooms/team/decisions?since=yesterday", "", http.StatusBadRequest, "since: Use a time"},
		{"/console/rooms/team/decisions?window=1y", "", http.StatusBadRequest, "7d or 30d"},
		{"/console/connections/llms/%00", "", http.StatusBadRequest, "NUL"},
		{"/console/link?token=guess", "", http.StatusNotFound, "has expired"},
		{"/console/rooms", "name=a%00b", http.StatusBadRequest, "NUL"},
		{"/console/rooms", "id=%D0%A7%D0%B0%D1%82", http.StatusBadRequest, "letters, digits"},
		{"/console/rooms", "name=Team", http.StatusBadRequest, "already a room"},
		{"/console/rooms", "name=" + strings.Repeat("a", 5<<20), http.StatusRequestEntityTooLarge, "4,096 KiB"},
		{"/console/rooms/team/decisions/kinds/gate", "decisions.gate.thresholds.riskAsk=", http.StatusBadRequest, "is empty"},
		{"/console/rooms/team/decisions/kinds/gate", "decisions.gate.thresholds.riskAsk=0,5", http.StatusBadRequest, "a point for decimals"},
		{"/console/rooms/team/members", "user=a&role=boss", http.StatusBadRequest, "not a role"},
	} {
		method := http.MethodGet
		if tc.form != "" {
			method = http.MethodPost
		}
		reply := s.send(method, tc.target, tc.form, "Cookie", cookie)
		if reply.Code != tc.status || !strings.Contains(reply.Body.String(), tc.want) || reply.Header().Get("Content-Security-Policy") == "" {
			t.Errorf("%s %.40s: status %d, want %d with %q", tc.target, tc.form, reply.Code, tc.status, tc.want)
		}
	}
}

func TestADatabaseErrorIsNotAnEmptyLog(t *testing.T) {
	s := startSite(t)
	cookie := s.join("owner-1", account.Owner)
	check(t, s.Store.Close())
	if reply := s.send(http.MethodGet, "/console/rooms/team/decisions", "", "Cookie", cookie); reply.Code != http.StatusInternalServerError {
		t.Errorf("status %d", reply.Code)
	}
}
