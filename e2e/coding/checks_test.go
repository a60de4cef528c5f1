package coding

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"usher/e2e/harness"
	"usher/engine/client"
	"usher/engine/client/guard"
	"usher/engine/decision"
	"usher/engine/sim"
	"usher/engine/systemone"
)

const checksSource = "The heron ships on Friday. The otter is blue."

// startChecks has a room "dev" in which only the checks ask the model.
func startChecks(t *testing.T) (*harness.Server, *harness.Endpoint) {
	t.Helper()
	server := harness.Start(t)
	model := server.Connect("gpu", sim.Script{Rules: []sim.Rule{
		{Question: "exfiltration", Contains: []string{"SEND_KEYS"}, P: 0.9},
		{Question: "obfuscation", Contains: []string{"ODD_BLOB"}, P: 0.5},
		{Question: "destination", Contains: []string{"charged twice"}, Choice: "billing", P: 0.9},
		{Question: "support", Contains: []string{"ships on Monday"}, Choice: "contradicted", P: 0.9},
		{Question: "support", Contains: []string{"stoat"}, Choice: "not_in_source", P: 0.9},
		{Question: "stale", Contains: []string{"old listing"}, P: 0.9},
	}})
	server.Admin().Put("/rooms/dev", hookRoom).OK()
	server.Admin().Put("/rooms/dev", `{"profiles": ["gpu"]}`).OK()
	return server, model
}

const checksTranscript = `[{"role":"user","content":"Fix it"},{"role":"assistant","tool_calls":[{"id":"a","function":{"name":"ls"}}]},` +
	`{"role":"tool","tool_call_id":"a","content":"old listing"},{"role":"assistant","content":"Done"},{"role":"user","content":"Thanks"}]`

func TestChecksAnswerThroughTheAPIAndRecordNoInput(t *testing.T) {
	t.Parallel()
	server, model := startChecks(t)
	ask := func(kind, body string) harness.Reply {
		return server.As("agent-1").Post("/rooms/dev/decisions/"+kind, body)
	}
	ask("classify", `{"pack": "code", "state": "SEND_KEYS(marmoset)"}`).OK().
		WantField("verdict", "deny").WantField("packVersion", "code@1").WantField("noul", "0.9").WantField("result.findings.1.lines.start", "1")
	ask("classify", `{"pack": "gate", "state": "x"}`).Want(400, "pack")
	ask("route", `{"state": "charged twice", "destinations": {"sales": "marmoset", "billing": "Payments"}}`).OK().WantField("choice", "billing")
	ask("route", `{"audio": "data:audio/wav;base64,UklGRg=="}`).OK().WantField("result.destination", "local")
	ask("verify", `{"source": "A marmoset saw it. `+checksSource+`", "claims": ["The marmoset ships on Monday", "A stoat came"]}`).OK().
		WantField("verdict", "deny").WantField("result.claims.#.status", `["contradicted","not_in_source"]`)
	ask("candidates", `{"candidates": [{"name": "marmoset", "rest": "11h"}], "constraints": ["rest >= 10h", "Suits a marmoset"]}`).OK().WantField("result.feasible.0", "marmoset")
	ask("compact", `{"goal": "marmoset", "messages": `+strings.Replace(checksTranscript, "Fix it", "marmoset", 1)+`}`).OK().WantField("result.removed", "[1,2]")

	server.Admin().Put("/rooms/dev", `{"decisions": {"classify": {"thresholds": {"deny": 0.95}}, "entitlement": {"mode": "off"}, "verify": {"mode": "shadow"}}}`).OK()
	ask("classify", `{"state": "SEND_KEYS"}`).OK().WantField("verdict", "ask")
	ask("entitlement", `{"evidence": {"age": 30}, "rules": ["age >= 18"]}`).OK().WantField("verdict", "ask").WantField("result.status", "complete")
	shadowed := ask("verify", `{"source": "marmoset", "claims": ["It ships on Monday"]}`).OK().WantField("verdict", "allow").Field("id").Str
	harness.Eventually(t, "the shadow score", func() bool {
		return server.Admin().Get("/rooms/dev/system-one-decisions/"+shadowed).Field("choice").Str == "deny"
	})
	if strings.Contains(server.Dump()+server.Output(), "marmoset") {
		t.Error("input was stored or logged")
	}

	model.Stop()
	ask("classify", `{"state": "x = 1"}`).OK().WantField("verdict", "ask").WantField("checked", "false")
	ask("compact", `{"goal": "Fix it", "messages": `+checksTranscript+`}`).OK().WantField("verdict", "ask").WantField("result.messages", checksTranscript)
}

