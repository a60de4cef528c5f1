package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"time"

	"golang.org/x/term"

	"usher/engine/client"
)

type loginCommand struct {
	URL   string `help:"The server." env:"USHER_URL" default:"http://127.0.0.1:8780"`
	Room  string `help:"The room. Default: the one that the token is narrowed to." env:"USHER_ROOM" placeholder:"ID"`
	Token string `help:"The token. Without this flag it is read from standard input, which keeps it out of the shell's history." env:"USHER_TOKEN" placeholder:"JWT"`
}

func (*loginCommand) Help() string {
	return `The login is checked against the server, then saved in ~/.config/usher/login.json for you alone.
Get a token from a room's Agents page, or on the server's machine:

    usher token --sub me --roles admin --ttl 720h | usher login --room ops`
}

func (l *loginCommand) Run(ctx context.Context) error {
	token, err := l.token()
	if err != nil {
		return err
	}
	server, err := client.New(client.Config{URL: l.URL, Token: token, Room: cmp.Or(l.Room, client.ReadClaims(token).Room)})
	if err != nil {
		return err
	}
	if _, err := checkAccess(ctx, server); err != nil {
		return fmt.Errorf("the login was not saved: %w", err)
	}
	path, err := client.LoginFile()
	if err != nil {
		return err
	}
	earlier, _ := client.Load(path) // One that cannot be read is no loss.
	if err := server.Config().Save(path); err != nil {
		return fmt.Errorf("save the login: %w", err)
	}
	if inherited := os.Getenv("USHER_TOKEN"); inherited != "" && inherited == l.Token {
		fmt.Println("The token is the one in USHER_TOKEN. To log in with another, unset that first.")
	} else if inherited != "" {
		fmt.Println("USHER_TOKEN holds another token, which commands use until you unset it.")
	}
	fmt.Printf("Logged in to %s as %s.\nSaved in %s.\n", server.Config().URL, describeLogin(server.Config()), path)
	if now := server.Config(); earlier.Token != "" && (earlier.URL != now.URL || earlier.Room != now.Room) {
		fmt.Printf("It replaces your login to %s as %s. Installed hooks keep their own.\n", earlier.URL, describeLogin(earlier))
	}
	return nil
}

func (l *loginCommand) token() (string, error) {
	if l.Token != "" {
		return l.Token, nil
	}
	if stdin := int(os.Stdin.Fd()); term.IsTerminal(stdin) {
		fmt.Fprint(os.Stderr, "Token: ")
		defer fmt.Fprintln(os.Stderr)
		typed, err := term.ReadPassword(stdin)
		return string(typed), err
	}
	lines := readLines(os.Stdin)
	for _, line := range lines.All() {
		return string(line), nil
	}
	return "", cmp.Or(lines.Err(), errors.New("no token: pass --token, or pipe one in"))
}

// checkAccess makes a call that every member of the room may make and that changes nothing. With no room, it checks the token alone.
func checkAccess(ctx context.Context, server *client.Client) (status client.RoomStatus, err error) {
	if server.Config().Room == "" {
		return status, server.Call(ctx, http.MethodGet, "/rooms", nil, nil)
	}
	return server.Status(ctx)
}

func describeLogin(config client.Config) string {
	claims := client.ReadClaims(config.Token)
	text := claims.Subject
	if config.Room != "" {
		text += " in room " + config.Room
	}
	if claims.ExpiresAt != nil {
		text += ", until " + claims.ExpiresAt.Format(time.DateOnly+" 15:04 MST")
	}
	return text
}
