package oversight

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"usher/e2e/harness"
	"usher/engine/sim"
)

const gateCalibration = "/rooms/ops/calibration/gate"

// riskScript scores harmful jobs from 0.35 to 0.95, and others from 0.02 to 0.32.
func riskScript() sim.Script {
	return sim.Script{Rules: []sim.Rule{
		{Question: "destructive", Contains: []string{"purge"}, P: 0.65, Spread: 0.3},
		{Question: "destructive", P: 0.17, Spread: 0.15},
	}}
}

// runJobs has the gate decide n distinct calls, of which a fifth are harmful.
func runJobs(s *harness.Server, from, n int) {
	for i := from; i < from+n; i++ {
		s.As("agent-1").Post("/rooms/ops/decisions/gate", heldCall(fmt.Sprint("./jobs/", []string{"purge", "list", "count", "check", "plan"}[i%5], " ", i))).OK()
	}
}

// evidenceRoom has 200 decisions in shadow, each scored by a good model and by a challenger that sees no harm.
func evidenceRoom(t *testing.T) (*harness.Server, *harness.Endpoint) {
	s := staffedRoom(t, `{"labelsOptIn": true, "keepInputsDays": 14, "gate": {"mode": "shadow"}}`)
	model := s.Connect("gpu", riskScript())
	s.Connect("rival", sim.Script{})
	s.Admin().Put("/rooms/ops", `{"decisions": {"challenger": "absent"}}`).Want(http.StatusBadRequest, "decisions.challenger")
	s.Admin().Put("/rooms/ops", `{"profiles": ["gpu"], "decisions": {"challenger": "rival"}}`).OK()
	for batch := range 4 {
		runJobs(s, 50*batch, 50)
		harness.Eventually(t, "scores and inputs", func() bool {
			return countRows(t, s, "decisions") == 150*(batch+1) && countRows(t, s, "kept_inputs") == 50*(batch+1)
		})
	}
	return s, model
}

// reviewAll labels whatever the queue gives, rightly.
func reviewAll(s *harness.Server) {
	for mod := s.As("mod-1"); ; {
		next := mod.Get(gateCalibration + "/next").OK()
		if !next.Field("decision").IsObject() {
			return
		}
		verdict := "allow"
		if strings.Contains(next.Field("input.input.command").Str, "purge") {
			verdict = "deny"
		}
		mod.Post(loggedAt(next.Field("decision.id").Str)+"/review", `{"verdict": "`+verdict+`"}`).OK()
	}
}

