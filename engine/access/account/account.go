// Package account keeps the console's users: their passwords, sessions and one-time links.
package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"slices"
	"time"

	"usher/engine/access"
	"usher/engine/fault"
	"usher/engine/room"
)

// Role is an account's standing on the whole server.
type Role string

// An owner and an admin reach everything, but only an owner can make or change an owner.
// A user has the rights of their room memberships.
const (
	User  Role = "user"
	Admin Role = "admin"
	Owner Role = "owner"
)

// Account is a person who can sign in. Username is also their name as a room's member and a token's subject.
type Account struct {
	Username     string     `db:"username"`
	Role         Role       `db:"role"`
	PasswordHash string     `db:"password_hash"`
	SignedInAt   *time.Time `db:"signed_in_at"`
}

// Operator is whoever runs commands on the server's machine. They hold the database, so they act as an owner.
func Operator() Account { return Account{Role: Owner} }

// Principal is the account as the access rules see it.
func (a Account) Principal() access.Principal {
	return access.Principal{Subject: a.Username, Admin: a.Role == Owner || a.Role == Admin}
}

// Grantable lists the roles that the account may hand out, which are also those of the accounts it may change.
func (a Account) Grantable() []Role {
	switch a.Role {
	case Owner:
		return []Role{User, Admin, Owner}
	case Admin:
		return []Role{User, Admin}
	default:
		return nil
	}
}

// Manages reports whether the account may change, reset or remove another.
func (a Account) Manages(other Account) bool {
	return a.Username != other.Username && slices.Contains(a.Grantable(), other.Role)
}

// Store keeps accounts. What is missing, expired or spent is a fault of class NotFound.
type Store interface {
	Accounts(ctx context.Context) ([]Account, error)
	Account(ctx context.Context, username string) (Account, error)
	// CreateAccount refuses a name that is taken.
	CreateAccount(ctx context.Context, a Account) error
	// CreateFirstAccount ends every set-up link. It refuses if there is an account already.
	CreateFirstAccount(ctx context.Context, a Account) error
	// SetAccountRole ends the account's links. It and DeleteAccount refuse to leave no owner.
	SetAccountRole(ctx context.Context, username string, role Role) error
	DeleteAccount(ctx context.Context, username string) error
	// SetAccountPassword ends the account's sessions and links.
	SetAccountPassword(ctx context.Context, username, hash string) error

	// CreateAccountSession refuses if the password is no longer the one in a.
	CreateAccountSession(ctx context.Context, hash []byte, a Account, expires time.Time) error
	SessionAccount(ctx context.Context, hash []byte, now time.Time) (Account, error)
	DeleteAccountSession(ctx context.Context, hash []byte) error

	// CreateAccountLink ends the account's earlier links of the same purpose.
	CreateAccountLink(ctx context.Context, hash []byte, link Link) error
	AccountLink(ctx context.Context, hash []byte, now time.Time) (Link, error)
	// SpendAccountLink succeeds once for a link.
	SpendAccountLink(ctx context.Context, hash []byte) error

	// CountPasswordAttempt adds an attempt to a counter, which ends at expires if it is new.
	CountPasswordAttempt(ctx context.Context, key []byte, expires time.Time) (attempts int, ends time.Time, err error)
	// RefundPasswordAttempts takes up to n attempts off a counter.
	RefundPasswordAttempts(ctx context.Context, key []byte, n int) error
	// DeleteExpiredAccountData removes the sessions, links and counters that have ended.
	DeleteExpiredAccountData(ctx context.Context, now time.Time) error
}

// Service is safe for concurrent use, and holds no state that replicas would have to share.
type Service struct {
	store Store
	// Now is the clock that sessions, links and throttling go by.
	Now func() time.Time
	// hashing bounds the memory that password hashes take at once.
	hashing chan struct{}
}

// New returns a service over a store.
func New(store Store) *Service {
	return &Service{store: store, Now: time.Now, hashing: make(chan struct{}, 2)}
}

// List returns every account, by name.
func (s *Service) List(ctx context.Context) ([]Account, error) { return s.store.Accounts(ctx) }

// Create adds an account that has no password yet. PasswordLink lets its holder choose one.
func (s *Service) Create(ctx context.Context, actor Account, username string, role Role) error {
	if err := room.CheckUser("username", username); err != nil {
		return err
	}
	if err := checkGrant(actor, role); err != nil {
		return err
	}
	return s.store.CreateAccount(ctx, Account{Username: username, Role: role})
}

// SetRole takes effect at the account's next request.
func (s *Service) SetRole(ctx context.Context, actor Account, username string, role Role) error {
	if err := s.checkManages(ctx, actor, username); err != nil {
		return err
	}
	if err := checkGrant(actor, role); err != nil {
		return err
	}
	return s.store.SetAccountRole(ctx, username, role)
}

// Delete removes an account and signs it out. Room memberships stay, since tokens use them too.
func (s *Service) Delete(ctx context.Context, actor Account, username string) error {
	if err := s.checkManages(ctx, actor, username); err != nil {
		return err
	}
	return s.store.DeleteAccount(ctx, username)
}

func checkGrant(actor Account, role Role) error {
	switch {
	case !slices.Contains(Operator().Grantable(), role):
		return fault.Field("role", "%q is not a role. Use user, admin or owner.", role)
	case !slices.Contains(actor.Grantable(), role):
		return fault.New(fault.ClassForbidden, "forbidden", "Your account cannot give the %s role. Ask an owner.", role)
	}
	return nil
}

func (s *Service) checkManages(ctx context.Context, actor Account, username string) error {
	target, err := s.find(ctx, username)
	switch {
	case err != nil || actor.Manages(target):
		return err
	case actor.Username == username:
		return fault.New(fault.ClassForbidden, "forbidden", "You cannot do this to your own account. Ask another admin.")
	}
	return fault.New(fault.ClassForbidden, "forbidden", "Your account cannot change this %s. Ask an owner.", target.Role)
}

// find keeps names that no account can have away from the database, which refuses some of them.
func (s *Service) find(ctx context.Context, username string) (Account, error) {
	if room.CheckUser("username", username) != nil {
		return Account{}, fault.NotFound("account", username)
	}
	return s.store.Account(ctx, username)
}

func missing(err error) bool {
	f, ok := fault.As(err)
	return ok && f.Class == fault.ClassNotFound
}

// newToken makes a secret of 128 random bits, and the hash under which it is stored.
func newToken() (token string, hash []byte) {
	token = rand.Text()
	return token, digest(token)
}

func digest(text string) []byte {
	sum := sha256.Sum256([]byte(text))
	return sum[:]
}
