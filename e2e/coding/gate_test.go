package coding

import (
	"net/http"
	"strings"
	"testing"

	"usher/e2e/harness"
	"usher/engine/sim"
)

const gatePath = "/rooms/team/decisions/gate"

func destructiveAt(p float64) sim.Script {
	return sim.Script{Rules: []sim.Rule{{Question: "destructive", P: p}}}
}

// awaitScore returns a decision of the log once a model has checked it.
func awaitScore(t *testing.T, reader harness.Client, id string) (logged harness.Reply) {
	t.Helper()
	harness.Eventually(t, "the shadow score", func() bool {
		logged = reader.Get("/rooms/team/system-one-decisions/" + id)
		return logged.Field("checked").Bool()
	})
	return logged
}

func TestAMemberFetchesTheDecisionThatTheAgentGot(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Connect("gpu", destructiveAt(0.625))
	s.Admin().Put("/rooms/team", harness.Team).OK()
	s.Admin().Put("/rooms/team", `{"profiles": ["gpu"]}`).OK()
	answered := s.As("agent-1").Post(gatePath, `{"tool": "Bash", "input": {"command": "./migrate.sh"}, "sessionId": "s-1", "ref": "call-9"}`)
	for field, want := range map[string]string{
		"verdict": "ask", "choice": "ask", "mode": "enforce", "reasons.0.code": "destructive", "checked": "true", "recorded": "true",
		"noul": "0.625", "margin": "0.25", "probabilities.false": "0.375", "answers.destructive.noul": "0.625",
		"profile": "gpu", "model": "gpu-model", "modelVersion": "simulated", "packVersion": "gate@1", "toolName": "Bash", "sessionId": "s-1", "ref": "call-9",
	} {
		answered.WantField(field, want)
	}
	member := s.As("member-1")
	member.Get("/rooms/team/system-one-decisions?verdict=ask&model=simulated").WantField("decisions.0", strings.TrimSpace(answered.Body))
	member.Get("/rooms/team/system-one-decisions?verdict=deny").WantField("decisions", "[]")
}

func TestWithNoModelToAskStaticRulesDenyAndTheRestAsks(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Connect("gpu", sim.Script{}).Stop()
	for profiles, code := range map[string]string{`["gpu"]`: "unreachable", `[]`: "no_model"} {
		s.Admin().Put("/rooms/team", `{"profiles": `+profiles+`}`).OK()
		s.Admin().Post(gatePath, harness.ShellCall("rm -rf /")).WantField("verdict", "deny")
		s.Admin().Post(gatePath, harness.ShellCall("ls")).WantField("verdict", "ask").WantField("checked", "false").WantField("reasons.0.code", code)
	}
}

func TestShadowAndWarnAnswerAsOffAndAreScoredLater(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	admin, model := s.Admin(), s.Connect("gpu", destructiveAt(0.95))
	decideIn := func(settings string) harness.Reply {
		admin.Put("/rooms/team", `{"profiles": ["gpu"], "decisions": {"gate": `+settings+`}}`).OK()
		return admin.Post(gatePath, harness.ShellCall("./migrate.sh")).WantField("verdict", "allow").WantField("checked", "false")
	}
	decideIn(`{"mode": "off"}`)
	decideIn(`{"mode": "shadow", "sample": 0}`)
	for _, mode := range []string{"shadow", "warn"} {
		id := decideIn(`{"mode": "` + mode + `", "sample": null}`).Field("id").Str
		awaitScore(t, admin, id).WantField("verdict", "allow").WantField("choice", "deny").WantField("noul", "0.95")
	}
	admin.Get("/rooms/team/system-one-decisions?differs=true").WantField("decisions.#.mode", `["warn","shadow"]`)
	admin.Get("/rooms/team/system-one-decisions").WantField("decisions.#.checked", `[true,true,false,false]`)

	model.SetScript(sim.Script{Fault: sim.Hang})
	admin.Post(gatePath, harness.ShellCall("./other.sh")).WantField("verdict", "allow")
}

func TestAnUnclearAnswerGoesDownTheCascade(t *testing.T) {
	t.Parallel()
	s := harness.StartWith(t, harness.Options{Env: []string{"SYSTEM_ONE_CASCADE=clm_then_jev"}})
	admin := s.Admin()
	clm := s.Connect("clm", sim.Script{Rules: []sim.Rule{{Question: "destructive", Contains: []string{"unclear"}, P: 0.5}}})
	jev := s.Connect("jev", destructiveAt(0.9))
	admin.Put("/rooms/team", `{}`).OK()
	decide := func(command string) harness.Reply { return admin.Post(gatePath, harness.ShellCall(command)) }

	decide("./plain.sh").WantField("verdict", "allow").WantField("profile", "clm").WantField("cascadedFrom", "")
	decide("./unclear.sh").WantField("verdict", "deny").WantField("profile", "jev").WantField("cascadedFrom", "clm").WantField("noul", "0.9")
	if clm.Requests() != 2 || jev.Requests() != 1 {
		t.Errorf("clm was asked %d times and jev %d", clm.Requests(), jev.Requests())
	}

	// Alone, clm's 0.5 would allow. It was passed on as unclear, so jev's failure must not become permission.
	jev.SetScript(sim.Script{Fault: sim.HTML})
	decide("./unclear.sh 2").WantField("verdict", "ask").WantField("checked", "false")

	clm.Stop()
	jev.SetScript(sim.Script{})
	decide("./plain.sh 2").WantField("verdict", "allow").WantField("profile", "jev").WantField("cascadedFrom", "clm")
}

