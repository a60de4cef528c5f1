package rooms

import (
	"fmt"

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
	if err := console.EditRoom(c, edit); err != nil {
		return console.Reject(c, err, h.MembersPage)
	}
	visit := console.Of(c)
	if !visit.Principal().Can(access.Configure, h.Engine.Directory.Room(visit.Room.ID)) {
		return console.Redirect(c, ui.Path("rooms"), done)
	}
	return console.Redirect(c, ui.Path("rooms", visit.Room.ID, "members"), done)
}
