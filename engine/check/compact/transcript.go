package compact

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// newest is how many messages at the end always stay.
const newest = 2

// exchange is an agent's message that calls tools, with the messages that answer it: [Start, End).
type exchange struct {
	Start int `json:"start"`
	End   int `json:"end"`
	Chars int `json:"chars"`
}

// traffic is what a message holds of tool calls and results, in OpenAI's or Anthropic's form.
type traffic struct {
	calls, results []string
	// other says that it holds more than results that the model can read as text.
	other bool
}

func trafficOf(message gjson.Result) (t traffic) {
	role, content := message.Get("role").Str, message.Get("content")
	switch role {
	case "tool":
		return traffic{results: []string{message.Get("tool_call_id").Str}, other: !onlyText(content)}
	case "function":
		return traffic{results: []string{message.Get("name").Str}, other: !onlyText(content)}
	}
	// OpenAI's older form has no IDs: a result names its function.
	if call := message.Get("function_call"); call.IsObject() {
		t.calls = append(t.calls, call.Get("name").Str)
	}
	for _, call := range message.Get("tool_calls").Array() {
		t.calls = append(t.calls, call.Get("id").Str)
	}
	for _, block := range content.Array() {
		switch block.Get("type").Str {
		case "tool_use":
			t.calls = append(t.calls, block.Get("id").Str)
		case "tool_result":
			t.results = append(t.results, block.Get("tool_use_id").Str)
			t.other = t.other || !onlyText(block.Get("content"))
		default:
			t.other = true
		}
	}
	if role != "assistant" {
		t.other, t.calls = t.other || len(t.calls) > 0, nil
	}
	return t
}

func onlyText(content gjson.Result) bool {
	return !slices.ContainsFunc(content.Array(), func(block gjson.Result) bool {
		return slices.Contains([]string{"image", "image_url", "document", "input_audio", "file"}, block.Get("type").Str)
	})
}

// marked reports whether a message carries Usher's mark, or the host's, for flagged content.
func marked(message gjson.Result) bool {
	lower := strings.ToLower(message.Raw)
	marks := []string{"usher withheld", "withheld by usher", "[flagged", `"flagged":true`, `"flagged": true`, `\"flagged\":true`, `\"flagged\": true`}
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(lower, mark) })
}

// removable finds the exchanges that could go whole and leave a valid transcript with all that people wrote.
func removable(messages []gjson.Result) (exchanges []exchange) {
	all := make([]traffic, len(messages))
	for i, message := range messages {
		all[i] = trafficOf(message)
	}
	// A result that stands apart from its call ties that call in place.
	strays := map[string]bool{}
	for start := 0; start < len(all); {
		end, plain := start+1, len(all[start].results) == 0
		var results []string
		for ; end < len(all) && len(all[end].results) > 0 && len(all[end].calls) == 0; end++ {
			results, plain = append(results, all[end].results...), plain && !all[end].other
		}
		calls := slices.Sorted(slices.Values(all[start].calls))
		slices.Sort(results)
		paired := len(calls) > 0 && slices.Equal(calls, results)
		if paired && plain && start > 0 && end <= len(all)-newest && !slices.ContainsFunc(messages[start:end], marked) {
			exchanges = append(exchanges, exchange{start, end, chars(messages[start:end])})
		} else if !paired {
			for _, id := range append(results, all[start].results...) {
				strays[id] = true
			}
		}
		start = end
	}
	return slices.DeleteFunc(exchanges, func(e exchange) bool {
		return slices.ContainsFunc(all[e.Start].calls, func(id string) bool { return strays[id] })
	})
}
