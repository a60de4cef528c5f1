package e2e

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/playwright-community/playwright-go"

	"usher/e2e/harness"
)

const consolePassword = "correct horse battery"

// setUpOwner follows the printed link and leaves the page signed in as owner-1.
func setUpOwner(s *harness.Server, p *harness.Page) *harness.Page {
	p.Visit(s.SetupLink())
	p.Enter("Username", "owner-1")
	p.Enter("Password", consolePassword)
	p.Submit("Create owner")
	p.Must(p.Link("Rooms").WaitFor())
	return p
}

// inviteUser adds an ordinary account through the owner's page, and returns a tab in which it is signed in.
func inviteUser(s *harness.Server, owner *harness.Page, username string) *harness.Page {
	owner.Visit("/console/settings/users")
	owner.Submit("Add user")
	owner.Enter("Username", username)
	owner.Submit("Create link")
	p := s.NewPage()
	p.Visit(textOf(owner, ".hero pre"))
	p.Enter("New password", consolePassword)
	p.Submit("Set password")
	p.Must(p.Link("Rooms").WaitFor())
	return p
}

func textOf(p *harness.Page, selector string) string {
	text, err := p.Locator(selector).TextContent()
	p.Must(err)
	return text
}

// pick checks the visible radio button whose label starts with this text.
func pick(p *harness.Page, label string) {
	p.Must(p.GetByRole(*playwright.AriaRoleRadio, playwright.PageGetByRoleOptions{Name: regexp.MustCompile("^" + label)}).Check())
}

func signIn(p *harness.Page, username, password string) {
	p.Enter("Username", username)
	p.Enter("Password", password)
	p.Submit("Sign in")
}

func TestAnOwnerSetsUpChangesTheirPasswordAndGetsBackIn(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	p := s.NewPage()
	p.Visit("/")
	p.See("Open the set-up link")
	p.Visit(s.SetupLink())
	p.Audit("set-up")
	setUpOwner(s, p)
	if status := s.NewPage().Visit(s.SetupLink()); status != http.StatusNotFound {
		t.Errorf("the set-up link answers %d after use", status)
	}

	p.Follow("Settings")
	p.Audit("account")
	pick(p, "Dark")
	p.Must(p.Expect(p.Locator("html")).ToHaveAttribute("data-theme", "dark"))
	pick(p, "System")
	p.Must(p.Expect(p.Locator("html[data-theme]")).ToHaveCount(0))
	p.Enter("Current password", consolePassword)
	p.Enter("New password", "another long password")
	p.Submit("Change password")
	p.See("Password changed")

	p.Submit("Sign out")
	p.See("You are signed out")
	p.Visit("/console/settings/users")
	signIn(p, "owner-1", consolePassword)
	p.See("The username or the password is wrong")
	p.Must(p.Expect(p.Field("Username")).ToHaveValue("owner-1"))
	p.Audit("sign-in")
	signIn(p, "owner-1", "another long password")
	p.See("People who sign in to this console")

	if seen := s.Dump() + s.Output(); strings.Contains(seen, consolePassword) || strings.Contains(seen, "another long password") {
		t.Error("a password is in the database or the log")
	}
}

func TestARoomsAdminSeesOnlyTheirRooms(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Admin().Put("/rooms/team", `{"name": "Platform team"}`).OK()
	s.Admin().Put("/rooms/finance", `{"name": "Finance"}`).OK()
	owner := setUpOwner(s, s.NewPage())
	p := inviteUser(s, owner, "lead-1")
	owner.Audit("users")
	p.See("You are not in any room")

	owner.Visit("/console/rooms/team/members")
	owner.Submit("Add member")
	owner.Enter("Username", "lead-1")
	pick(owner, "Admin")
	owner.Audit("add-member")
	owner.Submit("Add")
	owner.See("lead-1 now has the admin role")

	p.Follow("Rooms")
	p.See("Platform team")
	p.SeeNo("Finance")
	p.SeeNo("Connections")
	p.SeeNo("New room")
	if status := p.Visit("/console/rooms/finance"); status != http.StatusForbidden {
		t.Errorf("another room answers %d", status)
	}
	p.Audit("forbidden")

	p.Visit("/console/rooms/team/members")
	p.Submit("Change the role of lead-1")
	pick(p, "Member")
	p.Submit("Save role")
	p.Follow("Platform team")
	p.See("as soon as one of the room's agents asks")
	p.Must(p.Expect(p.Link("Members")).ToHaveCount(0))

	owner.Visit("/console/settings/users")
	owner.Submit("Remove lead-1")
	owner.Submit("Remove user")
	owner.See("Removed lead-1")
	p.Follow("Rooms")
	p.See("Forgot your password?")
}
