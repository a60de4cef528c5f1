package admin

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"usher/e2e/harness"
	"usher/store/storetest"
)

func TestPutKeepsWhatIsOmittedAndResetsWhatIsNull(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	admin := s.Admin()
	admin.Put("/rooms/team", harness.Team).WantField("name", "team")
	admin.Put("/rooms/team", `{"name": "Équipe <b>", "decisions": {"labelsOptIn": true, "gate": {"mode": "warn", "thresholds": {"riskAsk": 0.4}}}}`).OK()
	admin.Put("/rooms/team", `{"decisions": {"gate": {"thresholds": {"riskDeny": 0.9}}}}`).OK()
	s.Stop()
	s.StartAgain()
	saved := admin.Get("/rooms/team").WantField("name", "Équipe <b>").WantField("members.#", "4").WantField("decisions.labelsOptIn", "true").
		WantField("decisions.gate", `{"mode":"warn","thresholds":{"riskAsk":0.4,"riskDeny":0.9}}`)
	admin.Put("/rooms/team", saved.Body).Want(http.StatusOK, saved.Body)

	admin.Put("/rooms/team", `{"decisions": {"gate": {"thresholds": {"riskAsk": null}}}}`).WantField("decisions.gate.thresholds", `{"riskDeny":0.9}`)
	admin.Put("/rooms/team", `{"members": null, "decisions": {"gate": null}}`).WantField("decisions", `{"labelsOptIn":true}`).WantField("members", "[]")
}

func TestRefusedSettingsAreNamedAndChangeNothing(t *testing.T) {
	t.Parallel()
	admin := harness.Start(t).Admin()
	before := admin.Put("/rooms/team", harness.Team).Body
	for fields, want := range map[string]string{
		`"nmae": "x"`:         "nmae: This field is unknown",
		`"profiles": ["gpu"]`: `no profile \"gpu\"`,
		`"members": [{"user": "a", "role": "boss"}]`:                                "members.0.role",
		`"members": [{"user": "a", "role": "mod"}, {"user": "a", "role": "admin"}]`: "listed twice",
		`"decisions": {"gaet": {"mode": "off"}}`:                                    "decisions.gaet: This is not a kind",
		`"decisions": {"gate": {"mode": "enforced"}}`:                               `decisions.gate.mode: \"enforced\"`,
		`"decisions": {"gate": {"mdoe": "off"}}`:                                    "decisions.gate.mdoe",
		`"decisions": {"gate": {"thresholds": {"riskAsk": ""}}}`:                    "decisions.gate.thresholds.riskAsk",
		`"decisions": {"gate": {"thresholds": {"riskAsk": 55}}}`:                    "from 0 to 1",
		`"decisions": {"gate": {"thresholds": {"risk": 0.5}}}`:                      "no such threshold",
	} {
		admin.Put("/rooms/team", `{"name": "Changed", `+fields+`}`).Want(http.StatusBadRequest, want)
	}
	admin.Get("/rooms/team").Want(http.StatusOK, before)
	admin.Put("/rooms/two%20words", `{}`).Want(http.StatusBadRequest, "letters, digits")
	admin.Put("/rooms/"+strings.Repeat("a", 129), `{}`).Want(http.StatusBadRequest, "1 to 128")
}

func TestAMembersNameCanBeAnyText(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Admin().Put("/rooms/team", `{}`).OK()
	for _, user := range []string{"auth0|12", "a/b 100%", "50%25", "ユーザー@example.com", `"'; --`} {
		path := "/rooms/team/members/" + url.PathEscape(user)
		s.Admin().Put(path, `{"role": "member"}`).WantField("user", user)
		s.As(user).Get("/rooms/team/system-one-decisions").OK()
		s.Admin().Do(http.MethodDelete, path, "").OK()
		s.As(user).Get("/rooms/team/system-one-decisions").Want(http.StatusForbidden)
	}
}

func TestANewRoomInheritsNothingFromADeletedOneWithItsID(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	admin := s.Admin()
	admin.Put("/rooms/team", `{}`).OK()
	agent := s.WithToken(admin.Post("/rooms/team/tokens", `{"agent": "agent-1"}`).Field("token").Str)
	agent.Post("/rooms/team/decisions/gate", harness.ShellCall("ls")).OK()
	admin.Do(http.MethodDelete, "/rooms/team", "").OK()
	admin.Put("/rooms/team", harness.Team).OK()
	admin.Get("/rooms/team/system-one-decisions").WantField("decisions", "[]")
	agent.Get("/rooms/team/status").Want(http.StatusUnauthorized)
}

func TestBadRequestsGetA4xxThatNamesTheCause(t *testing.T) {
	t.Parallel()
	admin := harness.Start(t).Admin()
	admin.Put("/rooms/team", `{}`).OK()
	const gate = "/rooms/team/decisions/gate"
	for body, want := range map[string]string{
		`{"tool": "Bash"`:                    "ends too early",
		`{"input": {}}`:                      "Name the tool",
		`{"tool": "Bash"}`:                   "arguments",
		`{"tool": 4, "input": {}}`:           "tool: Expected a string",
		harness.ShellCall("ls\x00; rm -r ."): "NUL",
		`{"tool": "Bash", "input": {"command": "ls", "command": "rm -r ."}}`:                  "input.command twice",
		`{"tool": "a", "input": {}, "sessionId": "` + strings.Repeat("s", 257) + `"}`:         "sessionId",
		`{"tool": "a", "input": ` + strings.Repeat("[", 100) + strings.Repeat("]", 100) + `}`: "nested",
	} {
		admin.Post(gate, body).Want(http.StatusBadRequest, want)
	}
	admin.Post(gate, harness.ShellCall(strings.Repeat("a", 2<<20))).Want(http.StatusRequestEntityTooLarge, "2048 KiB")
	admin.Post("/rooms/team/decisions/gates", harness.ShellCall("ls")).Want(http.StatusNotFound, "unknown_kind", "gates")
	for query, want := range map[string]string{"limit=0": "limit", "cursor=x": "nextCursor", "since=monday": "since", "verdit=deny": "verdit", "kind=%00": "NUL", "verdict=ask,deny": "one value"} {
		admin.Get("/rooms/team/system-one-decisions?"+query).Want(http.StatusBadRequest, want)
	}
	admin.Get("/rooms/team/system-one-decisions").WantField("decisions", "[]")
}

func TestABrokenLogIsAnErrorAndNeverAPermission(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	admin := s.Admin()
	admin.Put("/rooms/team", `{"decisions": {"gate": {"mode": "off"}}}`).OK()
	decide := func(command string) harness.Reply {
		return admin.Post("/rooms/team/decisions/gate", harness.ShellCall(command))
	}
	decide("ls").WantField("verdict", "allow").WantField("recorded", "true")
	if _, err := storetest.Connect(t, s.DatabaseURL).Exec(`ALTER TABLE decisions RENAME TO elsewhere`); err != nil {
		t.Fatal(err)
	}
	decide("ls").WantField("verdict", "ask").WantField("recorded", "false").WantField("reasons.#.code", `["not_recorded"]`)
	decide("rm -rf /").WantField("verdict", "deny").WantField("recorded", "false")
	admin.Get("/rooms/team/system-one-decisions").Want(http.StatusInternalServerError)
}

func TestAWrongMethodIsToldFromAWrongRoute(t *testing.T) {
	t.Parallel()
	admin := harness.Start(t).Admin()
	admin.Get("/rooms/ops/decisions/gate").Want(http.StatusMethodNotAllowed, "POST")
	admin.Get("/room/ops").Want(http.StatusNotFound, "no_route")
}
