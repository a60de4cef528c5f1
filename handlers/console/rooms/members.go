package rooms

import (
	"fmt"
	"strconv"

	"github.com/labstack/echo/v4"

	"usher/engine/access"
	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/room/directory"
	"usher/handlers/console"
	view "usher/views/rooms"
	"usher/views/ui"
)

// MembersPage lists a room's members.
func (h Handler) MembersPage(c echo.Context) error {
	page := view.MembersPage{Heading: console.RoomHeading(c), Room: console.Of(c).Room}
	user := func(m room.Member) string { return m.User }
	page.Members, page.Paging = console.Search(c, page.Room.Members, user, user)
	return console.Render(c, "Members", view.Members(page))
}

// SetMember adds a member or changes their role.
func (h Handler) SetMember(c echo.Context) error {
	member := room.Member{User: console.Text(c, "user"), Role: room.Role(c.FormValue("role"))}
	return h.changeMembers(c, fmt.Sprintf("%s now has the %s role.", member.User, member.Role), func(s *room.Settings) error {
		s.SetMember(member)
		return member.Check()
	})
}

// RemoveMember takes a member out of the room.
func (h Handler) RemoveMember(c echo.Context) error {
	user := c.FormValue("user")
	return h.changeMembers(c, fmt.Sprintf("Removed %s.", user), func(s *room.Settings) error {
		if !s.RemoveMember(user) {
			return fault.NotFound("member", user)
		}
		return nil
	})
}

func (h Handler) changeMembers(c echo.Context, done string, edit directory.Edit) error {
	if err := h.edit(c, edit); err != nil {
		return console.Reject(c, err, h.MembersPage)
	}
	visit := console.Of(c)
	if !visit.Principal().Can(access.Configure, h.Engine.Directory.Room(visit.Room.ID)) {
		return console.Redirect(c, ui.Path("rooms"), done)
	}
	return console.Redirect(c, ui.Path("rooms", visit.Room.ID, "members"), done)
}

// AgentsPage lists a room's agent tokens.
func (h Handler) AgentsPage(c echo.Context) error { return h.agents(c, nil) }

func (h Handler) agents(c echo.Context, issued *directory.IssuedToken) (err error) {
	r := console.Of(c).Room
	page := view.AgentsPage{Heading: console.RoomHeading(c), Room: r, Tokens: h.Engine.Directory.AgentTokens(r.ID), Issued: issued, Origin: console.Origin(c)}
	if page.Panels, err = console.SlotsOf(c).Agents.Fill(c, r); err != nil {
		return err
	}
	return console.Render(c, "Agents", view.Agents(page))
}

// IssueToken makes an agent token and shows it, once.
func (h Handler) IssueToken(c echo.Context) error {
	visit := console.Of(c)
	days, err := strconv.Atoi(console.Text(c, "days"))
	if err != nil {
		return console.Reject(c, fault.Field("days", "Choose how long the token lasts."), h.AgentsPage)
	}
	issued, err := h.Engine.Directory.IssueAgentToken(c.Request().Context(), visit.Account.Username, visit.Room.ID, console.Text(c, "agent"), days)
	if err != nil {
		return console.Reject(c, err, h.AgentsPage)
	}
	return h.agents(c, &issued)
}

// RevokeToken ends an agent token at once.
func (h Handler) RevokeToken(c echo.Context) error {
	id := console.Of(c).Room.ID
	if err := h.Engine.Directory.RevokeAgentToken(c.Request().Context(), id, c.Param("token")); err != nil {
		return console.Reject(c, err, h.AgentsPage)
	}
	return console.Redirect(c, ui.Path("rooms", id, "agents"), "Token revoked.")
}
