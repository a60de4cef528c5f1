package webhook

import "usher/engine/fault"

// WithoutCredentials validates a connection that comes from a file of settings. It NeedsURL until it is given one.
func WithoutCredentials(name, origin string, settings Settings) (Connection, error) {
	draft := Draft{Settings: settings, Credentials: Credentials{URL: origin, Secret: newSecret()}}
	origin, err := draft.normalise()
	if problem, ok := fault.As(err); ok && problem.Field == "url" {
		problem.Field = "origin"
	}
	return Connection{Name: name, Origin: origin, Settings: draft.Settings}, err
}
