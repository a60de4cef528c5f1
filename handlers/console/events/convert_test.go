package events

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"pgregory.net/rapid"

	"usher/engine/rules"
	"usher/engine/systemone"
	view "usher/views/events"
)

func TestAnyValueSurvivesAFieldOfAnyNotation(t *testing.T) {
	pieces := rapid.SampledFrom([]string{`"`, "{", "}", "[", "]", "{{data}}", "5", "true", "null", " ", "\n", "\r", "é", `{"a":1}`, `\`})
	rapid.Check(t, func(t *rapid.T) {
		text := systemone.Text(strings.Join(rapid.SliceOfN(pieces, 0, 4).Draw(t, "text"), ""))
		value := jsontext.Value(fmt.Sprintf(rapid.SampledFrom([]string{"%s", "[%s]", `{"z":%s,"a":1.50}`}).Draw(t, "shape"), text))
		n := rapid.SampledFrom([]notation{prose, literal, document}).Draw(t, "notation")
		shown := n.write(value)
		if got, err := n.read("", strings.TrimSpace(shown)); err != nil || string(got) != string(value) {
			t.Fatalf("%s is shown as %q and read as %s: %v", value, shown, got, err)
		}
	})
}

const orderedCondition = `{"type":"systemOne","profile":"gpu","decisionEvent":"seen","stateTemplate":{"z":"{{data}}","a":[1,"x"]},"questions":{` +
	`"zeta":{"type":"choice","instructions":{"ask":"Which?"},"criteria":{"y":"5","true":null,"1":["a"]}},` +
	`"mid":{"type":"score","criteria":["low","some","high"]},` +
	`"alpha":{"type":"noul","instructions":"Yes?","criteria":{"false":"No.","true":"Yes."}}},"matches":[` +
	`{"question":"alpha","operator":"neq","value":false,"minimumConfidence":0.8},` +
	`{"question":"zeta","operator":"eq","value":"1","probabilityFor":"true","minimumProbability":0.25},` +
	`{"question":"mid","operator":"gte","value":1.5},{"question":"mid","probabilityFor":2,"minimumProbability":0.5},` +
	`{"question":"gone","operator":"contains","value":"7"}]}`

// afterSteps pastes the condition as JSON, presses the buttons in the form, and returns it as JSON again.
func afterSteps(t *testing.T, steps ...string) string {
	d := view.Draft{Conditions: []view.Condition{{Type: rules.SystemOneCondition, AsJSON: true, JSON: "\ufeff" + orderedCondition}}}
	for _, do := range append(append([]string{"view conditions.0 form"}, steps...), "view conditions.0 json") {
		if err := parseStep(do).apply(&d); err != nil {
			t.Fatal(err)
		}
	}
	doc := jsontext.Value(d.Conditions[0].JSON)
	if err := doc.Compact(); err != nil {
		t.Fatal(err)
	}
	return string(doc)
}

func TestTheFormAndTheJSONViewRoundTripInOrder(t *testing.T) {
	if got := afterSteps(t, "remove conditions.7", "raise actions.-1", "add nowhere", "fit conditions.0.matches", ""); got != orderedCondition {
		t.Errorf("got  %s\nwant %s", got, orderedCondition)
	}
}

func TestMatchesFollowTheirQuestionAndLevel(t *testing.T) {
	for do, want := range map[string]string{
		"remove conditions.0.questions.0":            `"minimumConfidence":0.8},{"question":"mid","operator":"gte"`,
		"remove conditions.0.questions.1.criteria.0": `{"question":"mid","probabilityFor":1,`,
		"raise conditions.0.questions.1.criteria.2":  `{"question":"mid","probabilityFor":1,`,
		"add conditions.0.matches match":             `{"question":"alpha","operator":"eq","value":true}]`,
	} {
		if got := afterSteps(t, do); !strings.Contains(got, want) {
			t.Errorf("%s: no %s in %s", do, want, got)
		}
	}
}