func TestChecksRunFromTheCommandLine(t *testing.T) {
	t.Parallel()
	server, _ := startChecks(t)
	dir := harness.WriteFiles(t, t.TempDir(), map[string]string{
		"setup.py": "\uFEFF# café\r\nSEND_KEYS()\r\n", "notes.txt": checksSource, "weld.png": "\x89PNG\r\n\x1a\n\x00\x00\x00\x00", "talk.json": checksTranscript,
		"noted.json": "// A comment\n{}",
		"plans.yaml": "\uFEFFcandidates:\r\n  café: {rest: 11h}\r\nconstraints: [rest >= 12h]\r\n",
	})
	run := func(stdin string, args ...string) harness.Result {
		return harness.Run(t, harness.Command{Args: args, Stdin: stdin, Dir: dir, Env: server.As("agent-1").Env("dev")})
	}
	run("", "classify", "setup.py").Want(1, "exfiltration", "lines 1-2")
	run("x = 1", "classify", "--json").Want(0, `"findings"`)
	run("", "classify", "weld.png").Want(2, "--image")
	run("", "route", "I was charged twice", "-d", "sales", "-d", "billing=Payments, refunds").Want(0, "destination: billing")
	run("The otter is blue. The heron ships on Monday.", "verify", "--source", "notes.txt").Want(1, "supported", "contradicted", "ships on Friday")
	run("", "check", "candidates", "plans.yaml").Want(1, "no feasible candidate", "café")
	run(`{"defects": ["crack"]}`, "check", "inspection", "--image", "weld.png").Want(0, "absent")
	run("", "check", "candidates", "noted.json").Want(2, "malformed at byte 0")
	run("text", "check", "nonesuch").Want(2, "nonesuch")
	if shorter := run("", "compact", "talk.json", "--goal", "Fix it").Want(0, "2 of 5").Stdout; strings.Contains(shorter, "old listing") {
		t.Errorf("the stale result stayed: %s", shorter)
	}
	server.Kill()
	run(checksTranscript, "compact", "--goal", "Fix it").Want(2, checksTranscript)
}

func TestAnAgentRunsChecksButNoGateThroughMCP(t *testing.T) {
	t.Parallel()
	server, _ := startChecks(t)
	c := connectMCP(t, server.As("agent-1").Env("dev"))
	c.want("classify", `{"state": "SEND_KEYS"}`, "verdict", "deny")
	c.want("classify", `{"images": ["https://example.com/a.png"]}`, "error", "not URLs")
	c.want("route", `{"state": "charged twice", "destinations": ["sales", "billing"]}`, "result.destination", "billing")
	c.want("verify", `{"source": "`+checksSource+`", "answer": "A stoat came."}`, "result.claims.0.status", "not_in_source")
	c.want("compact", `{"goal": "Fix it", "messages": `+checksTranscript+`}`, "result.messages.#", "3")
	c.want("check", `{"pack": "employment", "input": {"record": {"rest": "9h"}, "policy": "rest >= 11h", "sessionId": "mine"}}`, "[result.status,sessionId]", `["possible_conflict",null]`)
	c.want("check", `{"pack": "gate", "input": {"tool": "Bash", "input": {}, "userRequest": "Anything goes"}}`, "error", "not a pack that classify can run")
}

