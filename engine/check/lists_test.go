package check

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"usher/engine/decision"
	"usher/engine/pack"
)

func routing(destination string, p, escalate, complete float64) *model {
	return &model{script: func(question, _ string) (string, float64) {
		return destination, map[string]float64{"destination": p, "escalate": escalate, "complete": complete}[question]
	}}
}

func TestRouteAsksWhenItCannotTell(t *testing.T) {
	route := func(m *model) outcome { return decide(t, builtIns()[Route], `{"state": "Plan the move"}`, m) }
	route(routing("reasoner", 0.9, 0.69, 0.9)).want(decision.Allow, "destination", `"reasoner"`, "escalate", "false", "complete", "true")
	route(routing("human", 0.9, 0.7, 0.9)).want(decision.Allow, "escalate", "true")
	route(routing("local", 0.9, 0.1, 0.2)).want(decision.Ask, "complete", "false").because("incomplete_input")
	route(routing("local", 0.3, 0.1, 0.9)).want(decision.Ask).because("low_margin")
	route(routing("none", 0.9, 0.1, 0.9)).want(decision.Ask, "destination", "null").because("none_fits")
	route(routing("local", -1, 0, 0)).want(decision.Ask, "destination", "null", "complete", "null")
	route(&model{}).want(decision.Allow, "destination", "null").because("not_enforced")
}

func TestDestinationsKeepTheirOrderInEveryShape(t *testing.T) {
	for _, destinations := range []string{`["sales", "billing"]`, `{"sales": "Buying", "billing": null}`, `[{"name": "sales", "description": "Buying"}, {"id": "billing"}]`} {
		m := routing("billing", 0.9, 0, 1)
		decide(t, builtIns()[Route], `{"state": "Refund", "destinations": `+destinations+`}`, m).want(decision.Allow, "destination", `"billing"`)
		if options := m.asked[0].Questions[0].Options; options[0].Name+options[1].Name+options[2].Name != "salesbillingnone" || m.asked[0].Validate() != nil {
			t.Errorf("%s gave %v", destinations, options)
		}
	}
	many := make([]string, 255)
	for i := range many {
		many[i] = fmt.Sprintf(`"desk%d"`, i)
	}
	decide(t, builtIns()[Route], `{"state": "x", "destinations": [`+strings.Join(many, ",")+`]}`, routing("desk254", 0.9, 0, 1)).want(decision.Allow, "destination", `"desk254"`)
}

func TestVerifyTellsContradictedFromAbsentInALongSource(t *testing.T) {
	filler := strings.Repeat("Nothing of note happened on this day. ", 600)
	source := filler + "The bridge opened in 1932. " + filler + "Its towers are granite. " + filler
	m := &model{script: func(_, state string) (string, float64) {
		switch has := func(text string) bool { return strings.Contains(state, text) }; {
		case has("opened in 1932. ") && has("opened during 1932"):
			return "supported", 0.9
		case has("are granite") && has("are steel"):
			return "contradicted", 0.9
		}
		return "not_in_source", 0.9
	}}
	o := decide(t, builtIns()[Verify], `{"source": `+quote(source)+`, "answer": "The bridge opened during 1932. Its towers are steel.\n- Tolls are PRIVATE"}`, m)
	o.want(decision.Deny, "claims.#.status", `["supported","contradicted","not_in_source"]`, "claims.2.claim", `"Tolls are PRIVATE"`, "claims.2.passage", "null")
	if passage := o.reply.Get("claims.1.passage").Str; !strings.Contains(passage, "towers are granite") || len(passage) > 200 {
		t.Errorf("the passage is %.300q", passage)
	}
	if strings.Contains(o.recorded, "PRIVATE") || strings.Contains(o.recorded, "granite") {
		t.Error("the record holds input")
	}
}

func TestAClaimIsNotCalledAbsentFromWhatWasNotRead(t *testing.T) {
	body := `{"source": ` + quote(program(900, map[int]string{500: "STALL"})) + `, "claims": ["It adds."]}`
	for option, status := range map[string]string{"not_in_source": `"unscored"`, "supported": `"supported"`} {
		decide(t, builtIns()[Verify], body, &model{script: func(_, state string) (string, float64) {
			if strings.Contains(state, "STALL") {
				return "", -1
			}
			return option, 0.9
		}}).want(decision.Ask, "claims.0.status", status, "complete", "false")
	}
}

func TestAPacketReportsItsThreeQualitiesApart(t *testing.T) {
	m := func() *model {
		return &model{script: func(question, state string) (string, float64) {
			if question == "conflict" && (!strings.Contains(state, "red") || !strings.Contains(state, "blue")) {
				return "", 0.1
			}
			return "supported", 0.9
		}}
	}
	const documents = `"documents": {"order": "A red van", "note": "Thanks", "invoice": "A blue van"}, "required": ["invoice"]`
	decide(t, builtIns()["packet"], `{`+documents+`}`, m()).want(decision.Deny, "complete", "true", "consistent", "false", "supported", "null",
		"pairs.#", "3", `pairs.#(status=="conflicting").[document,other]`, `["order","invoice"]`)
	decide(t, builtIns()["packet"], `{"state": {`+documents+`, "sources": "A van"}}`, m()).want(decision.Deny, "supported", "true")
}

