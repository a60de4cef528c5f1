package coding

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"usher/e2e/harness"
)

func (m *hookMachine) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(m.home, name))
	return string(content)
}

func (m *hookMachine) write(name, content string) {
	m.t.Helper()
	path := filepath.Join(m.home, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		m.t.Fatal(err)
	}
}

func TestInstallKeepsEverySettingAndUninstallRestoresTheFile(t *testing.T) {
	t.Parallel()
	const grouped = "{\n\t\"z\": 1.50,\n\t\"hooks\": {\n\t\t\"PreToolUse\": [{\"hooks\": [{\"command\": \"other hook && lint\"}]}]\n\t},\n\t\"a\": \"<é>\"\n}\n"
	for client, file := range map[string]struct{ name, content string }{
		"claude": {".claude/settings.json", grouped},
		"codex":  {".codex/hooks.json", ""},
		"gemini": {".gemini/settings.json", "\uFEFF{\r\n  \"theme\": \"dark\"\r\n}"},
		"cursor": {".cursor/hooks.json", `{"version":1,"hooks":{"preToolUse":[{"command":"lint"}]}}`},
	} {
		m := newHookMachine(t)
		if file.content != "" {
			m.write(file.name, file.content)
		}
		m.usher("", "hook", "install", "--client", client).Want(0, "static-only", "not logged in")
		installed := m.read(file.name)
		m.usher("", "hook", "install", "--client", client).Want(0)
		if again := m.read(file.name); again != installed {
			t.Errorf("a second install changed\n%s\nto\n%s", installed, again)
		}
		m.usher("", "health").Want(0, client, "fired and denied", "has not called it yet")
		m.usher("", "hook", "uninstall", "--client", client).Want(0, "Removed")
		if got := m.read(file.name); got != file.content {
			t.Errorf("%s: got %q, want %q", client, got, file.content)
		}
	}
}

func TestInstallLeavesAnUnclearFileAloneAndFollowsALink(t *testing.T) {
	t.Parallel()
	m := newHookMachine(t)
	for content, want := range map[string]string{"{\n// mine\n}": "line 2", `{"hooks": []}`: "must be an object", `{"hooks": {"BeforeTool": {}}}`: "must be a list"} {
		m.write(".gemini/settings.json", content)
		m.usher("", "hook", "install", "--client", "gemini").Want(2, want)
		if got := m.read(".gemini/settings.json"); got != content {
			t.Errorf("%q became %q", content, got)
		}
	}
	m.write(".claude/mine.json", `{"disableAllHooks": true}`)
	if err := os.Symlink("mine.json", filepath.Join(m.home, ".claude/settings.json")); err != nil {
		t.Fatal(err)
	}
	m.usher("", "hook", "install", "--client", "claude").Want(0)
	if !strings.Contains(m.read(".claude/mine.json"), `"onFailure":"block"`) {
		t.Error("the linked file was not changed")
	}
	m.usher("", "health").Want(2, "disableAllHooks")
}

func TestInstalledHooksHaveATokenOfTheirOwn(t *testing.T) {
	t.Parallel()
	s := startHookRoom(t)
	m := newHookMachine(t)
	m.usher(s.Admin().Token, "login", "--url", s.URL, "--room", "dev").Want(0)
	m.usher(preTool("ls"), "hook").Want(2, "a token of its own")

	agent := func() harness.Client {
		return s.WithToken(gjson.Get(m.read(".config/usher/agents/claude.json"), "token").Str)
	}
	m.usher("", "hook", "install", "--client", "claude").Want(0, "as admin-1-claude in room dev")
	first := agent()
	first.Get("/rooms/dev/status").OK().WantField("permissions", `["read","decide"]`)
	if settings := m.read(".claude/settings.json"); strings.Contains(settings, "eyJ") || len(m.files("claude.json")) != 1 {
		t.Errorf("the token should be in its own file only:\n%s", settings)
	}
	m.usher("", "health").Want(0, "fired and denied", "has not called it yet")
	s.Admin().Get("/rooms/dev/clients").WantField("clients.#", "0")

	claude := hookHosts()[0]
	m.wantAnswer(m.send(claude, claude.call, "ls"), claude.allow)
	m.usher("", "health").Want(0, "last called it at")
	page := s.SetUpOwner(s.NewPage())
	page.Visit("/console/rooms/dev/agents")
	page.See("as admin-1-claude", "usher hook install --client cursor")
	page.Audit("room-coding-agents")
	first.Post("/rooms/dev/decisions/gate", `{"tool": "Bash", "input": {"command": "git push -f"}, "sessionId": "usher-health"}`).OK()
	page.Visit("/console/rooms/dev/decisions?verdict=deny")
	page.Must(page.Expect(page.GetByText("Test by usher health")).ToHaveCount(2))

	m.usher("", "hook", "install", "--client", "claude").Want(0)
	first.Get("/rooms/dev/status").Want(http.StatusUnauthorized)
	second := agent()
	m.write(".config/usher/agents/claude.json", strings.Replace(m.read(".config/usher/agents/claude.json"), second.Token, first.Token, 1))
	m.usher("", "health").Want(2, "did not record its test call")
	m.usher("", "hook", "uninstall", "--client", "claude").Want(0)
	second.Get("/rooms/dev/status").Want(http.StatusUnauthorized)
}

func TestHealthSaysWhenAStaticHookShouldBeInstalledAgain(t *testing.T) {
	t.Parallel()
	s := startHookRoom(t)
	s.Admin().Put("/rooms/bare", `{}`).OK()
	m := newHookMachine(t, s.Admin().Env("bare")...)
	m.usher("", "hook", "install", "claude").Want(0, "static-only", "no room's tool policy applies")
	m.usher("", "health").Want(0, "warning", "does not use room bare", "Give the room a model")
	s.Admin().Put("/rooms/bare", `{"decisions": {"gate": {"mode": "off"}, "checkResult": {"mode": "off"}}}`).OK()
	m.usher("", "health").Want(0, "or its log. Run `usher hook install --client claude` again")
	m.usher("", "hook", "install", "claude").Want(0, "in room bare")
	if report := m.usher("", "health").Want(0).Stdout; strings.Contains(report, "warning") {
		t.Errorf("after a new install, health says:\n%s", report)
	}
}

func TestInstallSaysWhyItIsStaticOrCannotGoOn(t *testing.T) {
	t.Parallel()
	s := startHookRoom(t)
	s.Admin().Put("/rooms/bare", `{}`).OK()
	install := func(env []string) harness.Result {
		return newHookMachine(t, env...).usher("", "hook", "install", "--client", "codex")
	}
	install(s.Admin().Env("bare")).Want(0, "static-only", "has no model")
	install(silentServer(t, true)).Want(0, "static-only", "does not answer")
	install(s.As("mod-1").Env("dev")).Want(2, "only an admin")
	install(s.As("agent-1").Env("dev")).Want(0, "as agent-1 in room dev", "/hooks")
}
