// Package notice is how one replica learns what another has changed.
package notice

import "context"

// Everything is the ID of the notice that follows each connection to the database.
// Notices may have been lost before it, so all that is held in memory must be read again.
const Everything = ""

// Notice says that something under a topic has changed.
type Notice struct {
	ID string
	// Local is set if this replica made the change.
	Local bool
}

// Handler reacts to a notice. Handlers run one at a time, so they must be quick.
// After an error, every handler gets Everything again.
type Handler func(context.Context, Notice) error

// Source delivers notices.
type Source interface {
	Subscribe(topic string, handle Handler)
}
