package console

import (
	"net/http"
	"strings"
	"testing"

	"usher/e2e/harness"
)

func TestAnOwnerSetsUpChangesTheirPasswordAndGetsBackIn(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	p := s.NewPage()
	p.Visit("/")
	p.See("Open the set-up link")
	p.Visit(s.SetupLink())
	p.Audit("set-up")
	s.SetUpOwner(p)
	if status := s.NewPage().Visit(s.SetupLink()); status != http.StatusNotFound {
		t.Errorf("the set-up link answers %d after use", status)
	}

	p.Follow("Settings")
	p.Audit("account")
	p.Pick("Dark")
	p.Must(p.Expect(p.Locator("html")).ToHaveAttribute("data-theme", "dark"))
	p.Pick("System")
	p.Must(p.Expect(p.Locator("html[data-theme]")).ToHaveCount(0))
	p.Enter("Current password", harness.Password)
	p.Enter("New password", "another long password")
	p.Submit("Change password")
	p.See("Password changed")

	p.Submit("Sign out")
	p.See("You are signed out")
	p.Visit("/console/settings/users")
	p.SignIn("owner-1", harness.Password)
	p.See("The username or the password is wrong")
	p.Must(p.Expect(p.Field("Username")).ToHaveValue("owner-1"))
	p.Audit("sign-in")
	p.SignIn("owner-1", "another long password")
	p.See("People who sign in to this console")

	if seen := s.Dump() + s.Output(); strings.Contains(seen, harness.Password) || strings.Contains(seen, "another long password") {
		t.Error("a password is in the database or the log")
	}
}

func TestARoomsAdminSeesOnlyTheirRooms(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Admin().Put("/rooms/team", `{"name": "Platform team"}`).OK()
	s.Admin().Put("/rooms/finance", `{"name": "Finance"}`).OK()
	owner := s.SetUpOwner(s.NewPage())
	p := s.Invite(owner, "lead-1")
	owner.Audit("users")
	p.See("You are not in any room")

	owner.Visit("/console/rooms/team/members")
	owner.Submit("Add member")
	owner.Enter("Username", "lead-1")
	owner.Pick("Admin")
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
	p.Pick("Member")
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
