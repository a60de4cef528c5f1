package cli

import "usher/engine/client"

// connection is embedded by the commands that call a server. The token has no flag: other users can read a command line.
type connection struct {
	URL  string `help:"The server. Default: USHER_URL, then the saved login." placeholder:"URL" group:"Connection:"`
	Room string `help:"The room. Default: USHER_ROOM, then the saved login." placeholder:"ID" group:"Connection:"`
}

func (c connection) connect() (*client.Client, error) {
	return client.Find(client.Config{URL: c.URL, Room: c.Room})
}
