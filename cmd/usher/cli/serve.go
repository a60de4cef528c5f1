package cli

import (
	"context"
	"fmt"

	"usher/cmd/usher/server"
)

type serveCommand struct {
	server.Settings
}

func (*serveCommand) Help() string {
	return `With no settings it runs its own PostgreSQL and prints a link to create the first account.
These are read from the environment only:

    DATABASE_URL               Use this PostgreSQL, 15 or newer, instead of the built-in one.
    USHER_JWT_SECRET           Signs API tokens; 32 bytes or more. Default: generated in the data directory.
    USHER_JWT_PREVIOUS_SECRET  Still accepted while you rotate that secret.
    USHER_CHAT_JWT_SECRET      Also admit the tokens of a chat application.
    USHER_POSTGRES_DIR         The installation that the built-in database runs on. Default: found or downloaded.`
}

func (s *serveCommand) Run(ctx context.Context, version buildVersion) error {
	ctx = untilInterrupted(ctx)
	running, err := server.Start(ctx, s.Settings, string(version))
	if err != nil {
		return err
	}
	fmt.Printf("Usher %s is running at %s\n", version, bold.on(running.URL))
	if running.BuiltInDatabase() {
		fmt.Printf("Its data is in %s\n", running.DataDir)
	}
	if link, err := running.Accounts.SetupLink(ctx); err != nil {
		warn("no set-up link could be made: %v", err)
	} else if link != "" {
		fmt.Printf("\nCreate the owner's account at this link. It works once:\n\n    %s\n\n", bold.on(running.PublicURL+link))
	}
	return running.RunUntil(ctx)
}
