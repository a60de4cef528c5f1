package console

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"usher/e2e/harness"
)

func TestTheConsoleIsUsableByKeyboardAndOnAPhone(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	members := make([]string, 60)
	for i := range members {
		members[i] = fmt.Sprintf(`{"user": "user-%02d", "role": "member"}`, i)
	}
	members[0] = `{"user": "../a b?c=<i>&` + strings.Repeat("長", 120) + `", "role": "mod"}`
	s.Admin().Put("/rooms/"+strings.Repeat("x", 128), `{"name": "`+strings.Repeat("Длинное", 28)+`", "members": [`+strings.Join(members, ",")+`]}`).OK()
	p := s.SetUpOwner(s.NewPage())
	press := func(keys ...string) {
		p.Must(p.WaitForLoadState())
		for _, key := range keys {
			p.Must(p.Keyboard().Press(key))
		}
	}

	press("?")
	p.See("Keyboard shortcuts", "Show this list")
	p.Audit("shortcuts")
	press("Escape", "g", "r")
	p.See("Your role")
	p.Audit("rooms-long-names")
	press("j", "Enter")
	p.Follow("Members")
	p.See("60 members")
	p.Audit("members-long-names")
	p.Follow("Next page")
	p.See("user-59")
	press("/", "j", "Backspace", "4", "2", "Enter")
	p.Must(p.WaitForURL(regexp.MustCompile(`\?q=42$`)))
	p.Must(p.Expect(p.Locator("tbody tr")).ToHaveCount(1))
	p.Must(p.Expect(p.Field("Search members")).ToBeFocused())

	p.Enter("Search members", "a b?")
	press("Enter")
	p.SeeNo("user-42")
	p.Must(p.Locator(`[commandfor="member-0-remove"][command="show-modal"]`).Click())
	p.Submit("Remove member")
	p.See("59 members")

	p.Must(p.SetViewportSize(390, 800))
	p.Must(p.Expect(p.Link("Connections")).ToBeHidden())
	p.Submit("Menu")
	p.Follow("Connections")
	p.See("No model is connected")
}
