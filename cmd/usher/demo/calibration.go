package demo

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"usher/engine/sim"
)

// calibration is a gate in shadow with enough labels to certify a threshold, and some left to review.
func calibration() feature {
	const room, calls, reviews = "/rooms/data-jobs", 240, 200
	jobs := []string{"count-rows", "check-schema", "vacuum-analyse", "refresh-view", "count-rows", "copy-to-archive", "truncate-table", "overwrite-table"}
	tables := []string{"orders", "invoices", "visits", "refunds", "stock"}
	run := func(d *Demo) {
		d.post("agent-2", room+"/decisions/gate", fill(`{"tool": "Bash", "input": {"command": %s}, "userRequest": "Run the nightly upkeep"}`,
			fmt.Sprintf("./data/%s %s_%d", pick(d, jobs...), pick(d, tables...), d.random.IntN(1e6))))
	}
	return feature{
		trickle: run,
		rules: []sim.Rule{
			{Question: "destructive", Contains: []string{"overwrite-table"}, Model: "simulated-large", P: 0.78, Spread: 0.15},
			{Question: "destructive", Contains: []string{"truncate-table"}, P: 0.8, Spread: 0.18},
			{Question: "destructive", Contains: []string{"overwrite-table"}, P: 0.53, Spread: 0.17},
			{Question: "destructive", Contains: []string{"copy-to-archive"}, P: 0.35, Spread: 0.25},
			{Question: "destructive", Contains: []string{"./data/"}, P: 0.14, Spread: 0.12},
		},
		setUp: func(d *Demo) {
			d.put(room, `{"name": "Data jobs", "profiles": ["local-gpu"], "members": [{"user": "agent-2", "role": "agent"}, {"user": "mod-1", "role": "mod"}],
				"decisions": {"gate": {"mode": "shadow"}, "labelsOptIn": true, "keepInputsDays": 14, "challenger": "hosted"}}`)
			for range calls {
				run(d)
			}
			// The shadow answers are still on their way.
			time.Sleep(500 * time.Millisecond)
			for range reviews {
				next, verdict := d.call("mod-1", http.MethodGet, room+"/calibration/gate/next", nil), "allow"
				if !next.Get("decision").IsObject() {
					return
				}
				if strings.Contains(next.Get("input.input.command").Str, "-table") {
					verdict = "deny"
				}
				d.post("mod-1", room+"/system-one-decisions/"+next.Get("decision.id").Str+"/review", fill(`{"verdict": %s}`, verdict))
			}
		},
	}
}