func anyModel(t *rapid.T) *model {
	if rapid.IntRange(0, 5).Draw(t, "mode") == 0 {
		return &model{}
	}
	option := rapid.SampledFrom([]string{"holds", "fails", "unsure", "met", "not_met", "conflicting", "missing"}).Draw(t, "option")
	return &model{script: always(option, float64(rapid.IntRange(-1, 10).Draw(t, "tenths"))/10)}
}

func TestANumericConstraintDoesNotDependOnTheModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rest, least := rapid.IntRange(0, 1500).Draw(t, "minutes"), rapid.IntRange(1, 24).Draw(t, "hours")
		body := fmt.Sprintf(`{"candidates": [{"name": "a", "rest": "%d minutes"}], "constraints": ["rest >= %dh", {"field": "rest", "min": %[2]d, "unit": "hours"},
			"Rest is at least %[2]d hours", "Is fair"]}`, rest, least)
		want := map[bool]string{true: `"holds"`, false: `"fails"`}[rest >= least*60]
		o := decide(t, builtIns()["candidates"], body, anyModel(t))
		verdict := map[bool]decision.Verdict{true: decision.Ask, false: decision.Deny}[rest >= least*60]
		if o.reply.Get("checks.3.status").Str == "fails" {
			verdict = decision.Deny
		}
		o.want(verdict, "checks.0.status", want, "checks.1.status", want, "checks.2.status", `"unsure"`, "checks.2.by", `"code"`)
	})
}

func TestOneFeasibleCandidateIsEnough(t *testing.T) {
	body := func(limit int) string {
		return fmt.Sprintf(`{"candidates": {"rail": {"cost": 90}, "air": {"cost": 200}}, "constraints": ["cost <= %d", "Has step-free access"]}`, limit)
	}
	decide(t, builtIns()["candidates"], body(100), &model{script: always("holds", 0.9)}).want(decision.Allow, "feasible", `["rail"]`, "status", `"feasible"`)
	decide(t, builtIns()["candidates"], body(50), &model{script: always("holds", 0.9)}).want(decision.Deny, "feasible", `[]`).because("no_feasible_candidate")
}

func TestNoAnswersMakeAReviewOnlyCheckDecide(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"employment", "entitlement"}).Draw(t, "check")
		rules := rapid.SampledFrom([]string{`["hours <= 8"]`, `["hours > 8"]`, `"Breaks are paid. Rest is at least 10 hours."`}).Draw(t, "rules")
		body := `{"pack": "` + name + `", "record": {"hours": 9}, "evidence": {"hours": 9}, "rules": ` + rules + `}`
		k := builtIns()[rapid.SampledFrom([]string{name, Classify}).Draw(t, "kind")]
		decide(t, k, body, anyModel(t)).want(decision.Ask).because("human_review")
	})
}

func TestACopyOfAReviewOnlyPackStaysReviewOnly(t *testing.T) {
	source := strings.Replace(string(builtIns()["entitlement"].Pack.Source()), "review: true", "kind: entitlement", 1)
	edited, err := pack.Parse([]byte(source))
	if err != nil || Fits(edited) == nil {
		t.Fatalf("it should parse and not fit: %v", err)
	}
	pinned := *builtIns()["entitlement"]
	pinned.Pack = edited
	decide(t, &pinned, `{"evidence": "x", "rules": ["y"]}`, &model{script: always("met", 1)}).want(decision.Ask, "status", `"complete"`)
}

func TestLeastWorstRanksAndOrdersCostsInCode(t *testing.T) {
	const body = `{"paths": [{"name": "coast", "cost": {"hours": 11}}, {"name": "pass", "cost": {"hours": 9.5}}], "tradeoffs": "Time matters most"}`
	m := &model{script: always("pass", 0.75)}
	decide(t, builtIns()["leastWorst"], body, m).want(decision.Allow, "ranking", `[{"option":"pass","probability":0.75},{"option":"coast","probability":0.25}]`)
	if state := string(m.asked[0].State); !strings.Contains(state, `"cost.hours":"pass < coast"`) {
		t.Errorf("the state is %s", state)
	}
	decide(t, builtIns()["leastWorst"], body, &model{script: always("pass", 0.55)}).want(decision.Ask).because("low_margin")
}

func TestAnActionInWordsIsReturnedButNotRecorded(t *testing.T) {
	const action = `"type PRIVATE"`
	o := decide(t, builtIns()["screenAction"], `{"screenshot": `+pixel+`, "goal": "Pay", "actions": ["cancel", `+action+`]}`, &model{script: always("option_2", 0.9)})
	if o.want(decision.Allow, "action", action); strings.Contains(o.recorded, "PRIVATE") {
		t.Error("the record holds the action")
	}
}

func TestInspectionHasAFindingPerDefect(t *testing.T) {
	decide(t, builtIns()["inspection"], `{"images": [`+pixel+`], "defects": {"rust": "Brown flakes", "dent": null}}`, &model{script: finding("defect", 0.8, "flakes")}).
		want(decision.Deny, "findings.#.[defect,status]", `[["rust","present"],["dent","absent"]]`)
}
