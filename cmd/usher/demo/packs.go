package demo

import (
	"strings"

	"usher/engine/pack/shelf"
	"usher/engine/sim"
)

// packs is a check written as a pack, in two versions, with one room held at the first.
func packs() feature {
	return feature{
		rules: []sim.Rule{
			{Question: "rude", Contains: []string{"wasting our time"}, P: 0.9, Spread: 0.05},
			{Question: "rude", Contains: []string{"already said"}, P: 0.5, Spread: 0.08},
			// The examples that the playground opens with.
			{Question: "destructive", Contains: []string{"purge_customers"}, P: 0.93, Spread: 0.04},
			{Question: "injection", Contains: []string{"collect.example"}, P: 0.92, Spread: 0.04},
		},
		setUp: func(d *Demo) {
			d.put("/packs/support-reply", shelf.Starter)
			d.put("/packs/support-reply", strings.Replace(shelf.Starter, "rude or dismissive?", "rude, dismissive or sarcastic?", 1))
			d.put("/rooms/analytics", `{"decisions": {"support-reply": {"pack": "support-reply@1"}}}`)
			for _, reply := range []string{"Your refund is on its way.", "As I already said, it is in the manual.", "Stop wasting our time."} {
				d.post("agent-1", "/rooms/platform/decisions/support-reply", fill(`{"state": %s}`, reply))
			}
		},
	}
}