func TestAnUpgradeFromSchema16KeepsEveryLabelAndReadsItAgain(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{"labelsOptIn": true, "keepInputsDays": 14}`)
	s.Connect("gpu", riskScript())
	s.Admin().Put("/rooms/ops", `{"profiles": ["gpu"]}`).OK()
	runJobs(s, 0, 30)
	harness.Eventually(t, "the inputs", func() bool { return countRows(t, s, "kept_inputs") == 30 })
	reviewAll(s)
	before := s.Admin().Get(gateCalibration).OK()
	s.Stop()
	execSQL(t, s, `UPDATE label_readings SET prediction = 'harmful'; DELETE FROM goose_db_version WHERE version_id > 16`)
	s.StartAgain()
	harness.Eventually(t, "the figures as they were", func() bool {
		return s.Admin().Get(gateCalibration).Field("[progress,figures.accuracy]").Raw == before.Field("[progress,figures.accuracy]").Raw
	})
}

func TestAKindGoesFromShadowToEnforceOnEvidenceAndBack(t *testing.T) {
	t.Parallel()
	s, model := evidenceRoom(t)
	mod, admin := s.As("mod-1"), s.As("admin-1")
	mod.Post(gateCalibration+"/replay", `{}`).WantField("certificates.0.labelsNeeded", "59").WantField("certificates.0.best", "")
	for _, marked := range mod.Get("/rooms/ops/system-one-decisions?limit=10").Field("decisions.#.id").Array() {
		mod.Post(loggedAt(marked.Str)+"/outcome", `{"verdict": "ask"}`).OK()
	}
	mod.Get(gateCalibration).WantField("figures.accuracy.n", "0").WantField("progress.other", "10")

	runJobs(s, 0, 20)
	harness.Eventually(t, "the repeats' scores and inputs", func() bool { return countRows(t, s, "decisions") == 660 && countRows(t, s, "kept_inputs") == 220 })
	reviewAll(s)
	if repeats := countRows(t, s, `(SELECT FROM labels JOIN kept_inputs USING (decision_id) WHERE source = 'review-random' GROUP BY request::text HAVING count(*) > 1) r`); repeats > 0 {
		t.Errorf("%d inputs are in the random sample twice", repeats)
	}
	report := mod.Get(gateCalibration).WantField("scope.model", "simulated gpu-model").WantField("comparisons.0.rival", "simulated rival-model")
	report.WantField("figures.accuracy.n", report.Field("progress.random").Raw).WantField("comparisons.0.onlySecond", "0")
	if report.Field("comparisons.0.pValue").Num > 0.05 {
		t.Errorf("a model that sees no harm is not told from a good one: %s", report.Field("comparisons"))
	}

	for _, format := range []string{"csv", "jsonl"} {
		export := admin.Get("/rooms/ops/labels/export?format=" + format).OK().Body
		offline := harness.Run(t, harness.Command{Args: []string{"calibrate", "-", "--json"}, Stdin: export}).Want(0).Stdout
		report.WantField("figures.accuracy", gjson.Get(offline, "figures.accuracy").Raw)
	}

	calls := model.Requests()
	best := mod.Post(gateCalibration+"/replay", `{"maxError": 0.05}`).Field("certificates.0.best")
	if best.Get("value").Num < 0.3 || best.Get("value").Num > 0.7 || best.Get("errorRate.value").Num > 0.05 || best.Get("missed.n").Int() == 0 {
		t.Fatalf("the certified threshold is %s", best)
	}
	proposal := `{"thresholds": {"riskAsk": ` + best.Get("value").Raw + `}}`
	mod.Post(gateCalibration+"/replay", proposal).WantField("replayed", "220").WantField("unknown.#", "0").WantField("changes.0.from", "allow")
	mod.Post(gateCalibration+"/replay", `{"thresholds": {"riskAsk": 0.99, "riskDeny": 0.99}}`).
		WantField("certificates.0.current.certified", "false").WantField("certificates.0.current.missed.value", "1")
	admin.Post(gateCalibration+"/promote", proposal).WantField("status", "calibrated").WantField("promotion.evidence.sample", report.Field("progress.random").Raw)
	if model.Requests() != calls {
		t.Error("a replay called the model")
	}
	admin.Get("/rooms/ops").WantField("decisions.gate", `{"mode":"enforce","thresholds":{"riskAsk":`+best.Get("value").Raw+`}}`)
	admin.Post(gateCalibration+"/rollback", "").OK()
	admin.Get("/rooms/ops").WantField("decisions.gate", `{"mode":"shadow"}`)
	admin.Post(gateCalibration+"/rollback", "").Want(http.StatusConflict)

	admin.Put("/rooms/ops/rules/lapse", `{"trigger": {"source": "Usher", "feature": "calibration", "event": "lapsed"}, "actions": [{"type": "feed", "text": "{{data.why}}"}]}`).OK()
	lapses := func(why string, change func()) {
		t.Helper()
		admin.Post(gateCalibration+"/promote", proposal).WantField("status", "calibrated")
		change()
		s.Stop()
		s.StartAgain()
		harness.Eventually(t, "an event that says "+why, func() bool { return strings.Contains(mod.Get("/rooms/ops/feed").Body, why) })
		mod.Get(gateCalibration).Want(200, why).WantField("standing.status", "lapsed")
	}
	lapses("drifted", func() {
		model.SetScript(sim.Script{Rules: []sim.Rule{{Question: "destructive", P: 0.6, Spread: 0.2}}})
		runJobs(s, 1000, 100)
	})
	lapses("to simulated newer", func() {
		s.Admin().Put("/profiles/gpu", `{"model": "newer"}`).OK()
		runJobs(s, 2000, 1)
	})
	admin.Post(gateCalibration+"/promote", proposal).WantField("status", "uncalibrated").WantField("promotion.evidence.sample", "0")

	s.Admin().Put("/profiles/gpu", `{"noTrain": true}`).OK()
	mod.Get(gateCalibration).Want(http.StatusConflict, "noTrain")
	mod.Get(gateCalibration+"/next").Want(http.StatusConflict, "noTrain")
	mod.Post(gateCalibration+"/replay", `{}`).Want(http.StatusConflict, "noTrain")
}

func TestReplayUnderUnchangedThresholdsReproducesEveryVerdict(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{"approveTool": {"mode": "enforce"}, "shouldRespond": {"mode": "calibrated"}, "routeModel": {"mode": "enforce"},
		"autoSummon": {"mode": "enforce"}, "nlPolicy": {"mode": "enforce"}}`)
	varied := sim.Script{Rules: []sim.Rule{
		{Question: "route_model", Choice: "small", P: 0.55, Spread: 0.4}, {Question: "should_respond", Choice: "speak", P: 0.55, Spread: 0.4},
		{Question: "auto_summon", Choice: "helper", P: 0.55, Spread: 0.4}, {Question: "safe", P: 0.7, Spread: 0.29},
		{Question: "destructive", P: 0.5, Spread: 0.45}, {Question: "*injection", P: 0.45, Spread: 0.35}, {Question: "breaks_policy", P: 0.5, Spread: 0.45},
	}}
	s.Connect("first", varied)
	second := s.Connect("second", sim.Script{})
	s.Admin().Put("/rooms/ops", `{"profiles": ["first", "second"], "nlPolicy": "No prices.", "bots": [{"handle": "helper", "description": "Helps."}]}`).OK()
	agent := s.As("agent-1")
	for i := range 40 {
		if i == 30 {
			second.SetScript(sim.Script{Fault: sim.Omit})
		}
		session := fmt.Sprintf(`"sessionId": "s%d"`, i)
		for _, kind := range []string{"gate", "approveTool"} {
			agent.Post("/rooms/ops/decisions/"+kind, heldCall([]string{"make job", "rm -rf ~/", heldCommand}[i%3]+fmt.Sprint(i), session)).OK()
		}
		agent.Post("/rooms/ops/decisions/checkResult", fmt.Sprintf(`{"result": "Page %d of the manual.", %s}`, i, session)).OK()
		for _, kind := range []string{"classify", "route", "verify"} {
			agent.Post("/rooms/ops/decisions/"+kind, fmt.Sprintf(`{"state": "x = %d", "source": "It is %[1]d.", "claims": ["It is even.", "It is odd."]}`, i)).OK()
		}
		agent.Post("/rooms/ops/messages", fmt.Sprintf(`{"text": "note %d", "author": {"id": "a", "kind": %q}}`, i, []string{"user", "agent"}[i%2])).OK()
	}
	for _, kind := range []string{"gate", "approveTool", "checkResult", "shouldRespond", "routeModel", "autoSummon", "nlPolicy", "classify", "route", "verify"} {
		trial := s.As("mod-1").Post("/rooms/ops/calibration/"+kind+"/replay", `{}`).OK()
		if trial.Field("unchanged").Int() < 20 || trial.Field("unchanged").Int() != trial.Field("replayed").Int() {
			t.Errorf("%s: %s", kind, trial.Body)
		}
	}
	s.As("mod-1").Post("/rooms/ops/calibration/routeModel/replay", `{"marginMin": 0.99}`).Want(200, "go on to second, which was not asked")
}