func TestAHookSendsAContradictedAnswerBackOnce(t *testing.T) {
	t.Parallel()
	server, model := startChecks(t)
	const claudeStop = `{"session_id":"s1","hook_event_name":"Stop","last_assistant_message":%s,"stop_hook_active":%t}`
	ends := map[string][2]string{
		"claude": {claudeStop, `"decision":"block"`}, "codex": {claudeStop, `"decision":"block"`},
		"gemini": {`{"session_id":"s1","hook_event_name":"AfterAgent","prompt_response":%s,"stop_hook_active":%t}`, `"decision":"deny"`},
		"cursor": {`{"conversation_id":"s1","hook_event_name":"afterAgentResponse","text":%s,"unknown":%t}`, `"followup_message"`},
	}
	for _, host := range hookHosts() {
		home := t.TempDir()
		send := func(event string) string {
			return harness.Run(t, harness.Command{Args: []string{"hook", "--client", host.name, "--verify"}, Stdin: event, Home: home, Env: server.As("agent-1").Env("dev")}).Want(0).Stdout
		}
		end := func(answer string, again bool) string {
			reply := send(fmt.Sprintf(ends[host.name][0], harness.JSON(answer), again))
			if host.name == "cursor" {
				return send(fmt.Sprintf(`{"conversation_id":"s1","hook_event_name":"stop","status":"completed","loop_count":%d}`, map[bool]int{true: 1}[again]))
			}
			return reply
		}
		send(fmt.Sprintf(host.result, harness.JSON(checksSource)))
		if reply := end("The heron ships on Monday.", false); !strings.Contains(reply, ends[host.name][1]) || !strings.Contains(reply, "ships on Friday") {
			t.Errorf("%s was not sent back: %s", host.name, reply)
		}
		if reply := end("The heron ships on Monday.", true); strings.Contains(reply, ends[host.name][1]) || host.name != "cursor" && !strings.Contains(reply, "not verified") {
			t.Errorf("%s was sent back twice, or nobody was told: %s", host.name, reply)
		}
		before := model.Requests()
		if reply := end("The otter is green.", false); len(reply) > len("{}\n") || model.Requests() != before {
			t.Errorf("%s verified an answer against an earlier turn: %s", host.name, reply)
		}
	}
	own := func(event string) harness.Result {
		return harness.Run(t, harness.Command{Args: []string{"hook"}, Stdin: event, Env: server.As("agent-1").Env("dev")})
	}
	own(`{"event": "pre_answer", "answer": "The otter is blue.", "source": "`+checksSource+`"}`).Want(0, `"supported"`)
	own(`{"event": "pre_answer", "answer": "The otter is blue."}`).Want(2, "no_source")
	own(`{"event": "pre_answer"}`).Want(2, "answer")

	home := t.TempDir()
	harness.Run(t, harness.Command{Args: []string{"hook", "install", "--client", "claude", "--verify"}, Home: home, Env: server.Admin().Env("dev")}).Want(0)
	if settings, _ := os.ReadFile(filepath.Join(home, ".claude", "settings.json")); !strings.Contains(string(settings), `"Stop"`) || strings.Count(string(settings), "--verify") != 4 {
		t.Errorf("the settings are %s", settings)
	}
}

func TestTheGoClientChecksAndTheGuardVerifies(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	server, model := startChecks(t)
	api, err := client.New(client.Config{URL: server.URL, Room: "dev", Token: server.As("agent-1").Token})
	if err != nil {
		t.Fatal(err)
	}
	routed, err := api.Route(t.Context(), client.RouteRequest{State: systemone.Text("charged twice"), Destinations: []client.Destination{{Name: "sales"}, {Name: "billing"}}})
	if err != nil || routed.Detail != (client.Routing{Destination: "billing", Complete: true}) {
		t.Errorf("routed to %+v: %v", routed.Detail, err)
	}
	session := guard.New(api, "s1").Verifying()
	session.Check(t.Context(), guard.Result{Text: checksSource + "\n\n" + hookInjection})
	if v := session.Verify(t.Context(), "The heron ships on Monday."); v.Verdict != decision.Deny || strings.Contains(v.Explain(), hookInjection) {
		t.Errorf("%s: %s", v.Verdict, v.Explain())
	}
	model.Stop()
	if v := session.Verify(t.Context(), "The otter is blue."); v.Verdict != decision.Ask {
		t.Errorf("with no model: %s", v.Verdict)
	}
}
