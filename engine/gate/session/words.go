package session

// Describe says what happened, for people.
func (e Event) Describe() string {
	switch e.Change {
	case BecameFlagged:
		return "Flagged by a result"
	case BecamePending:
		return "Read a result that no model checked"
	case Rechecked:
		return "A pending result was checked again"
	case Cleared:
		return "Cleared by " + e.By
	default:
		return "Read untrusted input: " + map[Source]string{
			GuestMessage: "a guest's message", WebhookMessage: "a webhook's message", ToolResult: "a tool's result",
		}[e.Source]
	}
}

// Standing names the most serious thing that holds of a session: flagged, pending, untrusted or clean.
func (s State) Standing() string {
	switch {
	case s.Flagged:
		return string(BecameFlagged)
	case s.Pending > 0:
		return string(BecamePending)
	case s.Untrusted:
		return string(BecameUntrusted)
	}
	return "clean"
}

// Consequence says what the standing means for the session's calls.
func (s State) Consequence() string {
	switch {
	case s.Flagged:
		return "It has met an injection or a canary. All but local reads need a person, and text carried over from that result is denied, until someone clears it."
	case s.Pending > 0:
		return "It has read results that no model checked. All but local reads need a person, until each is checked again or someone clears it."
	case s.Untrusted:
		return "It has read input from outside, and nothing was found in it. Even so, tool approval asks a person before a tool with an outside effect."
	}
	return "It has read nothing that holds its calls back."
}
