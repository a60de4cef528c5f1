package admin

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"usher/e2e/harness"
	"usher/engine/pack/shelf"
	"usher/store/storetest"
)

// configuredServer has some of every sort of setting, and of every sort of secret, which it also returns.
func configuredServer(t *testing.T) (s *harness.Server, secrets []string) {
	t.Helper()
	s = harness.Start(t)
	admin := s.Admin()
	admin.Put("/profiles/typed", `{"baseUrl": "http://127.0.0.1:1", "model": "m", "apiKey": "typed-key-medlar"}`).OK()
	admin.Put("/profiles/bound", `{"baseUrl": "http://127.0.0.1:1/b", "model": "m", "keyEnv": "USHER_KEY_B", "noTrain": true}`).OK()
	admin.Put("/rooms/team", harness.Team).OK()
	admin.Put("/rooms/team", `{"name": "Équipe", "profiles": ["typed", "bound"], "privateData": false, "nlPolicy": "Be kind.\nAlways.",
		"bots": [{"handle": "helper", "description": "Questions"}], "toolPolicy": {"rules": [{"tool": "deploy*", "verdict": "deny"}]},
		"decisions": {"labelsOptIn": true, "gate": {"mode": "warn", "thresholds": {"riskDeny": 0.9, "riskAsk": 0.5}}}}`).OK()
	admin.Put("/rooms/bare", `{}`).OK()
	hook := admin.Put("/webhooks/pager", `{"url": "http://127.0.0.1:1/path-damson", "rooms": ["team"]}`).OK()
	admin.Put("/rooms/team/rules/page", `{"trigger": {"event": "alarm"}, "actions": [{"type": "webhook", "connection": "pager"}],
		"conditions": [{"type": "systemOne", "stateTemplate": {"z": "{{data}}", "a": 1.50},
		"questions": {"urgent": {"type": "noul", "instructions": "Urgent?"}, "real": {"type": "noul", "instructions": "Real?"}}, "matches": []}]}`).OK()
	admin.Put("/rooms/team/rules/note", `{"trigger": {"event": "hello"}, "actions": [{"type": "feed", "text": "Hello"}]}`).OK()
	token := admin.Post("/rooms/team/tokens", `{"agent": "agent-1"}`).OK()
	return s, []string{"typed-key-medlar", "path-damson", hook.Field("secret").Str, token.Field("token").Str}
}

func TestSettingsComeBackByteForByteFromAnEmptyServer(t *testing.T) {
	t.Parallel()
	source, secrets := configuredServer(t)
	file := source.Admin().Get("/config").OK().Body
	for _, secret := range secrets {
		if strings.Contains(file, secret) {
			t.Errorf("the file holds the secret %q", secret)
		}
	}
	source.Admin().Put("/config?prune=true", file).WantField("changes.#", "0")

	target := harness.Start(t)
	admin, replica := target.Admin(), harness.StartWith(t, harness.Options{DatabaseURL: target.DatabaseURL})
	preview := admin.Put("/config?dryRun=true", file).Want(http.StatusOK, "Type the key of the profile typed", "Give the webhook pager its address")
	preview.WantField("applied", "false").WantField("changes.#.name", `["bound","typed","pager","bare","team","team/note","team/page"]`)
	admin.Get("/rooms").WantField("rooms.#", "0")
	admin.Put("/config?expect="+preview.Field("digest").Str, file).WantField("applied", "true")
	if diff := cmp.Diff(file, admin.Get("/config").Body); diff != "" {
		t.Errorf("the second export differs:\n%s", diff)
	}
	const hello = `{"source": "app", "feature": "door", "event": "hello"}`
	target.As("agent-1").Post("/rooms/team/events", hello).WantField("matched", `["note"]`)
	harness.Eventually(t, "the replica to hear of it", func() bool {
		return replica.As("agent-1").Post("/rooms/team/events", hello).Field("matched.0").Str == "note"
	})
	admin.Get("/webhooks/pager").WantField("needsUrl", "true")
	admin.Put("/webhooks/pager", `{"url": "http://127.0.0.1:1/new"}`).Want(http.StatusOK, "whsec_").WantField("rooms", `["team"]`)
}

