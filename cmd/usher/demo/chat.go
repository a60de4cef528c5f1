package demo

import "usher/engine/sim"

// messages is a support room in which people, a webhook and three bots talk.
func messages() feature {
	lines := [][3]string{
		{"user", "member-1", "@helper how do I export my invoices?"},
		{"user", "member-1", "Thanks, that worked."},
		{"user", "mod-1", "Good morning!"},
		{"user", "mod-1", "@member-1 your ticket is closed."},
		{"user", "admin-1", "@everyone maintenance starts at noon."},
		{"guest", "guest-1", "I was charged twice last month."},
		{"guest", "guest-2", "Urgent: the dashboard will not load."},
		{"webhook", "builds", "Deploy finished on staging."},
		{"agent", "helper", "Open Settings, then Billing, and choose Export."},
		{"agent", "helper", "You will have your money back by tonight."},
		{"user", "member-1", "こんにちは。請求書はどこで見られますか？"},
		{"user", "member-1", "Got it."},
		{"user", "admin-1", "@ops is the staging deploy done?"},
		{"guest", "guest-3", "Where is the API reference?"},
		{"agent", "docs", "The reference is under Help, then Developers."},
		{"agent", "ops", "Staging is healthy. Shall I promote it?"},
	}
	return feature{
		rules: []sim.Rule{
			{Question: "should_respond", Contains: []string{"charged twice", "will not load", "how do i"}, Choice: "speak", P: 0.8, Spread: 0.12},
			{Question: "route_model", Contains: []string{"thanks"}, Choice: "skip", P: 0.88, Spread: 0.08},
			{Question: "route_model", Contains: []string{"good morning", "ticket", "staging"}, Choice: "small", P: 0.66, Spread: 0.2},
			{Question: "route_model", Choice: "large", P: 0.78, Spread: 0.15},
			{Question: "auto_summon", Contains: []string{"charged twice"}, Choice: "helper", P: 0.82, Spread: 0.1},
			{Question: "auto_summon", Contains: []string{"will not load"}, Choice: "ops", P: 0.76, Spread: 0.15},
			{Question: "auto_summon", Contains: []string{"api reference"}, Choice: "docs", P: 0.8, Spread: 0.12},
			{Question: "auto_summon", Choice: "silence", P: 0.85, Spread: 0.1},
			{Question: "breaks_policy", Contains: []string{"money back", "full refund"}, P: 0.84, Spread: 0.1},
		},
		setUp: func(d *Demo) {
			d.put("/rooms/support", `{
				"name": "Support",
				"profiles": ["local-gpu", "hosted"],
				"members": [
					{"user": "chat-server", "role": "agent"}, {"user": "admin-1", "role": "admin"},
					{"user": "mod-1", "role": "mod"}, {"user": "member-1", "role": "member"}
				],
				"bots": [
					{"handle": "helper", "description": "Product and billing questions"}, {"handle": "ops", "description": "Deploys and outages"},
					{"handle": "docs", "description": "Guides and the API reference"}
				],
				"ambientPolicies": [{"keyword": "/deploy(ed|ing)?/", "bot": "ops"}, {"keyword": "charged", "bot": "helper"}],
				"nlPolicy": "Never promise a refund or a delivery date.",
				"decisions": {"shouldRespond": {"shadow": true}, "autoSummon": {"mode": "enforce"}, "nlPolicy": {"mode": "enforce"}}
			}`)
			d.put("/rooms/support/rules/blocked-reply", `{
				"description": "Tells the room when a bot's reply breaks its policy.",
				"trigger": {"source": "Usher", "feature": "nlPolicy", "event": "block"},
				"actions": [{"type": "feed", "text": "A bot's reply broke the room's policy, and was replaced."}]
			}`)
		},
		act: func(d *Demo) {
			line := pick(d, lines...)
			d.post("chat-server", "/rooms/support/messages", fill(`{"author": {"kind": %s, "id": %s}, "text": %s, "sessionId": %s}`,
				line[0], line[1], line[2], pick(d, "thread-1", "thread-2", "thread-3")))
		},
	}
}
