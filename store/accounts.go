package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jmoiron/sqlx"

	"usher/engine/access/account"
	"usher/engine/fault"
)

const accountColumns = `username, role, password_hash, signed_in_at`

// Accounts returns every account, by name.
func (s *Store) Accounts(ctx context.Context) ([]account.Account, error) {
	var accounts []account.Account
	err := s.db.SelectContext(ctx, &accounts, `SELECT `+accountColumns+` FROM accounts ORDER BY username`)
	return accounts, failed("list accounts", err)
}

// Account returns the account with this name.
func (s *Store) Account(ctx context.Context, username string) (account.Account, error) {
	var a account.Account
	err := s.db.GetContext(ctx, &a, `SELECT `+accountColumns+` FROM accounts WHERE username = $1`, username)
	return a, failedOr("read account", err, fault.NotFound("account", username))
}

// CreateAccount refuses a name that is taken.
func (s *Store) CreateAccount(ctx context.Context, a account.Account) error {
	return s.inTx(ctx, func(tx *sqlx.Tx) error { return insertAccount(ctx, tx, a) })
}

// CreateFirstAccount refuses if there is an account already.
func (s *Store) CreateFirstAccount(ctx context.Context, a account.Account) error {
	return s.changeOwners(ctx, func(tx *sqlx.Tx) error {
		var taken bool
		if err := tx.GetContext(ctx, &taken, `SELECT EXISTS (SELECT FROM accounts)`); err != nil {
			return fmt.Errorf("look for accounts: %w", err)
		}
		if taken {
			return fault.New(fault.ClassConflict, "already_set_up", "Usher has an owner already. Sign in instead.")
		}
		return insertAccount(ctx, tx, a)
	})
}

func insertAccount(ctx context.Context, tx *sqlx.Tx, a account.Account) error {
	err := tx.GetContext(ctx, new(bool), `
		WITH ended AS (DELETE FROM account_links WHERE purpose = 'setup')
		INSERT INTO accounts (username, role, password_hash) VALUES ($1, $2, $3)
		ON CONFLICT DO NOTHING RETURNING true`, a.Username, a.Role, a.PasswordHash)
	return failedOr("create account", err, fault.Field("username", "There is already an account named %q.", a.Username))
}

// SetAccountRole ends the account's links, which were issued for the role it had.
func (s *Store) SetAccountRole(ctx context.Context, username string, role account.Role) error {
	return s.changeOwners(ctx, func(tx *sqlx.Tx) error {
		err := tx.GetContext(ctx, new(bool), `
			WITH ended AS (DELETE FROM account_links WHERE username = $1)
			UPDATE accounts SET role = $2 WHERE username = $1 RETURNING true`, username, role)
		return failedOr("set role", err, fault.NotFound("account", username))
	})
}

// DeleteAccount removes an account with its sessions and links.
func (s *Store) DeleteAccount(ctx context.Context, username string) error {
	return s.changeOwners(ctx, func(tx *sqlx.Tx) error {
		err := tx.GetContext(ctx, new(bool), `DELETE FROM accounts WHERE username = $1 RETURNING true`, username)
		return failedOr("delete account", err, fault.NotFound("account", username))
	})
}

// changeOwners runs one such change at a time and undoes it if it leaves no owner,
// so two owners cannot remove each other.
func (s *Store) changeOwners(ctx context.Context, change func(*sqlx.Tx) error) error {
	return s.inTx(ctx, func(tx *sqlx.Tx) error {
		if _, err := tx.ExecContext(ctx, `LOCK accounts IN SHARE ROW EXCLUSIVE MODE`); err != nil {
			return fmt.Errorf("lock accounts: %w", err)
		}
		if err := change(tx); err != nil {
			return err
		}
		err := tx.GetContext(ctx, new(bool), `SELECT true FROM accounts WHERE role = 'owner' LIMIT 1`)
		return failedOr("look for an owner", err,
			fault.New(fault.ClassConflict, "last_owner", "This would leave no owner. Make someone else an owner first."))
	})
}

// SetAccountPassword ends the account's sessions and links.
func (s *Store) SetAccountPassword(ctx context.Context, username, hash string) error {
	return s.inTx(ctx, func(tx *sqlx.Tx) error {
		// Updating first waits for a sign-in under way, whose session the next statement then sees.
		err := tx.GetContext(ctx, new(bool), `UPDATE accounts SET password_hash = $2 WHERE username = $1 RETURNING true`, username, hash)
		if err == nil {
			_, err = tx.ExecContext(ctx, `
				WITH ended AS (DELETE FROM account_links WHERE username = $1)
				DELETE FROM account_sessions WHERE username = $1`, username)
		}
		return failedOr("set password", err, fault.NotFound("account", username))
	})
}

