package cli

// command is one entry of the help. Its definition is a kong struct with a Run method.
type command struct {
	name, group, summary string
	definition           any
}

const (
	groupServer = "Run a server:"
	groupDecide = "Ask for decisions:"
	groupCheck  = "Check code, text and plans:"
	groupManage = "Manage packs, evidence and settings:"
	groupClient = "Set up this machine:"
)

// commands lists them in the order of the help.
func commands() []command {
	return []command{
		{"serve", groupServer, "Start the server.", new(serveCommand)},
		{"demo", groupServer, "Start a throwaway server with rooms and traffic to look at.", new(demoCommand)},
		{"sim", groupServer, "Start a scripted model endpoint for trials and tests.", new(simCommand)},
		{"token", groupServer, "Sign an API token with the server's secret.", new(tokenCommand)},
		{"user", groupServer, "List console accounts, or let a locked-out owner back in.", new(userCommand)},
		{"backup", groupServer, "Copy the built-in database and its secrets, while the server runs.", new(backupCommand)},
		{"audit", groupServer, "Check that the decision log has not been tampered with.", new(auditCommand)},

		{"login", groupClient, "Save a server, token and room for the other commands.", new(loginCommand)},
		{"hook", groupClient, "Install a coding agent's hooks, or answer one of their events.", new(hookCommand)},
		{"mcp", groupClient, "Offer the checks to an agent as MCP tools.", new(mcpCommand)},
		{"health", groupClient, "Check the server, the token, the room's models and the hooks.", new(healthCommand)},

		{"gate", groupDecide, "Decide whether a tool call may run.", new(gateCommand)},
		{"message", groupDecide, "Decide who answers a chat message, with which model, and who is told.", new(messageCommand)},
		{"event", groupDecide, "Send an event to the room's rules.", new(eventCommand)},
		{"approvals", groupDecide, "List, await and answer approvals.", new(approvalsCommand)},
		{"session", groupDecide, "List agent sessions, show one, or clear its taint.", new(sessionCommand)},

		{"classify", groupCheck, "Score code, a document, images or audio against a pack.", new(classifyCommand)},
		{"scan", groupCheck, "Classify a source tree or a git diff, for CI.", new(scanCommand)},
		{"route", groupCheck, "Choose where a request should go.", new(routeCommand)},
		{"verify", groupCheck, "Hold claims or an answer against sources.", new(verifyCommand)},
		{"compact", groupCheck, "Remove stale tool traffic from a transcript.", new(compactCommand)},
		{"check", groupCheck, "Run any other check by its pack's name.", new(checkCommand)},

		{"pack", groupManage, "List, download and save packs.", new(packCommand)},
		{"eval", groupManage, "Test models against a pack's cases.", new(evalCommand)},
		{"calibrate", groupManage, "Measure a model against labels, and certify a threshold.", new(calibrateCommand)},
		{"export", groupManage, "Export decisions, labels or all settings.", new(exportCommand)},
		{"import", groupManage, "Import settings from a file, after showing what would change.", new(importCommand)},
	}
}