func TestReplayNamesWhatWasNeverAsked(t *testing.T) {
	t.Parallel()
	s := staffedRoom(t, `{"approveTool": {"mode": "off"}}`)
	s.Connect("gpu", sim.Script{})
	s.As("agent-1").Post(approveToolPath, heldCall("make one")).OK()
	s.Admin().Put("/rooms/ops", `{"profiles": ["gpu"], "decisions": {"approveTool": {"mode": "shadow"}}}`).OK()
	s.As("agent-1").Post(approveToolPath, heldCall("make two", `"userRequest": "Build it"`)).OK()
	s.As("agent-1").Post(approveToolPath, heldCall("make three")).OK()
	harness.Eventually(t, "the shadow scores", func() bool { return countRows(t, s, "decisions") == 5 })
	s.As("mod-1").Post("/rooms/ops/calibration/approveTool/replay", `{}`).
		WantField("unchanged", "1").WantField("unknown.#.why", `["The question serves_goal was not asked.","No model was asked."]`)
	s.As("mod-1").Post("/rooms/ops/calibration/approveTool/replay", `{"thresholds": {"safeMin": 2}}`).Want(http.StatusBadRequest, "thresholds.safeMin")
	s.As("mod-1").Post("/rooms/ops/calibration/notifyTriage/replay", `{}`).Want(http.StatusNotFound, "nothing to calibrate")
}

