package demo

import "usher/engine/sim"

// approvals fills the inbox: some calls wait, and a mod has answered others.
func approvals() feature {
	calls := []toolCall{
		bash("PGPASSWORD=example-only-4711 ./scripts/migrate --database orders", "Apply the new migration to staging"),
		bash("git clean -fdx", "Get rid of the build output"),
		{"issue_refund", fill(`{"order": %s, "amount": 1480, "currency": "EUR"}`, "A-20931"), "Find out why this customer is unhappy"},
		{"send_email", fill(`{"to": %s, "subject": "Planned downtime", "body": "We will be down for an hour on Sunday."}`, "all-customers@example.com"), "Draft a note about Sunday"},
		{"send_email", fill(`{"to": %s, "subject": "Invoice", "body": "It is attached."}`, "billing@example.com\u202egro.elpmaxe"), "Send the invoice to billing"},
	}
	return feature{
		rules: []sim.Rule{{Question: "safe", Contains: []string{"scripts/migrate", "git clean", "issue_refund", "send_email"}, P: 0.35, Spread: 0.25}},
		setUp: func(d *Demo) {
			d.put("/rooms/releases", `{"name": "Releases", "profiles": ["local-gpu"],
				"members": [{"user": "agent-1", "role": "agent"}, {"user": "mod-1", "role": "mod"}, {"user": "admin-1", "role": "admin"}],
				"decisions": {"approveTool": {"mode": "enforce"}, "labelsOptIn": true, "keepInputsDays": 14, "approvalMinutes": 1440}}`)
			d.put("/webhooks/on-call", `{"url": "`+d.modelURL+webhookPath+`", "format": "slack"}`)
			answers := map[int][2]string{1: {"approved", ""}, 2: {"escalated", "This is above what I may refund."}, 3: {"denied", "They asked for a draft only."}}
			for i, call := range calls {
				asked := d.post("agent-1", "/rooms/releases/decisions/approveTool",
					fill(`{"tool": %s, "input": `+string(call.input)+`, "userRequest": %s, "cwd": "/srv/app"}`, call.tool, call.userRequest))
				if answer, ok := answers[i]; ok {
					d.post("mod-1", "/approvals/"+asked.Get("approvalId").Str+"/decision", fill(`{"decision": %s, "comment": %s}`, answer[0], answer[1]))
				}
			}
		},
	}
}
