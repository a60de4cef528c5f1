package main

import "fmt"

func benchRules(b *bench) {
	server := b.startServer()
	const rule = `{"trigger": {"source": "ci", "event": "step-%d"}, "conditions": [{"path": "data.build", "operator": "gte", "value": 0}],
		"actions": [{"type": "feed", "text": "Build {{data.build}} passed."}]}`
	sender := func(room string, rules int) func(int) {
		server.Admin().Put("/rooms/"+room, `{"members": [{"user": "ci-1", "role": "agent"}]}`).OK()
		for n := range rules {
			server.Admin().Put(fmt.Sprintf("/rooms/%s/rules/rule-%d", room, n), fmt.Sprintf(rule, n)).OK()
		}
		client := server.As("ci-1")
		return func(n int) {
			event := fmt.Sprintf(`{"source": "ci", "feature": "build", "event": "step-0", "data": {"build": %d}}`, n)
			client.Post("/rooms/"+room+"/events", event).WantField("matched", `["rule-0"]`)
		}
	}
	timed := inTurn(1000, sender("many", 1000), sender("one", 1))
	b.note("one event p50 %.2f ms among 1,000 rules; %.2f ms with one rule", timed[0].ms(0.5), timed[1].ms(0.5))
	b.atMost("cost against one rule", timed[0].ms(0.5)/timed[1].ms(0.5), 1.5, "×")
}