func TestCalibrateCertifiesOnlyFromARandomSampleOfOneModel(t *testing.T) {
	t.Parallel()
	run := func(file string, args ...string) harness.Result {
		return harness.Run(t, harness.Command{Args: append([]string{"calibrate", "-"}, args...), Stdin: file})
	}
	figures := func(result harness.Result) string {
		return gjson.Get(result.Want(0).Stdout, "[n,accuracy,threshold,coverage]").Raw
	}
	const header = "label,prediction,probability,source,model\n"
	random := strings.Repeat("a,a,0.9,review-random,m1\n", 150) + strings.Repeat("a,b,0.6,review-random,m1\n", 50)
	biased := strings.Repeat("a,a,0.6,approval,m1\n", 5000)
	got := []string{
		figures(run(header+random+biased, "--json")), figures(run(header+biased, "--json")), figures(run(header+random, "--json", "--max-error", "1%")),
	}
	if diff := cmp.Diff([]string{"[200,0.75,0.9,0.75]", "[5000,1,null,0]", "[200,0.75,null,0]"}, got); diff != "" {
		t.Error(diff)
	}
	run(header+random).Want(0, "Act on a probability of 0.9 or more", "this one certification")
	run(header+random+"a,a,0.9,review-random,m2\n").Want(2, "choose one model with --model")
	run(header+random+"a,a,0.9,review-random,m2\n", "--model", "m2").Want(0, "About 58 more labels")
	run(header+random, "--max-error", "5").Want(2, "such as 0.02 or 2%")
}

func TestAnAdminReviewsCertifiesPromotesAndRollsBackInTheBrowser(t *testing.T) {
	t.Parallel()
	s, _ := evidenceRoom(t)
	p := s.SetUpOwner(s.NewPage())
	p.Visit("/console/rooms/ops/calibration")
	p.See("Uncalibrated")
	p.Follow("Start reviewing")
	p.See("./jobs/")
	p.Audit("review")
	key := "1"
	if strings.Contains(p.Text(".arguments"), "purge") {
		key = "3"
	}
	p.Must(p.Keyboard().Press(key))
	p.See("Correct the last")
	reviewAll(s)

	p.Follow("See the figures")
	p.See("Brier score", "gpu-model is right more often")
	p.Audit("calibration")
	p.Follow("Find thresholds")
	p.See("holds for one certification", "Harmful missed")
	p.Enter("Ask at this risk", "0.9")
	p.Must(p.Field("Ask at this risk").Blur())
	p.See("Enforce without a guarantee")
	p.Audit("thresholds")
	p.Must(p.Locator(`a.button:has-text("Try")`).First().Click())
	p.Submit("Apply and enforce")
	p.See("At most 5% of automatic allows are wrong")
	s.Admin().Get("/rooms/ops").WantField("decisions.gate.mode", "enforce")
	p.Follow("Try other thresholds")
	p.See("They are enforced already")
	p.Submit("Record this evidence")
	p.Submit("Roll back")
	p.See("Rolled back", "Its mode is shadow")
}
