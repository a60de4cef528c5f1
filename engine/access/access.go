// Package access says who a caller is and what they may do.
package access

import (
	"slices"

	"usher/engine/fault"
	"usher/engine/room"
)

// Principal is an authenticated caller, from a token or a console session.
type Principal struct {
	Subject string
	// Admin reaches everything, unless Room narrows it.
	Admin bool
	// Room, if set, is the only room in reach, and shuts out every global route.
	Room string
	// AgentToken is the ID of a revocable agent token. Its bearer never has more than an agent's rights.
	AgentToken string
}

// Permission is a column of the access table.
type Permission string

// Administer is global. The others are held in a room.
const (
	Read       Permission = "read"
	Decide     Permission = "decide"
	Approve    Permission = "approve"
	Configure  Permission = "configure"
	Administer Permission = "administer"
)

// Grants reports whether a room role carries a permission.
func Grants(role room.Role, permission Permission) bool {
	switch permission {
	case Read:
		return slices.Contains(room.Roles(), role)
	case Decide:
		return role == room.RoleAgent || role == room.RoleAdmin
	case Approve:
		return role == room.RoleMod || role == room.RoleAdmin
	case Configure:
		return role == room.RoleAdmin
	default:
		return false
	}
}

// Can reports whether p holds a permission in r, which is nil for Administer and for a room that does not exist.
func (p Principal) Can(permission Permission, r *room.Room) bool {
	switch {
	case permission == Administer:
		return p.Admin && p.Room == ""
	case r == nil, p.Room != "" && p.Room != r.ID:
		return false
	case p.AgentToken != "" && !Grants(room.RoleAgent, permission):
		return false
	case p.Admin:
		return true
	}
	role, _ := r.RoleOf(p.Subject)
	return Grants(role, permission)
}

// Require is Can with an explanation. To an outsider, a room that exists and one that does not look the same.
func (p Principal) Require(permission Permission, r *room.Room) error {
	switch {
	case p.Can(permission, r):
		return nil
	case permission == Administer:
		return forbidden("Only a global admin may do this, with a token that is not tied to one room. On the server's machine, `usher token --sub me --roles admin` makes one.")
	case r == nil && p.Can(Administer, nil):
		return forbidden("This room does not exist. Create it in the console, or with PUT /rooms/:id.")
	case p.Room != "" && !p.Can(Read, r):
		return forbidden("This token is for the room " + p.Room + " alone, and works only while that room exists and has its holder as a member.")
	case !p.Can(Read, r):
		return forbidden("This room does not exist, or you are not a member of it. Ask one of its admins to add you.")
	case permission == Decide:
		return forbidden("Only the room's agents and admins may ask for decisions or send events.")
	case permission == Approve:
		return forbidden("Only the room's mods and admins may approve, label or clear a taint.")
	}
	return forbidden("Only the room's admins may see or change its settings.")
}

func forbidden(message string) error {
	return fault.New(fault.ClassForbidden, "forbidden", "%s", message)
}
