package mcp

import (
	"context"
	"net/http"

	"usher/engine/client"
)

type health struct {
	Static bool   `json:"static"`
	URL    string `json:"url,omitzero"`
	Room   string `json:"room,omitzero"`
	*client.RoomStatus
}

func (c Config) healthTool() tool {
	return newTool("health", "Check Usher",
		"Report whether Usher can decide: its server, room, modes and model profiles. An error says what to mend.",
		func(ctx context.Context, _ struct{}) (health, error) {
			if c.Static {
				return health{Static: true}, nil
			}
			server, err := c.Connect(ctx)
			if err != nil {
				return health{}, err
			}
			status, err := server.Status(ctx)
			if err != nil {
				return health{}, err
			}
			return health{URL: server.Config().URL, Room: server.Config().Room, RoomStatus: &status}, server.Call(ctx, http.MethodGet, "/readyz", nil, nil)
		})
}