func TestANoTrainRoomKeepsOnlyVerdictsAndReasons(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	admin := s.Admin()
	s.Connect("hosted", destructiveAt(0.61234))
	admin.Put("/profiles/hosted", `{"noTrain": true}`).OK()
	admin.Put("/rooms/team", `{"profiles": ["hosted"]}`).OK()
	id := admin.Post(gatePath, harness.ShellCall("./a.sh")).WantField("noul", "0.61234").Field("id").Str
	awaitScore(t, admin, id).WantField("verdict", "ask").WantField("reasons.0.code", "destructive").
		WantField("answers", "").WantField("options", "").WantField("probabilities", "")
	admin.Put("/rooms/team", `{"decisions": {"gate": {"mode": "shadow"}}}`).OK()
	awaitScore(t, admin, admin.Post(gatePath, harness.ShellCall("./b.sh")).Field("id").Str)
	if strings.Contains(s.Dump(), "0.61234") {
		t.Error("a probability was stored")
	}
}

func TestANoTrainModelsAnswerIsNotKeptIfTheFlagIsLiftedMeanwhile(t *testing.T) {
	t.Parallel()
	s, slow := harness.Start(t), destructiveAt(0.61234)
	slow.DelayMs = 1000
	admin := s.Admin()
	s.Connect("hosted", slow)
	admin.Put("/profiles/hosted", `{"noTrain": true}`).OK()
	admin.Put("/rooms/team", `{"profiles": ["hosted"], "decisions": {"gate": {"mode": "shadow"}}}`).OK()
	id := admin.Post(gatePath, harness.ShellCall("./a.sh")).Field("id").Str
	admin.Put("/profiles/hosted", `{"noTrain": false}`).OK()
	awaitScore(t, admin, id).WantField("answers", "")
}

func TestInputAndKeysReachTheModelAndNothingElse(t *testing.T) {
	t.Parallel()
	const input, key = "marker-in-the-call", "marker-in-the-key"
	s := harness.Start(t)
	admin, model := s.Admin(), s.Connect("gpu", sim.Script{Key: key})
	seen := admin.Put("/profiles/gpu", `{"apiKey": "`+key+`"}`).Body
	for i, script := range []sim.Script{{Key: key}, {Key: key, Fault: sim.Echo}} {
		model.SetScript(script)
		for _, mode := range []string{"enforce", "shadow"} {
			admin.Put("/rooms/team", `{"profiles": ["gpu"], "decisions": {"gate": {"mode": "`+mode+`"}}}`).OK()
			for _, command := range []string{"cat ", "rm -rf ~ /", "echo 'unclosed "} {
				text := harness.JSON(command + input + mode + strings.Repeat("x", i))
				seen += admin.Post(gatePath, `{"tool": "Bash", "input": {"command": `+text+`}, "userRequest": `+text+`, "cwd": "/`+input+`"}`).OK().Body
			}
		}
		harness.Eventually(t, "the shadow calls", func() bool { return model.Requests() == 4*(i+1) })
	}
	if !strings.Contains(model.Bodies()[0], input) {
		t.Fatal("the model did not get the call")
	}
	log := admin.Get("/rooms/team/system-one-decisions")
	page := s.SetUpOwner(s.NewPage())
	paths := []string{"/console", "/console/connections/llms", "/console/connections/llms/gpu", "/console/rooms/team/decisions"}
	for _, id := range log.Field("decisions.#.id").Array() {
		paths = append(paths, "/console/rooms/team/decisions/"+id.Str)
	}
	for _, path := range paths {
		if status := page.Visit(path); status != http.StatusOK {
			t.Fatalf("%s: status %d", path, status)
		}
		html, err := page.Content()
		page.Must(err)
		seen += html
	}
	seen += log.Body + admin.Get("/profiles").Body
	s.Stop()
	for place, text := range map[string]string{"a reply or page": seen, "the database": s.Dump(), "the server's output": s.Output()} {
		if strings.Contains(text, "marker-in") {
			t.Errorf("a marker is in %s", place)
		}
	}
}

func TestAnImportCannotLeaveARoomWithoutItsChallenger(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Connect("rival", sim.Script{})
	s.Admin().Put("/rooms/team", `{"decisions": {"challenger": "rival"}}`).OK()
	s.Admin().Put("/config?prune=true", `{"version": 1, "profiles": []}`).Want(http.StatusBadRequest, "rooms.team.decisions.challenger")
}

func TestAMistypedFilterIsNamedAndADeletedKindIsStillFound(t *testing.T) {
	t.Parallel()
	admin := harness.Start(t).Admin()
	admin.Put("/rooms/team", `{}`).OK()
	admin.Put("/packs/tone", `{name: tone, questions: {rude: {type: noul, instructions: Is it rude}},
  rules: [{code: rude, message: It is rude., when: {deny: [{question: rude, operator: gte, value: 0.7}]}}]}`).OK()
	admin.Post("/rooms/team/decisions/tone", `{"state": "Hello"}`).OK()
	admin.Do(http.MethodDelete, "/packs/tone", "").Want(http.StatusNoContent)
	for _, path := range []string{"/rooms/team/system-one-decisions?", "/rooms/team/system-one-decisions/export?"} {
		for filter, cause := range map[string]string{
			"kind=Gate": "is not a kind", "verdict=denied": "is not a verdict", "mode=enforced": "is not a mode", "outcome=allow": "is not an outcome",
		} {
			admin.Get(path+filter).Want(http.StatusBadRequest, cause)
		}
		admin.Get(path + "kind=gate&verdict=speak&mode=keyword&outcome=denied").OK()
		admin.Get(path+"kind=tone").Want(http.StatusOK, "tone@1")
	}
}
