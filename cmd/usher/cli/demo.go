package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync"

	"usher/cmd/usher/demo"
	"usher/cmd/usher/server"
	"usher/engine/access/account"
)

type demoCommand struct {
	Addr      string `help:"The address to listen on." default:"127.0.0.1:8781"`
	PublicURL string `help:"Where you reach the demo, for its links. Default: the address." placeholder:"URL"`
}

func (*demoCommand) Help() string {
	return "Its model is simulated, and its data is deleted when it stops. It never touches your own server's data."
}

func (c *demoCommand) Run(ctx context.Context, version buildVersion) error {
	ctx, stop := context.WithCancel(untilInterrupted(ctx))
	defer stop()
	// These may belong to a real server.
	if err := errors.Join(os.Unsetenv("DATABASE_URL"), os.Unsetenv("USHER_JWT_SECRET")); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "usher-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	model, err := server.Listen("127.0.0.1:0")
	if err != nil {
		return err
	}
	model.Serve(demo.Outside())

	fmt.Println("Starting a throwaway server and filling it…")
	settings := server.Settings{Location: server.Location{DataDir: dir}, Addr: c.Addr, PublicURL: c.PublicURL, LogLevel: slog.LevelWarn, SessionCookie: "usher_demo_session"}
	running, err := server.Start(ctx, settings, string(version))
	if err != nil {
		return err
	}
	var traffic sync.WaitGroup
	defer traffic.Wait()
	filled, err := openDemo(ctx, running, settings.Location, model.URL)
	if err == nil {
		traffic.Go(filled.KeepBusy)
	} else {
		stop()
	}
	return errors.Join(err, running.RunUntil(ctx))
}

// openDemo fills the server and says how to get in.
func openDemo(ctx context.Context, running *server.Server, location server.Location, modelURL string) (*demo.Demo, error) {
	secret, err := location.Secret()
	if err != nil {
		return nil, err
	}
	if err := running.Accounts.Create(ctx, account.Operator(), demo.Owner, account.Owner); err != nil {
		return nil, err
	}
	password, err := setPassword(ctx, running.Accounts)
	if err != nil {
		return nil, err
	}
	filled, err := demo.Fill(ctx, running.App, running.URL, modelURL, secret)
	if err != nil {
		return nil, fmt.Errorf("fill the demo: %w", err)
	}
	link, err := running.Accounts.SignInLink(ctx, demo.Owner)
	if err != nil {
		return nil, err
	}
	token, err := filled.Token(demo.Agent)
	if err != nil {
		return nil, err
	}
	fmt.Printf(`The demo is running at %s with a simulated model. Ctrl-C stops it and deletes its data.

This link signs you in, once:

    %s

To sign in again, use the name %s and the password %s

Ask for a decision from another terminal:

    export USHER_URL=%s USHER_ROOM=%s USHER_TOKEN=%s
    %s gate --tool Bash --input '{"command": "git push --force"}'

`, running.URL, bold.on(running.PublicURL+link), demo.Owner, password, running.URL, demo.Room, token, server.Command())
	return filled, nil
}

// setPassword gives the demo's owner a random one.
func setPassword(ctx context.Context, accounts *account.Service) (string, error) {
	link, err := accounts.PasswordLink(ctx, account.Operator(), demo.Owner)
	if err != nil {
		return "", err
	}
	_, token, _ := strings.Cut(link, "token=")
	password := rand.Text()
	_, err = accounts.Redeem(ctx, token, demo.Owner, password)
	return password, err
}
