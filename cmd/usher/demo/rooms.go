package demo

// The room and agent that the demo suggests for trying the command line.
const (
	Room  = "platform"
	Agent = "agent-1"
)

// rooms sets up the models and the rooms of coding agents, which other features build on.
func rooms() feature {
	return feature{setUp: func(d *Demo) {
		for profile, model := range map[string]string{"local-gpu": "simulated-small", "hosted": "simulated-large"} {
			d.put("/profiles/"+profile, string(fill(`{"baseUrl": %s, "model": %s}`, d.modelURL, model)))
		}
		d.put("/rooms/platform", `{
			"name": "Platform",
			"profiles": ["local-gpu", "hosted"],
			"members": [
				{"user": "agent-1", "role": "agent"}, {"user": "agent-2", "role": "agent"},
				{"user": "admin-1", "role": "admin"}, {"user": "mod-1", "role": "mod"}, {"user": "member-1", "role": "member"}
			]
		}`)
		d.put("/rooms/analytics", `{
			"name": "Analytics",
			"profiles": ["hosted"],
			"members": [{"user": "agent-2", "role": "agent"}, {"user": "mod-1", "role": "mod"}],
			"decisions": {"gate": {"mode": "warn"}}
		}`)
		d.put("/rooms/website", `{
			"name": "Website",
			"members": [{"user": "agent-1", "role": "agent"}, {"user": "admin-1", "role": "admin"}],
			"decisions": {"gate": {"mode": "off"}}
		}`)
		d.post(Owner, "/rooms/platform/tokens", fill(`{"agent": %s}`, Agent))
	}}
}
