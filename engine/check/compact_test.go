package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"usher/engine/decision"
)

// toolTurn is a call or two with their results. note is what a person or Usher added to the last result.
func toolTurn(anthropic bool, ids []string, output, note string) []string {
	var calls, results []string
	for _, id := range ids {
		if anthropic {
			calls = append(calls, `{"type":"tool_use","id":"`+id+`","name":"read","input":{}}`)
			results = append(results, `{"type":"tool_result","tool_use_id":"`+id+`","content":"`+output+`"}`)
		} else {
			calls = append(calls, `{"id":"`+id+`","type":"function","function":{"name":"read","arguments":"{}"}}`)
			results = append(results, `{"role":"tool","tool_call_id":"`+id+`","content":"`+output+`"}`)
		}
	}
	if !anthropic {
		return append([]string{`{"role":"assistant","content":null,"tool_calls":[` + strings.Join(calls, ",") + `]}`}, results...)
	}
	if note != "" {
		results = append(results, `{"type":"text","text":"`+note+`"}`)
	}
	return []string{`{"role":"assistant","content":[` + strings.Join(calls, ",") + `]}`, `{"role":"user","content":[` + strings.Join(results, ",") + `]}`}
}

func compacted(t rapid.TB, messages []string, more string, m *model) (kept []string, o outcome) {
	o = decide(t, builtIns()["compact"], `{"goal": "Fix the build", `+more+` "messages": [`+strings.Join(messages, ",")+`]}`, m)
	for _, message := range o.reply.Get("messages").Array() {
		kept = append(kept, message.Raw)
	}
	return kept, o
}

func TestCompactionLeavesAValidSubsequence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		anthropic := rapid.Bool().Draw(t, "anthropic")
		var messages []string
		for turn := range rapid.IntRange(1, 12).Draw(t, "turns") {
			if rapid.IntRange(0, 3).Draw(t, "sort") == 0 {
				messages = append(messages, fmt.Sprintf(`{"role":"user","content":"PERSON %d"}`, turn))
				continue
			}
			ids := []string{fmt.Sprint("a", turn), fmt.Sprint("b", turn)}[:rapid.IntRange(1, 2).Draw(t, "calls")]
			output := rapid.SampledFrom([]string{"OLD", "OLD", "OLD", "NEEDED", "OLD [Usher withheld paragraph 2]", "STALL"}).Draw(t, "output")
			messages = append(messages, toolTurn(anthropic, ids, output, rapid.SampledFrom([]string{"", "", "PERSON"}).Draw(t, "note"))...)
		}
		failed := false
		kept, _ := compacted(t, messages, "", &model{script: func(_, state string) (string, float64) {
			if strings.Contains(state, "STALL") {
				failed = true
				return "", -1
			}
			return finding("stale", 0.9, "OLD")("stale", state)
		}})
		rest := kept
		for i, message := range messages {
			mustStay := slices.ContainsFunc([]string{"PERSON", "NEEDED", "withheld"}, func(word string) bool { return strings.Contains(message, word) })
			if len(rest) > 0 && rest[0] == message {
				rest = rest[1:]
			} else if failed || mustStay || i == 0 || i >= len(messages)-2 {
				t.Fatalf("message %d went: %s", i, message)
			}
		}
		all := gjson.Parse("[" + strings.Join(kept, ",") + "]")
		ids := func(path string) string { return all.Get(path + `|@flatten:{"deep":true}`).Raw }
		if calls, results := ids("[#.tool_calls.#.id,#.content.#.id]"), ids("[#.tool_call_id,#.content.#.tool_use_id]"); len(rest) > 0 || calls != results {
			t.Fatalf("calls %s, results %s, and not from the input %v", calls, results, rest)
		}
	})
}

func TestCompactionRemovesOnlyWhatIsStaleThroughout(t *testing.T) {
	person, long := `{"role":"user","content":"Go on"}`, strings.Repeat("OLD ", 5000)
	messages := slices.Concat([]string{person}, toolTurn(false, []string{"a"}, long, ""), toolTurn(true, []string{"b"}, long+"NEEDED", ""), []string{person, person})
	m := func() *model {
		return &model{script: func(_, state string) (string, float64) {
			return "", map[bool]float64{true: 0.1, false: 0.9}[strings.Contains(state, "NEEDED")]
		}}
	}
	_, o := compacted(t, messages, "", m())
	o.want(decision.Allow, "removed", "[1,2]", "messages.#", "5")
	_, o = compacted(t, messages, `"maxChars": 1000,`, m())
	o.want(decision.Ask, "removed", "[1,2]").because("over_max_chars")
	_, o = compacted(t, messages, "", &model{})
	o.want(decision.Allow, "messages.#", "7")
}

func TestOpenAIsOlderFunctionCallsGoAndStayInPairs(t *testing.T) {
	const person, call = `{"role":"user","content":"Go on"}`, `{"role":"assistant","content":null,"function_call":{"name":"ls","arguments":"{}"}}`
	result := func(text string) string { return `{"role":"function","name":"ls","content":"` + text + `"}` }
	_, o := compacted(t, []string{person, call, result("OLD"), call, result("NEEDED"), person, person}, "", &model{script: finding("stale", 0.9, "OLD", `"repeatedLater":true`)})
	o.want(decision.Allow, "removed", "[1,2]")
}
