package api

import (
	"usher/engine/access"
	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/room/directory"
	"usher/engine/text/decode"
)

// Rooms reads and changes rooms and their members.
type Rooms struct{ Directory *directory.Directory }

// roomDocument is a room as GET gives it. PUT takes the same back, and ignores the version.
type roomDocument struct {
	ID      string `json:"id"`
	Version int64  `json:"version"`
	*room.Settings
}

type roomSummary struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

type roomList struct {
	Rooms []roomSummary `json:"rooms"`
}

// List returns the rooms that the caller may read.
func (h Rooms) List(c Call) error {
	var list roomList
	for _, r := range h.Directory.Rooms(c.Caller, access.Read) {
		list.Rooms = append(list.Rooms, roomSummary{r.ID, r.Name})
	}
	return c.OK(list, nil)
}

// Get returns a room's settings.
func (h Rooms) Get(c Call) error {
	return c.OK(roomDocument{c.Room.ID, c.Room.Version, &c.Room.Settings}, nil)
}

// Put creates a room, or changes the fields that the body names.
func (h Rooms) Put(c Call) (err error) {
	doc, err := c.Document()
	if err != nil {
		return err
	}
	id, change := c.pathText("id"), h.Directory.EditRoom
	if c.Room == nil {
		change = h.Directory.PutRoom
	}
	c.Room, err = change(c.Request().Context(), c.Caller.Subject, id, func(s *room.Settings) error {
		patch := roomDocument{Settings: s}
		if err := decode.Settings(doc, &patch); err != nil {
			return err
		}
		if patch.ID != "" && patch.ID != id {
			return fault.Field("id", "A room's ID is the one in its path and cannot change. Leave this field out.")
		}
		return nil
	})
	if err != nil {
		return err
	}
	return h.Get(c)
}

// Delete removes a room.
func (h Rooms) Delete(c Call) error {
	return c.Done(h.Directory.DeleteRoom(c.Request().Context(), c.Room.ID))
}

// GetMember returns one member.
func (h Rooms) GetMember(c Call) error {
	user := c.pathText("user")
	role, ok := c.Room.RoleOf(user)
	if !ok {
		return fault.NotFound("member", user)
	}
	return c.OK(room.Member{User: user, Role: role}, nil)
}

// PutMember adds a member or changes their role.
func (h Rooms) PutMember(c Call) error {
	var member room.Member
	if err := c.Read(&member); err != nil {
		return err
	}
	if member.User != "" && member.User != c.pathText("user") {
		return fault.Field("user", "The member is the one in the path. Leave this field out.")
	}
	member.User = c.pathText("user")
	return c.OK(member, h.edit(c, func(s *room.Settings) error {
		s.SetMember(member)
		return member.Check()
	}))
}

// DeleteMember takes a user out of a room.
func (h Rooms) DeleteMember(c Call) error {
	return c.Done(h.edit(c, func(s *room.Settings) error {
		if !s.RemoveMember(c.pathText("user")) {
			return fault.NotFound("member", c.pathText("user"))
		}
		return nil
	}))
}

func (h Rooms) edit(c Call, edit directory.Edit) error {
	_, err := h.Directory.EditRoom(c.Request().Context(), c.Caller.Subject, c.Room.ID, edit)
	return err
}
