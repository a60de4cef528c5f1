package rules

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"pgregory.net/rapid"

	"usher/engine/pack/match"
	"usher/engine/systemone"
)

func sampleEvent() Event {
	return Event{Name{"arena", "player", "hit"}, jsontext.Value(`{"hp": 0, "name": "Zoë", "boss": null, "tags": ["a", 2], "a.b": {"c": true},
		"#": 1, "id": 9007199254740993, "at": {"x": 1, "y": 2}}`)}
}

func TestTemplatesFillValuesAndALonePlaceholderKeepsItsType(t *testing.T) {
	for template, want := range map[string]string{
		`{"{{event}}": "{{event}}", "n": 1.50}`:                    `{"{{event}}":"hit","n":1.50}`,
		`["{{data.hp}}", "{{ data.tags }}", "{{data.boss}}"]`:      `[0,["a",2],null]`,
		`"{{source}}/{{feature}}: {{data.name}} {{data.at}}"`:      `"arena/player: Zoë {\"x\":1,\"y\":2}"`,
		`["{{data.a.b.c}}", "{{data.tags.1}}", "{{data.#}}"]`:      `[true,2,1]`,
		`["{{{data.hp}}}", "{{ open", "} }}", "hp {{data.boss}}"]`: `["{0}","{{ open","} }}","hp null"]`,
		`"{{data.mana}}"`:    "The event has nothing at {{data.mana}}.",
		`"{{data.tags.#}}"`:  "The event has nothing at {{data.tags.#}}.",
		`"{{data.na*}}"`:     "The event has nothing at {{data.na*}}.",
		`"{{data.name.0}}"`:  "The event has nothing at {{data.name.0}}.",
		`"{{data.@this}} x"`: "The event has nothing at {{data.@this}}.",
	} {
		filled, err := (&filler{event: sampleEvent()}).value(jsontext.Value(template))
		if err != nil {
			filled = jsontext.Value(err.Error())
		}
		if string(filled) != want {
			t.Errorf("%s gave %s, want %s", template, filled, want)
		}
	}
}

func TestEventTextChangesNoStructureAndIsNeverFilledAgain(t *testing.T) {
	pieces := rapid.SampledFrom([]string{`"`, `\`, `{{`, `}}`, `{{data.secret}}`, `{{event}}`, `", "x": "`, `},`, "\n", "é", "$1"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), "")
		event := Event{Name{Event: "hit"}, jsontext.Value(`{"secret": "s", "text": ` + string(systemone.Text(text)) + `}`)}
		request, err := (&filler{event: event}).request(Condition{
			StateTemplate: jsontext.Value(`{"alone": "{{data.text}}", "within": "<{{data.text}}>"}`),
			Questions: systemone.Questions{{Name: "q", Type: systemone.Choice, Instructions: systemone.Text("{{data.text}}?"), Options: []systemone.Option{
				{Name: "{{event}}", Description: systemone.Text("{{data.text}}")}, {Name: "b"},
			}}},
		})
		var state map[string]string
		if err != nil || json.Unmarshal(request.State, &state) != nil || len(state) != 2 || state["alone"] != text || state["within"] != "<"+text+">" {
			t.Fatalf("the state is %s: %v", request.State, err)
		}
		q := request.Questions[0]
		if systemone.Plain(q.Instructions) != text+"?" || len(q.Options) != 2 || q.Options[0].Name != "{{event}}" || systemone.Plain(q.Options[0].Description) != text {
			t.Fatalf("the question is %+v", q)
		}
	})
}

func TestATemplateCannotMultiplyAnEventWithoutBound(t *testing.T) {
	event := Event{Data: systemone.Text(strings.Repeat("x", MaxEventBytes/2))}
	if _, err := (&filler{event: event}).text(strings.Repeat("{{data}}", 1000)); err == nil || !strings.Contains(err.Error(), "KiB") {
		t.Errorf("got %v", err)
	}
}

func TestEveryOperatorOnAField(t *testing.T) {
	for test, want := range map[string]bool{
		`data.hp eq 0`: true, `data.hp eq 0.0`: true, `data.hp eq "0"`: false, `data.hp neq 1`: true, `data.hp neq 0`: false,
		`data.id eq 9007199254740993`: true, `data.id eq 9007199254740992`: false,
		`data.at eq {"y":2,"x":1}`: true, `data.boss eq null`: true, `event eq "hit"`: true, `event eq "Hit"`: false,
		`data.hp gte 0`: true, `data.hp gt 0`: false, `data.hp lte 0`: true, `data.hp lt 0`: false, `data.hp lt 0.1`: true, `data.name lt 1`: false,
		`data.name contains "ZOË"`: true, `data.tags contains 2`: true, `data.tags contains "2"`: false, `data.hp contains "0"`: false,
		`data.boss exists true`: true, `data.mana exists true`: false, `data.mana exists false`: true,
		`data.mana neq 1`: false, `data.mana lt 1`: false,
	} {
		words := strings.Fields(test)
		c := Condition{Path: words[0], Operator: match.Operator(words[1]), Value: jsontext.Value(words[2])}
		if got := c.passes(sampleEvent().lookUp(c.Path)); got != want {
			t.Errorf("%s is %t", test, got)
		}
	}
}
