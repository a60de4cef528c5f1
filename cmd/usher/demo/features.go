package demo

import "usher/engine/sim"

// feature is one part of the demo. Each has a file of its own.
type feature struct {
	// rules script the model's answers. The first rule that fits a question wins.
	rules []sim.Rule
	// setUp runs once, before the sign-in link is printed.
	setUp func(*Demo)
	// act makes one thing happen, such as a tool call. It runs many times to fill the log, and then now and again.
	act func(*Demo)
	// trickle is like act, but only once the demo is open.
	trickle func(*Demo)
}

// features lists them in the order that they are set up.
func features() []feature {
	return []feature{
		rooms(),
		toolCalls(),
		sessions(),
		messages(),
		checks(),
		assessments(),
		packs(),
		eventRules(),
		ownQuestions(),
		approvals(),
		calibration(),
	}
}
