package account_test

import (
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"usher/engine/access/account"
	"usher/engine/fault"
	"usher/store/storetest"
)

const password = "correct horse battery"

type fixture struct {
	*account.Service
	t     *testing.T
	url   string
	ahead time.Duration
	owner account.Account
}

func start(t *testing.T) *fixture {
	t.Parallel()
	f := &fixture{t: t, url: storetest.URL(t), owner: account.Account{Username: "owner-1", Role: account.Owner}}
	f.Service = account.New(storetest.OpenURL(t, f.url))
	f.Now = func() time.Time { return time.Now().Add(f.ahead) }
	return f
}

// withOwner also returns the owner's session.
func withOwner(t *testing.T) (*fixture, string) {
	f := start(t)
	return f, f.must(f.Redeem(t.Context(), f.token(f.SetupLink(t.Context())), "owner-1", password))
}

func (f *fixture) must(value string, err error) string {
	f.t.Helper()
	f.want(err, "")
	return value
}

func (f *fixture) token(path string, err error) string {
	f.t.Helper()
	return strings.TrimPrefix(f.must(path, err), account.LinkPath)
}

func (f *fixture) want(err error, want string) {
	f.t.Helper()
	if got := code(err); got != want {
		f.t.Fatalf("got %q (%v), want %q", got, err, want)
	}
}

func (f *fixture) signIn(username, password, from string) error {
	_, err := f.SignIn(f.t.Context(), account.Attempt{Username: username, Password: password, From: netip.MustParseAddr(from)})
	return err
}

func code(err error) string {
	if f, ok := fault.As(err); ok {
		return f.Code
	} else if err != nil {
		return err.Error()
	}
	return ""
}

func failure[T any](_ T, err error) error { return err }

// race runs n calls at once and counts those that end with the code.
func race(n int, want string, call func(i int) error) int {
	var count atomic.Int32
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() {
			if code(call(i)) == want {
				count.Add(1)
			}
		})
	}
	group.Wait()
	return int(count.Load())
}

func TestRacingSetupLinksMakeOneOwner(t *testing.T) {
	f, ctx := start(t), t.Context()
	links := []string{f.token(f.SetupLink(ctx)), f.token(f.SetupLink(ctx))}
	f.want(failure(f.Redeem(ctx, links[0], "owner-1", "short")), "invalid_field")
	won := race(6, "", func(i int) error { return failure(f.Redeem(ctx, links[i%2], fmt.Sprint("owner-", i), password)) })
	if accounts, _ := f.List(ctx); won != 1 || len(accounts) != 1 || accounts[0].Role != account.Owner {
		t.Fatalf("%d won, leaving %v", won, accounts)
	}
	f.want(failure(f.Link(ctx, links[1])), "link_spent")
	if path := f.must(f.SetupLink(ctx)); path != "" {
		t.Errorf("set-up is offered again at %s", path)
	}
}

func TestPasswordLinkWorksOnceAndEndsOldSessions(t *testing.T) {
	f, session := withOwner(t)
	ctx := t.Context()
	replaced := f.token(f.PasswordLink(ctx, account.Operator(), "owner-1"))
	link := f.token(f.PasswordLink(ctx, account.Operator(), "owner-1"))
	f.want(failure(f.Link(ctx, replaced)), "link_spent")
	if won := race(4, "", func(int) error { return failure(f.Redeem(ctx, link, "", "caf\u00e9 on the corner")) }); won != 1 {
		t.Fatalf("the link worked %d times", won)
	}
	f.want(failure(f.Authenticate(ctx, session)), "signed_out")
	f.want(f.signIn("owner-1", password, "192.0.2.1"), "wrong_password")
	f.want(f.signIn("owner-1", "cafe\u0301 on the corner", "192.0.2.1"), "")
}

func TestLinksAndSessionsExpire(t *testing.T) {
	f, session := withOwner(t)
	link := f.token(f.SignInLink(t.Context(), "owner-1"))
	f.ahead = account.LinkLifetime
	f.want(failure(f.Redeem(t.Context(), link, "", "")), "link_spent")
	f.want(failure(f.Authenticate(t.Context(), session)), "")
	f.ahead = account.SessionLifetime
	f.want(failure(f.Authenticate(t.Context(), session)), "signed_out")
}

func TestUnknownAndInvitedAccountsLookLikeAWrongPassword(t *testing.T) {
	f, _ := withOwner(t)
	f.want(f.Create(t.Context(), f.owner, "mod-1", account.User), "")
	for _, name := range []string{"mod-1", "nobody", "", "nul\x00", "\xff"} {
		f.want(f.signIn(name, "", "192.0.2.1"), "wrong_password")
	}
}

