package account

import (
	"context"
	"net/netip"
	"time"

	"usher/engine/fault"
)

// SessionLifetime is how long a sign-in lasts.
const SessionLifetime = 14 * 24 * time.Hour

// Attempt is a password offered for an account.
type Attempt struct {
	Username string
	Password string
	// From is the address of the connection itself, never one that a header claims.
	From netip.Addr
}

// SignIn returns the token of a new session.
func (s *Service) SignIn(ctx context.Context, attempt Attempt) (string, error) {
	a, err := s.verify(ctx, attempt, fault.New(fault.ClassUnauthenticated, "wrong_password", "The username or the password is wrong."))
	if err != nil {
		return "", err
	}
	return s.startSession(ctx, a)
}

// Authenticate returns the account that a session's token belongs to.
func (s *Service) Authenticate(ctx context.Context, token string) (Account, error) {
	a, err := s.store.SessionAccount(ctx, digest(token), s.Now())
	if missing(err) {
		return a, fault.New(fault.ClassUnauthenticated, "signed_out", "Sign in to go on.")
	}
	return a, err
}

// SignOut ends a session.
func (s *Service) SignOut(ctx context.Context, token string) error {
	return s.store.DeleteAccountSession(ctx, digest(token))
}

// ChangePassword ends all of the account's sessions and returns the token of a new one.
func (s *Service) ChangePassword(ctx context.Context, current Attempt, password string) (string, error) {
	a, err := s.verify(ctx, current, fault.Field("currentPassword", "This is not your current password."))
	if err != nil {
		return "", err
	}
	if a.PasswordHash, err = s.newHash(ctx, password, a.Username); err != nil {
		return "", err
	}
	return s.replacePassword(ctx, a)
}

func (s *Service) replacePassword(ctx context.Context, a Account) (string, error) {
	if err := s.store.SetAccountPassword(ctx, a.Username, a.PasswordHash); err != nil {
		return "", err
	}
	return s.startSession(ctx, a)
}

// verify answers wrong both for an unknown name and for a wrong password.
func (s *Service) verify(ctx context.Context, attempt Attempt, wrong error) (Account, error) {
	if err := s.throttle(ctx, attempt); err != nil {
		return Account{}, err
	}
	a, err := s.find(ctx, attempt.Username)
	if err != nil && !missing(err) {
		return Account{}, err
	}
	ok, err := s.matches(ctx, attempt.Password, a.PasswordHash)
	if err != nil {
		return Account{}, err
	}
	if !ok {
		return Account{}, wrong
	}
	return a, s.forgive(ctx, attempt)
}

func (s *Service) startSession(ctx context.Context, a Account) (string, error) {
	token, hash := newToken()
	if err := s.store.CreateAccountSession(ctx, hash, a, s.Now().Add(SessionLifetime)); err != nil {
		return "", err
	}
	return token, nil
}
