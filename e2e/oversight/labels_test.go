package oversight

import (
	"net/http"
	"strings"
	"testing"

	"usher/e2e/harness"
	"usher/engine/sim"
	"usher/store/storetest"
)

func loggedAt(id string) string { return "/rooms/ops/system-one-decisions/" + id }

func countRows(t *testing.T, s *harness.Server, from string) (count int) {
	t.Helper()
	db := storetest.Connect(t, s.DatabaseURL)
	defer db.Close()
	if err := db.QueryRowContext(t.Context(), `SELECT count(*) FROM `+from).Scan(&count); err != nil {
		t.Fatal(err)
	}
	return count
}

func TestLabelsAndInputsFollowTheOptInRules(t *testing.T) {
	t.Parallel()
	const everything = `{"labelsOptIn": true, "keepInputsDays": 3}`
	for name, test := range map[string]struct {
		decisions, env, refusal string
		noTrain                 bool
		inputs                  int
	}{
		"nothing set":            {decisions: `{}`, refusal: "not opted in"},
		"the room":               {decisions: everything, inputs: 1},
		"the environment":        {decisions: `{}`, env: "true"},
		"the room opts out":      {decisions: `{"labelsOptIn": false}`, env: "true", refusal: "not opted in"},
		"the environment vetoes": {decisions: everything, env: "false", refusal: "ROOM_DECISIONS_LABELS=false"},
		"noTrain":                {decisions: everything, env: "true", noTrain: true, refusal: "noTrain"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var env []string
			if test.env != "" {
				env = append(env, "ROOM_DECISIONS_LABELS="+test.env)
			}
			s := staffedRoom(t, test.decisions, env...)
			s.Connect("gpu", sim.Script{})
			s.Admin().Put("/profiles/gpu", `{"noTrain": `+harness.JSON(test.noTrain)+`}`).OK()
			s.Admin().Put("/rooms/ops", `{"profiles": ["gpu"]}`).OK()
			id, decisionID := openApproval(t, s.As("agent-1"), heldCall(heldCommand))
			postAnswer(s.As("mod-1"), id, "approved").OK()

			marked, labels := s.As("mod-2").Post(loggedAt(decisionID)+"/outcome", `{"outcome": "denied"}`), 0
			if test.refusal != "" {
				marked.Want(http.StatusConflict, test.refusal)
			} else {
				marked.OK()
				labels = 2
			}
			s.As("member-1").Get(loggedAt(decisionID)).WantField("humanOutcome", "approved").WantField("decidedBy", "mod-1")
			s.Stop()
			if got, inputs := countRows(t, s, "label_history"), countRows(t, s, "kept_inputs"); got != labels || inputs != test.inputs {
				t.Errorf("%d labels and %d inputs were kept, want %d and %d", got, inputs, labels, test.inputs)
			}
		})
	}
}

func TestADecisionHasOneLabelWithItsHistoryAndItsOwnCopyOfTheAnswers(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{"labelsOptIn": true}`)
	s.Connect("gpu", sim.Script{DelayMs: 500})
	s.Admin().Put("/rooms/ops", `{"profiles": ["gpu"], "decisions": {"gate": {"mode": "shadow"}}}`).OK()
	at := loggedAt(s.As("agent-1").Post("/rooms/ops/decisions/gate", heldCall("make deploy")).Field("id").Str)
	mod := s.As("mod-1")
	mod.Post(at+"/outcome", `{"outcome": "approved"}`).WantField("humanOutcome", "approved")
	s.As("mod-2").Post(at+"/outcome", `{"verdict": "deny", "comment": "It reaches production."}`).WantField("humanOutcome", "denied").WantField("decidedBy", "mod-2")
	mod.Get(at+"/evidence").WantField("labels.#.verdict", `["deny","allow"]`).WantField("labels.0.source", "mark").WantField("input", "")

	for body, message := range map[string]string{
		`{}`: "Give an outcome", `{"outcome": "deny"}`: "goes in verdict", `{"verdict": "speak"}`: "allow ask deny",
		`{"outcome": "denied", "comment": "` + strings.Repeat("x", 2001) + `"}`: "at most 2000",
	} {
		mod.Post(at+"/outcome", body).Want(http.StatusBadRequest, message)
	}
	s.Admin().Put("/rooms/dev", `{"decisions": {"labelsOptIn": true}}`).OK()
	s.Admin().Post(strings.Replace(at, "ops", "dev", 1)+"/outcome", `{"outcome": "denied"}`).Want(http.StatusNotFound)
	s.Admin().Get(strings.Replace(at, "ops", "dev", 1)+"/evidence").WantField("labels.#", "0")

	s.Stop()
	s.StartAgain()
	harness.Eventually(t, "the late answers to reach the label", func() bool {
		return countRows(t, s, `labels WHERE verdict = 'deny' AND record->'facts' IS NOT NULL AND late_score->'trails' IS NOT NULL`) == 1
	})
}

func TestKeptInputsAreMaskedAndGoWhenTheRoomStopsKeepingThem(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{"keepInputsDays": 14}`)
	s.Admin().Put("/rooms/ops", `{"decisions": {"keepInputsDays": 91}}`).Want(http.StatusBadRequest, "decisions.keepInputsDays")
	at := loggedAt(s.As("agent-1").Post("/rooms/ops/decisions/gate", heldCall("DB_PASSWORD=tamarind77x make quince")).Field("id").Str) + "/evidence"
	harness.Eventually(t, "the input to be kept", func() bool {
		return s.As("mod-1").Get(at).Field("input.input.command").Str == "DB_PASSWORD=[masked] make quince"
	})
	s.As("member-1").Get(at).Want(http.StatusForbidden)

	execSQL(t, s, `INSERT INTO kept_inputs SELECT key, '01900000-0000-7000-8000-000000000000', '{"text": "medlar"}' FROM rooms`)
	erased := func(text string) {
		s.Stop()
		s.StartAgain()
		harness.Eventually(t, text+" to be erased", func() bool { return !strings.Contains(s.Dump(), text) })
	}
	erased("medlar")
	s.As("mod-1").Get(at).Want(200, "quince")
	s.Admin().Put("/rooms/ops", `{"decisions": {"keepInputsDays": null}}`).OK()
	s.As("mod-1").Get(at).WantField("input", "")
	erased("quince")
}