// CreateAccountSession refuses if the password has changed since a was read.
func (s *Store) CreateAccountSession(ctx context.Context, hash []byte, a account.Account, expires time.Time) error {
	err := s.db.GetContext(ctx, new(bool), `
		WITH signed_in AS (
			UPDATE accounts SET signed_in_at = now() WHERE username = $2 AND password_hash = $3 RETURNING username)
		INSERT INTO account_sessions (hash, username, expires_at) SELECT $1, username, $4 FROM signed_in RETURNING true`,
		hash, a.Username, a.PasswordHash, expires)
	return failedOr("start session", err, fault.New(fault.ClassConflict, "account_changed", "The account has just changed. Sign in again."))
}

// SessionAccount returns the account of a session that has not ended.
func (s *Store) SessionAccount(ctx context.Context, hash []byte, now time.Time) (account.Account, error) {
	var a account.Account
	err := s.db.GetContext(ctx, &a, `
		SELECT `+accountColumns+` FROM account_sessions JOIN accounts USING (username)
		WHERE hash = $1 AND expires_at > $2`, hash, now)
	return a, failedOr("read session", err, errEnded())
}

// DeleteAccountSession ends a session, if it exists.
func (s *Store) DeleteAccountSession(ctx context.Context, hash []byte) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM account_sessions WHERE hash = $1`, hash)
	return failed("end session", err)
}

// CreateAccountLink ends the account's earlier links of the same purpose. Set-up links stand
// side by side, since each replica prints its own.
func (s *Store) CreateAccountLink(ctx context.Context, hash []byte, link account.Link) error {
	_, err := s.db.ExecContext(ctx, `
		WITH ended AS (DELETE FROM account_links WHERE purpose = $2 AND username = $3)
		INSERT INTO account_links (hash, purpose, username, expires_at) VALUES ($1, $2, nullif($3, ''), $4)`,
		hash, link.Purpose, link.Username, link.ExpiresAt)
	return failed("create link", err)
}

// AccountLink returns a link that has not ended.
func (s *Store) AccountLink(ctx context.Context, hash []byte, now time.Time) (account.Link, error) {
	var link account.Link
	err := s.db.GetContext(ctx, &link, `
		SELECT purpose, coalesce(username, '') AS username, expires_at FROM account_links
		WHERE hash = $1 AND expires_at > $2`, hash, now)
	return link, failedOr("read link", err, errEnded())
}

// SpendAccountLink succeeds once for a link.
func (s *Store) SpendAccountLink(ctx context.Context, hash []byte) error {
	err := s.db.GetContext(ctx, new(bool), `DELETE FROM account_links WHERE hash = $1 RETURNING true`, hash)
	return failedOr("spend link", err, errEnded())
}

// CountPasswordAttempt adds an attempt to a counter, which ends at expires if it is new.
func (s *Store) CountPasswordAttempt(ctx context.Context, key []byte, expires time.Time) (attempts int, ends time.Time, err error) {
	err = s.db.QueryRowContext(ctx, `
		INSERT INTO password_attempts AS p (key, attempts, expires_at) VALUES ($1, 1, $2)
		ON CONFLICT (key) DO UPDATE SET attempts = p.attempts + 1
		RETURNING attempts, expires_at`, key, expires).Scan(&attempts, &ends)
	return attempts, ends, failed("count attempt", err)
}

// RefundPasswordAttempts takes up to n attempts off a counter.
func (s *Store) RefundPasswordAttempts(ctx context.Context, key []byte, n int) error {
	_, err := s.db.ExecContext(ctx, `UPDATE password_attempts SET attempts = greatest(attempts - $2, 0) WHERE key = $1`, key, n)
	return failed("refund attempts", err)
}

// DeleteExpiredAccountData removes the sessions, links and counters that have ended.
func (s *Store) DeleteExpiredAccountData(ctx context.Context, now time.Time) error {
	_, err := s.db.ExecContext(ctx, `
		WITH sessions AS (DELETE FROM account_sessions WHERE expires_at <= $1),
		     links AS (DELETE FROM account_links WHERE expires_at <= $1)
		DELETE FROM password_attempts WHERE expires_at <= $1`, now)
	return failed("delete expired sessions", err)
}

func errEnded() error {
	return fault.New(fault.ClassNotFound, "not_found", "It has ended, or never existed.")
}

// HasAdminAccountBesides reports whether a global admin other than username can sign in to the console.
func (s *Store) HasAdminAccountBesides(ctx context.Context, username string) (exists bool, err error) {
	err = s.db.GetContext(ctx, &exists, `SELECT EXISTS (SELECT FROM accounts WHERE role IN ('owner', 'admin') AND username <> $1)`, username)
	return exists, failed("look for an admin", err)
}
