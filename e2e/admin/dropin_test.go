package admin

import (
	"bytes"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"usher/e2e/harness"
	"usher/engine/sim"
)

const stateMarker = "input-marker-77d2e0"

// roomAsking makes a room with the agent agent-1, which asks the given profiles in turn.
func roomAsking(s *harness.Server, room string, profiles ...string) {
	s.Admin().Put("/rooms/"+room, `{"profiles": `+harness.JSON(profiles)+`, "members": [{"user": "agent-1", "role": "agent"}]}`).OK()
}

func oneNoul(state string) string {
	return `{"state": ` + harness.JSON(state) + `, "questions": {"urgent": {"type": "noul", "instructions": "Is it urgent?"}}}`
}

func TestTheOfficialSDKWorksUnchanged(t *testing.T) {
	t.Parallel()
	modules, err := harness.NodeModules()
	if err != nil {
		t.Fatal(err)
	}
	program, err := os.ReadFile("testdata/sdk.mjs")
	if err != nil {
		t.Fatal(err)
	}
	s := harness.Start(t)
	good := s.Connect("good", sim.Script{Rules: []sim.Rule{{Question: "urgent", P: 0.75}, {Question: "team", Choice: "billing", P: 0.875}}})
	s.Admin().Put("/profiles/good", `{"preset": "typesafe"}`).OK()
	s.Connect("small", sim.Script{})
	s.Admin().Put("/profiles/small", `{"preset": "clm"}`).OK()
	s.Connect("limited", sim.Script{Fault: sim.RateLimit})
	s.Connect("down", sim.Script{}).Stop()
	for _, name := range []string{"good", "small", "limited", "down"} {
		roomAsking(s, name, name)
	}

	node := exec.CommandContext(t.Context(), "node", "--input-type=module")
	node.Dir, node.Stdin = filepath.Dir(modules), bytes.NewReader(program)
	node.Env = []string{"TYPESAFE_BASE_URL=" + s.URL + "/rooms/good", "TYPESAFE_API_KEY=" + harness.Token("agent-1", "")}
	output, err := node.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	if sent := good.Bodies()[1]; !strings.Contains(sent, `"state":"See the receipt."`) || !strings.Contains(sent, `"receipt":{"type":"image","format":"png","data_base64":"iVBORw0KGgo="}`) {
		t.Errorf("the image did not reach the model under its name: %s", sent)
	}
	s.Admin().Put("/rooms/good", `{"decisions": {"labelsOptIn": true}}`).OK()
	logged := "/rooms/good/system-one-decisions/" + strings.TrimSpace(string(output))
	s.Admin().Post(logged+"/outcome", `{"outcome": "approved"}`).OK()
	s.Admin().Get(logged).WantField("kind", "systemOne").WantField("answers.team.choice", "billing").WantField("humanOutcome", "approved")
}

// The SDK compresses by itself from Node.js 22.15 on, which the machine may not have.
func TestTheDropInRouteReadsCompressedBodiesWithinALimit(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Connect("local", sim.Script{})
	roomAsking(s, "team", "local")
	agent := s.As("agent-1")
	agent.Header.Set("Content-Encoding", "zstd")
	encoder, err := zstd.NewWriter(nil)
	if err != nil {
		t.Fatal(err)
	}
	post := func(characters int) harness.Reply {
		return agent.Post("/rooms/team/v1/systemone", string(encoder.EncodeAll([]byte(oneNoul(strings.Repeat("a", characters))), nil)))
	}
	post(100_000).WantField("answers.urgent.type", "noul")
	post(5_000_000).Want(http.StatusRequestEntityTooLarge)
	agent.Post("/rooms/team/v1/systemone", oneNoul("not compressed")).Want(http.StatusUnprocessableEntity)
}

func TestTheDropInRouteCascadesOnAnUnclearAnswer(t *testing.T) {
	t.Parallel()
	s := harness.StartWith(t, harness.Options{Env: []string{"SYSTEM_ONE_CASCADE=clm_then_jev"}})
	s.Connect("clm", sim.Script{Rules: []sim.Rule{{Contains: []string{"hard"}, P: 0.52}, {P: 0.1}}})
	jev := s.Connect("jev", sim.Script{Rules: []sim.Rule{{P: 0.97}}})
	admin := s.Admin()
	admin.Put("/rooms/team", `{}`).OK()

	admin.Post("/rooms/team/v1/systemone", oneNoul("easy")).WantField("answers.urgent.noul", "0.1")
	admin.Post("/rooms/team/v1/systemone", oneNoul("hard")).WantField("answers.urgent.noul", "0.97")
	admin.Get("/rooms/team/system-one-decisions").WantField("decisions.#.profile", `["jev","clm"]`).WantField("decisions.0.cascadedFrom", "clm")
	if jev.Requests() != 1 {
		t.Errorf("the second model was asked %d times, want once", jev.Requests())
	}

	jev.Stop()
	admin.Post("/rooms/team/v1/systemone", oneNoul("also hard")).WantField("answers.urgent.noul", "0.52")
}

func TestTheDropInRouteRecordsNoneOfTheCallersText(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	model := s.Connect("local", sim.Script{})
	roomAsking(s, "team", "local")
	request := strings.ReplaceAll(`{"state": "TEXT", "questions": {"mood": {"type": "score", "instructions": "TEXT", "criteria": ["calm", "TEXT"]}}}`, "TEXT", stateMarker)
	for range 2 { // The second comes from the cache.
		s.As("agent-1").Post("/rooms/team/v1/systemone", request).WantField("answers.mood.legend.1", stateMarker)
	}
	model.SetScript(sim.Script{Fault: sim.Echo})
	refused := s.As("agent-1").Post("/rooms/team/v1/systemone", oneNoul(stateMarker)).Want(http.StatusBadRequest, "request_rejected")
	if strings.Contains(refused.Body+s.Dump(), stateMarker) {
		t.Error("the caller's text is in an error or in the database")
	}
}

func TestTheDropInRouteNamesWhatIsWrongWithARequest(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	roomAsking(s, "team")
	const question = `"questions": {"q": {"type": "noul"}}`
	for body, want := range map[string]string{
		`{"state": "x"`:  "ends too early",
		`{"state": "x"}`: "questions: Give 1 to",
		`{"state": "x", "questions": {"q": {"type": "box"}}}`:                                                               "questions.q.type",
		`{"state": "x", "questions": {"q": {"type": "choice", "criteria": ["a"]}}}`:                                         "questions.q.criteria",
		`{"state": "x", "images": ["https://example.com/a.png"], ` + question + `}`:                                         "not URLs",
		`{"state": "x", "assets": {"a": {}}, ` + question + `}`:                                                             "not an image",
		`{"state": "x", "images": ["data:image/png;base64,AAAA"], "audio": "data:audio/wav;base64,AAAA", ` + question + `}`: "cannot share",
	} {
		s.As("agent-1").Post("/rooms/team/v1/systemone", body).Want(http.StatusUnprocessableEntity, want)
	}
	s.As("agent-1").Post("/rooms/team/v1/systemone", oneNoul("x")).Want(http.StatusServiceUnavailable, "no model").WantField("error", "no_model")
	s.Admin().Put("/rooms/team", `{"decisions": {"systemOne": {"mode": "off"}}}`).OK()
	s.As("agent-1").Post("/rooms/team/v1/systemone", oneNoul("x")).Want(http.StatusForbidden, "route_off")
}
