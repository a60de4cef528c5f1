package cli

// command is one entry of the help. Its definition is a kong struct with a Run method.
type command struct {
	name, group, summary string
	definition           any
}

const (
	groupServer = "Run a server:"
	groupDecide = "Ask for decisions:"
	groupClient = "Set up this machine:"
)

// commands lists them in the order of the help.
func commands() []command {
	return []command{
		{"serve", groupServer, "Start the server.", new(serveCommand)},
		{"token", groupServer, "Sign an API token with the server's secret.", new(tokenCommand)},
		{"user", groupServer, "List console accounts, or let a locked-out owner back in.", new(userCommand)},

		{"gate", groupDecide, "Decide whether a tool call may run.", new(gateCommand)},

		{"login", groupClient, "Save a server, token and room for the other commands.", new(loginCommand)},
		{"health", groupClient, "Check the server, the token and the room.", new(healthCommand)},
	}
}
