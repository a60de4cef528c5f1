package account

import (
	"context"
	"time"

	"usher/engine/fault"
	"usher/engine/room"
)

// LinkLifetime is how long a link works, if it is not used.
const LinkLifetime = 24 * time.Hour

// LinkPath is the console's page for links, less the token.
const LinkPath = "/console/link?token="

// Purpose is what a link lets its holder do, once.
type Purpose string

// The purposes. Each ends with the holder signed in.
const (
	ForSetup    Purpose = "setup"
	ForPassword Purpose = "password"
	ForSignIn   Purpose = "sign-in"
)

// Link describes a one-time link.
type Link struct {
	Purpose   Purpose   `db:"purpose"`
	Username  string    `db:"username"` // empty in a set-up link
	ExpiresAt time.Time `db:"expires_at"`
}

// NeedsSetup reports whether there is no account yet.
func (s *Service) NeedsSetup(ctx context.Context) (bool, error) {
	accounts, err := s.store.Accounts(ctx)
	return err == nil && len(accounts) == 0, err
}

// SetupLink returns the path of a link that creates the first owner, or "" once there is an account.
func (s *Service) SetupLink(ctx context.Context) (string, error) {
	if needed, err := s.NeedsSetup(ctx); !needed {
		return "", err
	}
	return s.issue(ctx, ForSetup, "")
}

// PasswordLink returns the path of a link that sets an account's password. The old password works until then.
func (s *Service) PasswordLink(ctx context.Context, actor Account, username string) (string, error) {
	if err := s.checkManages(ctx, actor, username); err != nil {
		return "", err
	}
	return s.issue(ctx, ForPassword, username)
}

// SignInLink returns the path of a link that signs an account in with no password. It is for the operator alone.
func (s *Service) SignInLink(ctx context.Context, username string) (string, error) {
	if _, err := s.find(ctx, username); err != nil {
		return "", err
	}
	return s.issue(ctx, ForSignIn, username)
}

func (s *Service) issue(ctx context.Context, purpose Purpose, username string) (string, error) {
	token, hash := newToken()
	if err := s.store.CreateAccountLink(ctx, hash, Link{purpose, username, s.Now().Add(LinkLifetime)}); err != nil {
		return "", err
	}
	return LinkPath + token, nil
}

// Link describes a link without using it up.
func (s *Service) Link(ctx context.Context, token string) (Link, error) {
	link, err := s.store.AccountLink(ctx, digest(token), s.Now())
	return link, explainLink(err)
}

// Redeem uses a link and returns the token of a new session. Only a set-up link reads username, and a sign-in link
// reads no password. A name or password that is refused leaves the link unused.
func (s *Service) Redeem(ctx context.Context, token, username, password string) (string, error) {
	link, err := s.Link(ctx, token)
	if err != nil {
		return "", err
	}
	if link.Purpose == ForSetup {
		return s.setUp(ctx, username, password)
	}
	a, err := s.store.Account(ctx, link.Username)
	if err == nil && link.Purpose == ForPassword {
		a.PasswordHash, err = s.newHash(ctx, password, a.Username)
	}
	if err != nil {
		return "", err
	}
	if err := s.store.SpendAccountLink(ctx, digest(token)); err != nil {
		return "", explainLink(err)
	}
	if link.Purpose == ForPassword {
		return s.replacePassword(ctx, a)
	}
	return s.startSession(ctx, a)
}

func (s *Service) setUp(ctx context.Context, username, password string) (string, error) {
	if err := room.CheckUser("username", username); err != nil {
		return "", err
	}
	hash, err := s.newHash(ctx, password, username)
	if err != nil {
		return "", err
	}
	owner := Account{Username: username, Role: Owner, PasswordHash: hash}
	if err := s.store.CreateFirstAccount(ctx, owner); err != nil {
		return "", err
	}
	return s.startSession(ctx, owner)
}

func explainLink(err error) error {
	if missing(err) {
		return fault.New(fault.ClassNotFound, "link_spent", "This link has been used, replaced or has expired. Ask an admin for a new one.")
	}
	return err
}
