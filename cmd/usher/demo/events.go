package demo

import (
	"fmt"

	"usher/engine/kind"
	"usher/engine/rules"
	"usher/engine/sim"
)

// eventRules runs the starter rules on support tickets, a game's events and the gate's own denials.
func eventRules() feature {
	tickets := []string{
		"Checkout is down for all of our customers.", "The dashboard is down and shows error 502.",
		"We were charged twice on the March invoice.", "Can we move our invoice to yearly billing?",
		"How do I change my avatar?", "Is there a dark theme?",
	}
	return feature{
		rules: []sim.Rule{
			{Question: "topic", Contains: []string{"is down"}, Choice: "outage", P: 0.88, Spread: 0.08},
			{Question: "topic", Contains: []string{"invoice"}, Choice: "billing", P: 0.9, Spread: 0.06},
			{Question: "topic", Choice: "other", P: 0.8, Spread: 0.1},
			{Question: "urgency", Contains: []string{"is down"}, Choice: "2", P: 0.85, Spread: 0.08},
			{Question: "urgency", Choice: "0", P: 0.7, Spread: 0.1},
			{Question: "is_death", Contains: []string{"knocked_out"}, P: 0.84, Spread: 0.12},
		},
		setUp: func(d *Demo) {
			for _, starter := range rules.Starters() {
				d.put("/rooms/platform/rules/"+starter.Rule.Name, string(kind.Result(starter.Rule)))
			}
		},
		act: func(d *Demo) {
			switch {
			case d.chance(0.7):
			case d.chance(0.6):
				d.post("agent-1", "/rooms/platform/events",
					fill(`{"source": "helpdesk", "feature": "tickets", "event": "opened", "data": {"id": %s, "text": %s}}`, fmt.Sprint(4000+d.random.IntN(999)), pick(d, tickets...)))
			default:
				d.post("agent-1", "/rooms/platform/events",
					fill(`{"source": "arena", "feature": "player", "event": %s, "data": {"cause": %s}}`, pick(d, "knocked_out", "levelled_up"), pick(d, "fall", "trap", "duel", "lava")))
			}
		},
	}
}
