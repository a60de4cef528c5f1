package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"usher/cmd/usher/server"
	"usher/engine/access/account"
	"usher/engine/fault"
)

type userCommand struct {
	server.Location
	List  userListCommand  `cmd:"" help:"List the console's accounts."`
	Reset userResetCommand `cmd:"" help:"Print a link that sets an account's password."`
}

func (*userCommand) Help() string {
	return "Run it on the server's machine, with the server's --data-dir or DATABASE_URL. The server may be running or not."
}

func (u *userCommand) withAccounts(ctx context.Context, work func(*account.Service) error) error {
	db, err := u.OpenExisting(ctx)
	if err != nil {
		return err
	}
	return errors.Join(work(account.New(db.Store)), db.Close())
}

type userListCommand struct{}

func (*userListCommand) Run(ctx context.Context, user *userCommand) error {
	return user.withAccounts(ctx, func(accounts *account.Service) error {
		all, err := accounts.List(ctx)
		if err != nil {
			return err
		}
		if len(all) == 0 {
			warn("there is no account yet; `usher serve` prints a link that creates the first")
		}
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		for _, each := range all {
			fmt.Fprintf(table, "%s\t%s\n", each.Username, each.Role)
		}
		return table.Flush()
	})
}

type userResetCommand struct {
	Name      string `arg:"" help:"The account's name."`
	PublicURL string `help:"Where you reach the server." env:"USHER_PUBLIC_URL" default:"http://127.0.0.1:8780"`
}

func (r *userResetCommand) Run(ctx context.Context, user *userCommand) error {
	return user.withAccounts(ctx, func(accounts *account.Service) error {
		link, err := accounts.SetupLink(ctx)
		purpose := "There is no account yet. Create the owner's"
		if err == nil && link == "" {
			link, err = accounts.PasswordLink(ctx, account.Operator(), r.Name)
			purpose = "Set the password of " + r.Name
		}
		if refusal, ok := fault.As(err); ok && refusal.Class == fault.ClassNotFound {
			return fmt.Errorf("%w `usher user list` shows the names.", err)
		} else if err != nil {
			return err
		}
		fmt.Printf("%s at this link. It works once, within %.0f hours:\n\n    %s\n\n",
			purpose, account.LinkLifetime.Hours(), bold.on(strings.TrimRight(r.PublicURL, "/")+link))
		return nil
	})
}
