package main

import (
	"fmt"
	"strings"

	"usher/engine/sim"
)

func benchCompact(b *bench) {
	agent, model := b.startChecksRoom(sim.Rule{Question: "stale", P: 0.9})
	compact := func(count int) float64 {
		messages := []string{`{"role": "system", "content": "You maintain the build."}`, `{"role": "user", "content": "Fix it."}`}
		for n := 0; len(messages) < count-2; n++ {
			id := fmt.Sprintf("call_%d_of_%d", n, count)
			messages = append(messages,
				`{"role": "assistant", "tool_calls": [{"id": "`+id+`", "type": "function", "function": {"name": "read", "arguments": "{}"}}]}`,
				`{"role": "tool", "tool_call_id": "`+id+`", "content": "`+strings.Repeat("A line of the log. ", 50)+`"}`)
		}
		messages = append(messages, `{"role": "assistant", "content": "It builds."}`, `{"role": "user", "content": "Thanks."}`)
		body := `{"goal": "Fix the build", "messages": [` + strings.Join(messages, ",") + `]}`
		return seconds(func() { agent.Post("/rooms/checks/decisions/compact", body).OK().WantField("result.messages.#", "4") })
	}
	few := compact(200)
	before := model.Requests()
	many := compact(2000)
	calls := model.Requests() - before
	b.note("200 messages %.2f s; 2,000 messages %.2f s, in %d calls that would take %.0f s in turn", few, many, calls, float64(calls)*checksDelay.Seconds())
	b.atMost("2,000 messages against what the limit allows", many/allowedFor(calls), 1.2, "×")
	b.atMost("ten times the messages", many/few, 12, "×")
}
