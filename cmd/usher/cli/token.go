package cli

import (
	"errors"
	"fmt"
	"time"

	"usher/cmd/usher/server"
	"usher/engine/access"
	"usher/engine/room"
)

type tokenCommand struct {
	Sub   string        `help:"The user whom the token names." required:"" placeholder:"NAME"`
	Roles []string      `help:"Global roles: admin or owner. Without one, the user's memberships decide." placeholder:"ROLE"`
	Room  string        `help:"Narrow the token to this room." placeholder:"ID"`
	TTL   time.Duration `help:"How long it lasts, such as 30m or 720h." default:"1h"`
	server.Location
}

func (*tokenCommand) Help() string {
	return `Run it where the server's secret is: on its machine, or with USHER_JWT_SECRET set.
Such a token cannot be revoked. For an agent, prefer one from the room's Agents page, which can.

    export USHER_TOKEN=$(usher token --sub me --roles admin)`
}

func (t *tokenCommand) Run() error {
	if t.TTL <= 0 {
		return errors.New("--ttl must be longer than zero")
	}
	if t.Room != "" {
		if err := room.CheckID("--room", t.Room); err != nil {
			return err
		}
	}
	secret, err := t.Secret()
	if err != nil {
		return err
	}
	token, err := access.Sign(secret, access.Grant{Subject: t.Sub, Roles: t.Roles, Room: t.Room, Expires: time.Now().Add(t.TTL)})
	if err != nil {
		return err
	}
	for _, role := range t.Roles {
		if role != "admin" && role != "owner" {
			warn("the role %q grants nothing. Only admin and owner are global; a room's roles come from its members.", role)
		}
	}
	fmt.Println(token)
	return nil
}
