package console

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"

	"usher/e2e/harness"
	"usher/engine/sim"
)

const (
	keyMarker   = "key-marker-5f1c9a"
	inputMarker = "input-marker-77d2e0"
)

// keyedModel starts an endpoint that wants the marked key, and returns its address.
func keyedModel(t *testing.T, destructive float64) string {
	return harness.Sim(t, sim.Script{Key: keyMarker, Rules: []sim.Rule{{Question: "destructive", P: destructive}}}).URL
}

func expectGreen(p *harness.Page, green bool) {
	count := map[bool]int{true: 1}[green]
	p.Must(p.Expect(p.Locator("#test-endpoint.success")).ToHaveCount(count))
	p.Must(p.Expect(p.Locator("#test-endpoint svg")).ToHaveCount(count))
}

func expectNoMarker(t *testing.T, p *harness.Page) {
	t.Helper()
	html, err := p.Content()
	p.Must(err)
	if strings.Contains(html, keyMarker) || strings.Contains(html, inputMarker) {
		t.Errorf("%s holds the key or the input", p.URL())
	}
}

func TestFromSetUpToADecisionInTheBrowser(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	p := s.SetUpOwner(s.NewPage())
	p.See("Welcome to Usher")
	p.Audit("overview-first-run")

	p.Follow("Connect a model")
	p.Audit("presets")
	p.Follow("Ollama")
	p.Must(p.Expect(p.Field("Base URL")).ToHaveValue("http://localhost:11434"))
	p.Enter("Base URL", keyedModel(t, 0.7)+"/v1/")
	p.Enter("API key", keyMarker)
	p.Submit("Test endpoint")
	expectGreen(p, true)
	expectNoMarker(t, p)
	p.Audit("llm-tested")
	p.Submit("Save")
	p.See("Saved ollama")
	p.Audit("llms")

	p.Follow("Create a room")
	p.Enter("Name", "Platform <team>")
	p.Submit("Create room")
	p.See("No decisions yet")
	p.Follow("Members")
	p.Submit("Add member")
	p.Enter("Username", "member-1")
	p.Submit("Add")
	p.See("member-1 now has the member role")
	p.Follow("Agents")
	p.Submit("New token")
	p.Enter("Agent's name", "coding-agent")
	p.Submit("Create token")
	commands, token := p.Text("#cli-commands pre"), p.Text("#token pre")
	p.Must(p.Locator("#cli-commands [data-copy]").Click())
	p.Must(p.Locator("#cli-commands .copied").WaitFor())
	p.Audit("agent-token")
	_, err := p.Reload()
	p.Must(err)
	p.SeeNo(token)
	p.Must(p.Expect(p.Button("Revoke")).ToHaveCount(1))
	p.Follow("Advanced")
	p.See("No decisions yet")

	// The pasted lines log in, which exits 0, and ask about a force-push, which exits 1.
	home := t.TempDir()
	for i, line := range strings.Split(commands, "\n") {
		args, err := shell.Fields(line, nil)
		p.Must(err)
		harness.Run(t, harness.Command{Args: args[1:], Home: home}).Want(i)
	}
	agent, gate := s.WithToken(token), "/rooms/platform-team/decisions/gate"
	id := agent.Post(gate, harness.ShellCall("make deploy TAG="+inputMarker)).WantField("verdict", "ask").Field("id").Str

	p.See("2 new decisions")
	p.Must(p.Keyboard().Press("n"))
	p.See("not a significance test", "Answers here are simulated")
	p.Must(p.Expect(p.Locator("#log tbody tr")).ToHaveCount(2))
	p.Audit("room-decisions")
	p.Choose("Verdict", "ask")
	p.Must(p.WaitForURL(regexp.MustCompile(`/decisions\?verdict=ask$`)))
	p.Must(p.Expect(p.Locator("#log tbody tr")).ToHaveCount(1))
	expectNoMarker(t, p)
	p.Must(p.Keyboard().Press("j"))
	p.Must(p.Keyboard().Press("Enter"))
	p.See("Held for a person to confirm", "may destroy something", "ollama answered", "0.70", id)
	expectNoMarker(t, p)
	p.Audit("decision")

	s.As("member-1").Get("/rooms/platform-team/system-one-decisions").WantField("decisions.0.id", id).WantField("decisions.0.noul", "0.7")

	p.Follow("Platform <team>")
	p.Audit("room")
	p.Follow("Agents")
	p.SeeNo(token)
	p.Submit("Revoke")
	p.Submit("Revoke token")
	p.See("Token revoked")
	agent.Post(gate, harness.ShellCall("ls")).Want(http.StatusUnauthorized, "revoked")

	if seen := s.Dump() + s.Output(); strings.Contains(seen, keyMarker) || strings.Contains(seen, inputMarker) || strings.Contains(seen, token) {
		t.Error("the key, the input or the token is in the database or the log")
	}
	s.Stop()
	s.StartAgain()
	p.Visit("/console")
	p.See("Needs its key", "Busiest rooms")
	p.Audit("overview")
}

