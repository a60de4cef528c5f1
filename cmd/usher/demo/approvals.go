package demo

import (
	"fmt"
	"net/http"

	"usher/engine/sim"
)

// approvals fills the inbox: a mod has answered some calls, and new ones come as the visitor answers the rest.
func approvals() feature {
	const waiting = 3
	calls := []toolCall{
		bash("PGPASSWORD=example-only-4711 ./scripts/migrate --database orders", "Apply the new migration to staging"),
		bash("git clean -fdx", "Get rid of the build output"),
		{"issue_refund", fill(`{"order": %s, "amount": 1480, "currency": "EUR"}`, "A-20931"), "Find out why this customer is unhappy"},
		{"send_email", fill(`{"to": %s, "subject": "Planned downtime", "body": "We will be down for an hour on Sunday."}`, "all-customers@example.com"), "Draft a note about Sunday"},
		{"send_email", fill(`{"to": %s, "subject": "Invoice", "body": "It is attached."}`, "billing@example.com\u202egro.elpmaxe"), "Send the invoice to billing"},
	}
	ask := func(d *Demo, call toolCall, session string) string {
		return d.post("agent-1", "/rooms/releases/decisions/approveTool", fill(`{"tool": %s, "input": `+string(call.input)+`, "userRequest": %s, "cwd": "/srv/app", "sessionId": %s}`,
			call.tool, call.userRequest, session)).Get("approvalId").Str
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
				id := ask(d, call, "release-1")
				if answer, ok := answers[i]; ok {
					d.post("mod-1", "/approvals/"+id+"/decision", fill(`{"decision": %s, "comment": %s}`, answer[0], answer[1]))
				}
			}
		},
		trickle: func(d *Demo) {
			ask(d, bash("./scripts/release-notes --draft", "Draft the release notes"), "release-1")
			if d.call(Owner, http.MethodGet, "/approvals", nil).Get("approvals.#").Int() < waiting {
				ask(d, pick(d, calls...), fmt.Sprint("release-", 2+d.random.IntN(90)))
			}
		},
	}
}