func TestParallelGuessesAreThrottledWithoutLockingOutOtherAddresses(t *testing.T) {
	f, _ := withOwner(t)
	checked := race(account.MaxPerName+5, "wrong_password", func(i int) error {
		return f.signIn("owner-1", "guess", fmt.Sprintf("2001:db8::%x", i+1))
	})
	if checked != account.MaxPerNameAndPlace {
		t.Fatalf("%d guesses were checked", checked)
	}
	f.want(f.signIn("owner-1", password, "2001:db8::1"), "too_many_attempts")
	f.want(f.signIn("owner-1", password, "192.0.2.1"), "")
	f.ahead = account.ThrottleWindow
	f.want(f.signIn("owner-1", password, "2001:db8::1"), "")
}

func TestGuessesFromManyAddressesAreThrottledButALinkStillWorks(t *testing.T) {
	f, _ := withOwner(t)
	for i := range account.MaxPerName {
		f.want(f.signIn("owner-1", "guess", fmt.Sprint("192.0.2.", i)), "wrong_password")
	}
	f.want(f.signIn("owner-1", password, "198.51.100.1"), "too_many_attempts")
	f.must(f.Redeem(t.Context(), f.token(f.SignInLink(t.Context(), "owner-1")), "", ""))
}

func TestRightPasswordsAreNeverThrottled(t *testing.T) {
	f, _ := withOwner(t)
	for range account.MaxPerNameAndPlace + 1 {
		f.want(f.signIn("owner-1", password, "192.0.2.1"), "")
	}
}

func TestChangingAPasswordNeedsTheOldOneAndSignsOutOtherBrowsers(t *testing.T) {
	f, old := withOwner(t)
	ctx := t.Context()
	f.want(failure(f.ChangePassword(ctx, account.Attempt{Username: "owner-1", Password: "guess"}, "another long one")), "invalid_field")
	current := f.must(f.ChangePassword(ctx, account.Attempt{Username: "owner-1", Password: password}, "another long one"))
	f.want(failure(f.Authenticate(ctx, old)), "signed_out")
	f.want(failure(f.Authenticate(ctx, current)), "")
	f.want(f.SignOut(ctx, current), "")
	f.want(failure(f.Authenticate(ctx, current)), "signed_out")
}

func TestAnAdminCannotBecomeOrTouchAnOwner(t *testing.T) {
	f, _ := withOwner(t)
	ctx, admin := t.Context(), account.Account{Username: "admin-1", Role: account.Admin}
	f.want(f.Create(ctx, f.owner, "admin-1", account.Admin), "")
	f.want(f.Create(ctx, admin, "mod-1", account.User), "")
	f.want(f.Create(ctx, admin, "mod-1", account.User), "invalid_field")
	f.want(f.Create(ctx, admin, "owner-2", account.Owner), "forbidden")
	f.want(f.SetRole(ctx, admin, "mod-1", account.Owner), "forbidden")
	f.want(f.SetRole(ctx, admin, "owner-1", account.User), "forbidden")
	f.want(f.Delete(ctx, admin, "owner-1"), "forbidden")
	f.want(f.Delete(ctx, admin, "admin-1"), "forbidden")
	f.want(failure(f.PasswordLink(ctx, admin, "owner-1")), "forbidden")

	kept := f.token(f.PasswordLink(ctx, admin, "mod-1"))
	f.want(f.SetRole(ctx, f.owner, "mod-1", account.Owner), "")
	f.want(failure(f.Redeem(ctx, kept, "", password)), "link_spent")
}

func TestTheLastOwnerStays(t *testing.T) {
	f, _ := withOwner(t)
	f.want(f.Create(t.Context(), f.owner, "owner-2", account.Owner), "")
	refused := race(2, "last_owner", func(i int) error { return f.Delete(t.Context(), account.Operator(), fmt.Sprint("owner-", i+1)) })
	if refused != 1 {
		t.Fatalf("%d deletions were refused", refused)
	}
}

func TestTheDatabaseHoldsNoPasswordOrToken(t *testing.T) {
	f, session := withOwner(t)
	link := f.token(f.SignInLink(t.Context(), "owner-1"))
	f.want(f.signIn(password, "typed into the wrong field", "192.0.2.1"), "wrong_password")
	var dump string
	err := storetest.Connect(t, f.url).QueryRowContext(t.Context(), `SELECT concat(
		(SELECT string_agg(a::text, '') FROM accounts a),
		(SELECT string_agg(encode(hash, 'escape'), '') FROM account_sessions),
		(SELECT string_agg(encode(hash, 'escape'), '') FROM account_links),
		(SELECT string_agg(encode(key, 'escape'), '') FROM password_attempts))`).Scan(&dump)
	f.want(err, "")
	for _, secret := range []string{password, session, link} {
		if strings.Contains(dump, secret) {
			t.Errorf("the database holds %q", secret)
		}
	}
}