func TestSavingAsksFirstUnlessTheseVeryValuesPassedATest(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	p := s.SetUpOwner(s.NewPage())
	saveAndCancel := func(doubt string) {
		p.Submit("Save")
		p.See(doubt)
		p.Submit("Cancel")
		s.Admin().Get("/profiles/other").Want(http.StatusNotFound)
	}
	p.Visit("/console/connections/llms/~new?from=other")
	p.Enter("Name", "other")
	p.Enter("Base URL", "ftp://models.test")
	p.Enter("Model", "first")
	p.Enter("API key", "wrong")
	p.Submit("Test endpoint")
	p.Must(p.Expect(p.Field("Base URL")).ToHaveAttribute("aria-invalid", "true"))
	p.Enter("Base URL", keyedModel(t, 0))
	saveAndCancel("It has not been tested")

	p.Submit("Test endpoint")
	p.Must(p.Locator("#test-result .tone-bad").WaitFor())
	expectGreen(p, false)
	saveAndCancel("Its last test failed")

	p.Enter("API key", keyMarker)
	p.Submit("Test endpoint")
	expectGreen(p, true)
	p.Enter("Model", "second")
	expectGreen(p, false)
	p.Submit("Save")
	p.See("It has changed since it was tested")
	p.Audit("save-anyway")
	p.Submit("Save anyway")
	p.See("Saved other")
	s.Admin().Get("/profiles/other").WantField("model", "second")
	s.Admin().Post("/profiles/other/test", "").WantField("ok", "true")

	// The saved key is for the saved address alone.
	p.Follow("other")
	p.Audit("llm")
	p.Submit("Test endpoint")
	expectGreen(p, true)
	p.Enter("Base URL", keyedModel(t, 0))
	p.Submit("Test endpoint")
	p.Must(p.Locator("#test-result .tone-bad").WaitFor())

	p.Submit("Delete")
	p.Submit("Delete connection")
	p.See("No model is connected")
}

func TestTheConsoleWorksWithoutScripts(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	p := s.SetUpOwner(s.NewPageWithoutScripts())
	p.Follow("Connect a model")
	p.Follow("vLLM")
	p.Enter("Base URL", keyedModel(t, 0))
	p.Enter("API key", keyMarker)
	p.Submit("Test endpoint")
	expectGreen(p, true)
	expectNoMarker(t, p)
	p.Submit("Save")
	p.See("Saved vllm")

	p.Follow("Rooms")
	p.Submit("New room")
	p.Enter("Name", "Чат")
	p.Enter("ID (optional)", "чат")
	p.Submit("Create room")
	p.See("letters, digits")
	p.Must(p.Expect(p.Field("Name")).ToHaveValue("Чат"))
	p.Enter("ID (optional)", "chat")
	p.Submit("Create room")
	p.See("Room created")
	s.Admin().Post("/rooms/chat/decisions/gate", harness.ShellCall("make test")).WantField("verdict", "allow").WantField("checked", "true")

	p.Follow("Advanced")
	p.Choose("Verdict", "deny")
	p.Submit("Apply")
	p.See("No decision matches")
}

func TestAKindsCardChangesItsModeAndShowsWhatEnforceWouldDo(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	admin := s.Admin()
	for name, destructive := range map[string]float64{"small": 0.48, "large": 0.93} {
		admin.Put("/profiles/"+name, fmt.Sprintf(`{"baseUrl": %q, "model": %q, "apiKey": %q}`, keyedModel(t, destructive), name, keyMarker)).OK()
	}
	admin.Put("/rooms/team", `{}`).OK()
	p := s.SetUpOwner(s.NewPage())
	p.Visit("/console/rooms/team/settings")
	p.Choose("Model 1", "small")
	p.Choose("Model 2", "large")
	p.Submit("Save models")
	p.See("Models saved")
	p.Audit("room-settings")

	p.Follow("Advanced")
	p.Submit("Edit Tool gate")
	p.Pick("Warn")
	riskAsk := p.Locator(`[name="decisions.gate.thresholds.riskAsk"]`)
	p.Must(riskAsk.Fill(""))
	p.Submit("Save")
	p.See("“Ask at this risk” is empty")
	p.Audit("kind")
	p.Must(riskAsk.Fill("0.5"))
	p.Submit("Save")
	p.See("Saved Tool gate")
	p.Must(p.Expect(p.Locator("#kind-gate li").Nth(1)).ToContainText("set in this room 0.5"))
	admin.Get("/rooms/team").WantField("decisions.gate", `{"mode":"warn","thresholds":{"riskAsk":0.5}}`)

	admin.Post("/rooms/team/decisions/gate", harness.ShellCall("make deploy")).WantField("verdict", "allow")
	harness.Eventually(t, "the shadow score", func() bool {
		return admin.Get("/rooms/team/system-one-decisions?differs=true").Field("decisions.#").Int() == 1
	})
	p.Visit("/console/rooms/team/decisions")
	p.Follow("changed 1")
	p.Must(p.Expect(p.Locator("#log tr.highlight")).ToHaveCount(1))
	p.Audit("room-decisions-filtered")
	p.Must(p.Locator("#log .row-link").Click())
	p.See("Enforce would have answered otherwise", "so the next model was asked", "The models disagree on 1 question", "No, 0.48", "Yes, 0.93")
	p.Audit("decision-cascade")

	p.Follow("Room Decisions")
	p.Submit("Edit Tool gate")
	p.Submit("Reset to inherited")
	p.Must(p.Locator(".tabs").GetByText("Settings").Click())
	p.Follow("History")
	p.See("owner-1 saved version 4", "Gate › Thresholds › Risk ask")
	p.Audit("history")
	admin.Get("/rooms/team").WantField("decisions", "{}")

	p.Visit("/console/rooms/team/settings")
	p.Submit("Delete room")
	p.Enter("Type team to confirm", "team")
	p.Submit("Delete for good")
	p.See("No rooms yet")
}