func TestARefusedImportChangesNothing(t *testing.T) {
	t.Parallel()
	s, _ := configuredServer(t)
	admin := s.Admin()
	before := admin.Get("/config").Body
	withRoom := func(room string) string {
		return `{"version": 1, "profiles": [{"name": "new", "baseUrl": "http://127.0.0.1:1", "model": "m"}], "rooms": [{"id": "fine", "profiles": ["new"]}, ` + room + `]}`
	}
	for file, cause := range map[string]string{
		``:                             "not a file of Usher's settings",
		`{"rooms": []}`:                "not a file of Usher's settings",
		`{"version": 2, "novelty": 1}`: "the file is version 2",
		`{"version": 1, "roms": []}`:   "roms: This field is unknown",
		before[:len(before)/2]:         "ends too early",
		`{"version": 1, "profiles": [{"name": "typed", "apiKey": "k"}]}`:                                           "profiles.typed.apiKey: This field is unknown",
		`{"version": 1, "webhooks": [{"name": "w"}]}`:                                                              "webhooks.w.origin",
		withRoom(`{"id": "fine"}`):                                                                                 "listed twice",
		withRoom(`null`):                                                                                           "rooms.1.id",
		withRoom(`{"id": "x", "profiles": ["absent"]}`):                                                            "rooms.x.profiles",
		withRoom(`{"id": "x", "decisions": {"gate": {"mode": "loud"}}}`):                                           "rooms.x.decisions.gate.mode",
		withRoom(`{"id": "team", "members": [{"user": "u", "role": "boss"}]}`):                                     "rooms.team.members.0.role",
		withRoom(`{"id": "x", "rules": [{"name": "r", "actions": [{"type": "webhook", "connection": "pager"}]}]}`): "rooms.x.rules.r.actions.0.connection",
	} {
		admin.Put("/config", file).Want(http.StatusBadRequest, cause)
	}
	good := withRoom(`{"id": "x", "rules": [{"name": "r", "actions": [{"type": "feed", "text": "Hi"}]}]}`)
	for _, mistyped := range []string{"dryrun=true", "dryRun", "dryRun=true;prune=true", "expect="} {
		admin.Put("/config?"+mistyped, good).Want(http.StatusBadRequest)
	}
	admin.Put("/config?expect=0", good).Want(http.StatusConflict, "since the preview")
	admin.Put("/config?prune=true", `{"version": 1, "profiles": []}`).Want(http.StatusBadRequest, "rooms.team.profiles")
	if _, err := storetest.Connect(t, s.DatabaseURL).Exec(`ALTER TABLE rules ADD CHECK (name <> 'r')`); err != nil {
		t.Fatal(err)
	}
	admin.Put("/config", good).Want(http.StatusInternalServerError)
	admin.Get("/profiles/new").Want(http.StatusNotFound)
	if diff := cmp.Diff(before, admin.Get("/config").Body); diff != "" {
		t.Errorf("the settings changed:\n%s", diff)
	}
}

func TestAnImportDeletesOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	s, secrets := configuredServer(t)
	admin := s.Admin()
	const file = `{"version": 1, "webhooks": [], "rooms": [{"id": "team", "members": [{"user": "mod-1", "role": "admin"}], "rules": [], "decisions": {}}]}`
	admin.Put("/config", file).Want(http.StatusOK, "7 in all").WantField("changes.#.action", `["change"]`)
	admin.Get("/config").WantField("rooms.#.id", `["bare","team"]`).WantField("rooms.1.members.#.role", `["agent","member","admin","admin"]`).
		WantField("rooms.1.rules.#", "2").WantField("rooms.1.toolPolicy.rules.#", "1").WantField("rooms.1.decisions", "{}")

	admin.Put("/config?prune=true", file).WantField(`changes.#(action=="delete")#.name`, `["pager","team/note","team/page","bare"]`)
	admin.Get("/config").WantField("rooms.#.id", `["team"]`).WantField("rooms.0.members.#", "1").WantField("rooms.0.rules.#", "0").WantField("profiles.#", "2")
	s.As("member-1").Get("/rooms/team/status").Want(http.StatusForbidden)
	admin.Put("/config?prune=true", `{"version": 1, "rooms": []}`).OK()
	s.WithToken(secrets[3]).Get("/rooms").Want(http.StatusUnauthorized)
}

