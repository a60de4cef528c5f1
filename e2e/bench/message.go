package main

import (
	"fmt"
	"time"

	"usher/e2e/harness"
	"usher/engine/sim"
)

func benchMessage(b *bench) {
	server := b.startServer()
	model := server.Connect("gpu", sim.Script{DelayMs: 100})
	const room = `{"members": [{"user": "host-1", "role": "agent"}], "nlPolicy": "Never promise a refund.",
		"bots": [{"handle": "helper", "description": "Product questions"}, {"handle": "ops", "description": "Deploys"}], %s}`
	const keywords = `"ambientPolicies": [{"keyword": "outage", "bot": "ops"}, {"keyword": "/inc-\\d+/", "bot": "ops"}]`
	server.Admin().Put("/rooms/enforced", fmt.Sprintf(room, `"profiles": ["gpu"], "decisions": {"shouldRespond": {"mode": "calibrated"},
		"routeModel": {"mode": "enforce"}, "notifyTriage": {"mode": "enforce"}, "autoSummon": {"mode": "enforce"}, "nlPolicy": {"mode": "enforce"}}`)).OK()
	server.Admin().Put("/rooms/shadow", fmt.Sprintf(room, keywords+`, "profiles": ["gpu"]`)).OK()
	server.Admin().Put("/rooms/bare", fmt.Sprintf(room, keywords)).OK()
	send := func(path string, n int) harness.Reply {
		text := fmt.Sprintf("Build %d for %s finished, and the export page looks right to me.", n, path)
		return server.As("host-1").Post(path, `{"text": "`+text+`", "author": {"id": "user-1", "kind": "user"}}`).OK()
	}

	scored, messages, calls := []string{"shouldRespond", "routeModel", "autoSummon"}, 0, 0
	enforced := inTurn(30, func(n int) {
		before := model.Requests()
		reply := send("/rooms/enforced/messages", n)
		for _, kind := range scored {
			reply.WantField("decisions."+kind+".checked", "true")
		}
		messages, calls = messages+1, calls+model.Requests()-before
	}, func(n int) {
		for _, kind := range scored {
			send("/rooms/enforced/decisions/"+kind, n).WantField("checked", "true")
		}
	})
	b.note("enforced  one message p50 %.1f ms; one call a kind, in turn, %.1f ms", enforced[0].ms(0.5), enforced[1].ms(0.5))
	b.atMost("model calls a message", float64(calls)/float64(messages), 1, "")
	b.atLeast("speed against one call a kind", enforced[1].ms(0.5)/enforced[0].ms(0.5), 2.8, "×")

	// The pause lets the endpoint keep up, so that no message gets off lightly by being shed.
	before, sent := model.Requests(), 0
	shadow := inTurn(200,
		func(n int) { send("/rooms/shadow/messages", n); sent++ }, func(int) { time.Sleep(15 * time.Millisecond) },
		func(n int) { send("/rooms/bare/messages", n) }, func(int) { time.Sleep(15 * time.Millisecond) })
	harness.Eventually(b, "one shadow call a message", func() bool { return model.Requests()-before == sent })
	b.note("shadow    one message p50 %.2f ms; with no profile %.2f ms", shadow[0].ms(0.5), shadow[2].ms(0.5))
	b.atMost("added by shadow at p50", shadow[0].ms(0.5)-shadow[2].ms(0.5), 1, " ms")
}
