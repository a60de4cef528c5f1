package pack_test

import (
	"strings"
	"testing"

	"usher/engine/pack"
)

const listPack = `name: rooms
input:
  - {name: rooms, type: list}
  - {name: needs}
questions:
  suits: {type: noul, instructions: "Does it suit?"}
  best: {type: choice, instructions: "Which?", optionsFrom: rooms}
lists:
  - name: checked
    each: [{name: room, in: rooms}]
    with: [needs]
    question: suits
    compare: {rule: room, subject: needs, holds: fit, fails: unfit}
    statuses:
      - {name: fit, verdict: allow, when: [{question: suits, value: true}]}
      - {name: unfit, verdict: ask, message: It does not suit.}
report:
  - {name: best, choice: best}
`

func TestMistakesInACheckNameTheirLine(t *testing.T) {
	if _, err := pack.Parse([]byte(listPack)); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]string{
		{"type: list", "type: table", "Line 3: input.0.type"},
		{"{name: needs}", "{name: sessionId}", "Line 4: input.1.name"},
		{`suit?"}`, `suit?", scoop: a}`, "Line 6: questions.suits.scoop"},
		{`suit?"}`, `suit?", scope: a}`, "Line 6: questions.suits"},
		{"optionsFrom: rooms", "optionsFrom: needs", "Line 7: questions.best.optionsFrom"},
		{"optionsFrom: rooms", "optionsFrom: rooms, scope: a..b", "Line 7: questions.best.scope"},
		{"name: checked", "name: best", "Line 9: lists.0.name"},
		{"name: room,", "name: status,", "Line 10: lists.0.each.0.name"},
		{"with: [needs]", "with: [wants]", "Line 11: lists.0.with.0"},
		{"fails: unfit", "fails: bad", "Line 13: lists.0.compare.fails"},
		{"verdict: ask", "verdict: allow", "Line 13: lists.0.compare"},
		{"{question: suits, value", "{question: best, value", "Line 15: lists.0.statuses.0.when.0.question"},
		{"not suit.}", "not suit., when: [{question: suits}]}", "Line 16: lists.0.statuses.1.when"},
		{"choice: best", "choice: suits", "Line 18: report.0"},
	} {
		if _, err := pack.Parse([]byte(strings.Replace(listPack, c[0], c[1], 1))); err == nil || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("%s: want %s, got %v", c[1], c[2], err)
		}
	}
}