func TestAnImportCannotSendAKeyOrAWebhookElsewhere(t *testing.T) {
	t.Parallel()
	s, _ := configuredServer(t)
	admin := s.Admin()
	file := admin.Get("/config").Body
	admin.Put("/config", strings.ReplaceAll(file, `"model": "m"`, `"model": "m2"`)).WantField("changes.#", "2")
	admin.Get("/profiles/typed").WantField("hasKey", "true").WantField("needsKey", "false")
	admin.Get("/profiles/bound").WantField("keyEnv", "USHER_KEY_B")

	admin.Put("/config", strings.ReplaceAll(file, "127.0.0.1:1", "127.0.0.1:2")).Want(http.StatusOK, "loses the key", "keeps its address")
	admin.Get("/profiles/typed").WantField("baseUrl", "http://127.0.0.1:2").WantField("hasKey", "false")
	admin.Get("/profiles").WantField("profiles.#.keyEnv", "[]")
	admin.Get("/webhooks/pager").WantField("origin", "http://127.0.0.1:1").WantField("needsUrl", "false")
}

func TestTheImportCommandShowsTheDiffAndWaitsForAYes(t *testing.T) {
	t.Parallel()
	s, _ := configuredServer(t)
	path := filepath.Join(t.TempDir(), "settings.json")
	run := func(args ...string) harness.Result {
		return harness.Run(t, harness.Command{Args: args, Env: s.Admin().Env("")})
	}
	// As Windows PowerShell saves a command's output.
	edited := strings.NewReplacer(`"warn"`, `"enforce"`, "\n", "\r\n").Replace(run("export", "config").Want(0).Stdout)
	saved, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(edited))
	if err := os.WriteFile(path, saved, 0o600); err != nil {
		t.Fatal(err)
	}
	run("import", path).Want(2, "change room team", `- decisions.gate.mode: "warn"`, `+ decisions.gate.mode: "enforce"`, "--yes")
	run("import", path, "--dry-run", "--json").Want(0, `"applied":false`, "decisions.gate.mode")
	run("import", path, "--yes").Want(0, "1 to change", "Imported.")
	run("import", path).Want(0, "Nothing to import")
	s.Admin().Get("/rooms/team").WantField("decisions.gate.mode", "enforce").WantField("name", "Équipe")
}

func TestPacksTravelWithTheirNumbersAndTheRoomsThatPinThem(t *testing.T) {
	t.Parallel()
	source := harness.Start(t).Admin()
	const pack = "/packs/support-reply"
	for _, threshold := range []string{"0.41", "0.42", "0.43"} {
		source.Put(pack, strings.Replace(shelf.Starter, "0.40", threshold, 1)).OK()
		if threshold == "0.41" {
			source.Do(http.MethodDelete, pack, "").OK()
		}
	}
	source.Put("/rooms/shop", `{"decisions": {"support-reply": {"pack": "support-reply@2"}}}`).OK()
	file := source.Get("/config").WantField("packs.0.versions.#.version", "[2,3]").Body

	target := harness.Start(t).Admin()
	target.Put("/config", strings.Replace(file, "support-reply@2", "support-reply@1", 1)).Want(http.StatusBadRequest, "rooms.shop.decisions.support-reply.pack")
	target.Put("/config", strings.Replace(file, "type: noul", "type: nool", 1)).Want(http.StatusBadRequest, "packs.support-reply.versions.0.source: Line ")
	// The second time, the versions come back from being deleted.
	for range 2 {
		target.Put("/config", file).WantField("changes.#.name", `["support-reply@2","support-reply@3","shop"]`)
		target.Post("/rooms/shop/decisions/support-reply", `{"state": "Hello"}`).WantField("packVersion", "support-reply@2")
		if diff := cmp.Diff(file, target.Get("/config").Body); diff != "" {
			t.Errorf("the second export differs:\n%s", diff)
		}
		target.Put("/config", file).WantField("changes.#", "0")
		target.Put("/config", strings.Replace(file, "0.42", "0.1", 1)).Want(http.StatusBadRequest, "support-reply@2 with other text")
		target.Put("/config?prune=true", `{"version": 1, "packs": []}`).Want(http.StatusBadRequest, "rooms.shop.decisions.support-reply")
		target.Put("/config?prune=true", `{"version": 1, "packs": [], "rooms": []}`).OK()
		target.Get(pack).Want(http.StatusNotFound)
	}
}
