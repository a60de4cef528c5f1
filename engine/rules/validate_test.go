package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"usher/engine/fault"
	"usher/engine/rules/webhook"
	"usher/engine/systemone/endpoint"
	"usher/engine/systemone/provider"
	"usher/engine/text/decode"
)

func testSetting() Setting {
	profiles := []endpoint.Profile{{Name: "gpu"}, {Name: "tiny", Limits: provider.Limits{Options: 2}}}
	return Setting{RoomID: "arena", Cascade: profiles[:1], Profiles: profiles, Webhooks: []webhook.Connection{
		{Name: "app"}, {Name: "theirs", Settings: webhook.Settings{Rooms: []string{"other"}}},
	}}
}

func TestMistakesAreFoundOnSavingAndNamedAtTheirField(t *testing.T) {
	asking := func(more string) string {
		return `"conditions": [{"stateTemplate": "{{data}}", "questions": {"q": {"type": "choice", "criteria": {"a": null, "b": null, "c": null}}}, ` + more + `}]`
	}
	for fields, want := range map[string]string{
		asking(`"matches": [{"question": "z"}]`):                                                   "conditions.0.matches.0.question",
		asking(`"matches": [{"question": "q", "value": "z"}]`):                                     "conditions.0.matches.0.value",
		asking(`"matches": [{"question": "q", "operator": "gt", "value": 1}]`):                     "conditions.0.matches.0.operator",
		asking(`"matches": [{"question": "q", "probabilityFor": "z", "minimumProbability": 0.5}]`): "conditions.0.matches.0.probabilityFor",
		asking(`"profile": "tiny"`):                                                                "conditions.0.questions.0",
		asking(`"profile": "gone"`):                                                                "conditions.0.profile",
		asking(`"path": "data.a"`):                                                                 "conditions.0.type",
		`"conditions": [{"stateTemplate": "{{payload}}"}]`:                                         "conditions.0.stateTemplate",
		`"conditions": [{"stateTemplate": "x", "questions": {}}]`:                                  "conditions.0.questions",
		`"conditions": [{"stateTemplate": "x", "questions": {"a b": {"type": "noul"}}}]`:           "conditions.0.questions.0.name",
		`"conditions": [{"stateTemplate": "x", "questions": {"a": {"type": "noul"}}}]`:             "conditions.0.questions.0.instructions",
		`"conditions": [{"path": "hp", "value": 1}]`:                                               "conditions.0.path",
		`"conditions": [{"path": "data.hp", "operator": "gt", "value": "1"}]`:                      "conditions.0.value",
		`"conditions": [{"type": "regex"}]`:                                                        "conditions.0.type",
		`"actions": [{"type": "feed", "text": "{{data.}}"}]`:                                       "actions.0.text",
		`"actions": [{"type": "feed", "text": "a", "event": "b"}]`:                                 "actions.0.type",
		`"actions": [{"type": "webhook", "connection": "theirs"}]`:                                 "actions.0.connection",
		`"actions": [{"type": "emit"}]`:                                                            "actions.0.event",
		`"trigger": {"source": "a", "game": "b"}`:                                                  "trigger.game",
		`"cooldownSeconds": -1`:                                                                    "cooldownSeconds",
	} {
		rule := Rule{Name: "r"}
		if err := decode.Settings([]byte("{"+fields+"}"), &rule); err != nil {
			t.Fatal(err)
		}
		if f, ok := fault.As(rule.Normalise(testSetting())); !ok || f.Field != want {
			t.Errorf("%s: got %v, want a fault at %s", fields, f, want)
		}
	}
}

func TestEveryMistakeIsFoundAtOnce(t *testing.T) {
	var rule Rule
	if err := decode.Settings([]byte(`{"cooldownSeconds": -1, "conditions": [{"path": "hp"},
		{"profile": "gone", "stateTemplate": "{{payload}}", "questions": {"a": {"type": "noul"}, "b c": {"type": "noul"}}}],
		"actions": [{"type": "feed"}, {"type": "webhook", "body": "{{x}}"}]}`), &rule); err != nil {
		t.Fatal(err)
	}
	found, _ := fault.As(rule.Normalise(testSetting()))
	var fields []string
	for _, each := range found.Each() {
		fields = append(fields, each.Field)
	}
	want := strings.Fields(`name cooldownSeconds conditions.0.path conditions.0.value conditions.1.profile conditions.1.stateTemplate
		conditions.1.questions.0.instructions conditions.1.questions.1.name actions.0.text actions.1.connection actions.1.body`)
	if !slices.Equal(fields, want) {
		t.Errorf("mistakes were found at %q", fields)
	}
}

func TestStartersAreValidAndTheirSamplesTriggerThem(t *testing.T) {
	for _, starter := range Starters() {
		if err := starter.Rule.Normalise(testSetting()); err != nil || !slices.Contains(starter.Sample.triggers(), starter.Rule.Trigger.Name) {
			t.Errorf("%s: %v", starter.Title, err)
		}
	}
}

func TestAnEventTriggersTheRulesWhoseNamedPartsAllFit(t *testing.T) {
	byName := map[string]*live{"off": {Rule: &Rule{Name: "off", Enabled: new(false)}}}
	for _, n := range []Name{{}, {"a", "", ""}, {"", "b", "c"}, {"a", "b", "c"}, {"a", "x", ""}, {UsherSource, "", "c"}} {
		name := fmt.Sprintf("%s/%s/%s", n.Source, n.Feature, n.Event)
		byName[name] = &live{Rule: &Rule{Name: name, Trigger: Trigger{Name: n}}}
	}
	for event, want := range map[Name]string{{"a", "b", "c"}: "// /b/c a// a/b/c", {"", "", "c"}: "//", {UsherSource, "b", "c"}: "Usher//c"} {
		var names []string
		for _, rule := range newBook(byName).triggered(event) {
			names = append(names, rule.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%v triggers %q, want %q", event, got, want)
		}
	}
}
