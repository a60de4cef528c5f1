package room

// Tools is what a room says about its agents' tools.
type Tools struct{}

// ToolOptions are the options of the kinds that decide about tool calls and results.
type ToolOptions struct{}

func (t *Tools) normaliseTools() error { return nil }

// CheckToolOptions validates the options that are set.
func (o ToolOptions) CheckToolOptions() error { return nil }
