// Package room holds a room's settings, their validation, and the layers of defaults beneath them.
package room

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
)

// Room is one version of a room. Rooms are shared between requests and never change:
// a new version is made from an edited copy of the Settings.
type Room struct {
	ID string
	// Key names the room in the log. Unlike the ID, it is never reused.
	Key     int64
	Version int64
	Settings
}

// Settings is what a room's admins can change. Its JSON form is the API's and the stored one.
type Settings struct {
	Name string `json:"name"`
	// Profiles are asked in this order. With none, the server's default cascade applies.
	Profiles []string `json:"profiles"`
	// Members are kept sorted by user.
	Members   []Member  `json:"members"`
	Decisions Decisions `json:"decisions"`
	Chat
	Tools
	Events Events `json:"events"`
}

// Role is what a member may do in a room.
type Role string

// The roles, from the least to the most trusted.
const (
	RoleMember Role = "member"
	RoleAgent  Role = "agent"
	RoleMod    Role = "mod"
	RoleAdmin  Role = "admin"
)

// Roles lists every role.
func Roles() []Role { return []Role{RoleMember, RoleAgent, RoleMod, RoleAdmin} }

// Member is a user's place in a room. User is a token's subject or an account's name.
type Member struct {
	User string `json:"user" db:"username"`
	Role Role   `json:"role" db:"role"`
}

// RoleOf returns a user's role, or false if they are no member.
func (s *Settings) RoleOf(user string) (Role, bool) {
	i, ok := s.find(user)
	if !ok {
		return "", false
	}
	return s.Members[i].Role, true
}

// SetMember adds a member or changes their role.
func (s *Settings) SetMember(member Member) {
	if i, ok := s.find(member.User); ok {
		s.Members[i] = member
	} else {
		s.Members = slices.Insert(s.Members, i, member)
	}
}

// RemoveMember reports whether the user was a member.
func (s *Settings) RemoveMember(user string) bool {
	i, ok := s.find(user)
	if ok {
		s.Members = slices.Delete(s.Members, i, i+1)
	}
	return ok
}

func (s *Settings) find(user string) (int, bool) {
	return slices.BinarySearchFunc(s.Members, user, func(m Member, user string) int { return strings.Compare(m.User, user) })
}

// LinkedProfiles yields each field that names a profile, with that name.
func (s *Settings) LinkedProfiles(yield func(field, name string) bool) {
	for _, name := range s.Profiles {
		if !yield("profiles", name) {
			return
		}
	}
	if s.Decisions.Challenger != "" {
		yield("decisions.challenger", s.Decisions.Challenger)
	}
}

// WithoutMembers returns the settings less their members, which can be many and are stored apart.
func (s Settings) WithoutMembers() Settings {
	s.Members = nil
	return s
}

// Clone returns a copy that shares nothing with s.
func (s *Settings) Clone() (*Settings, error) {
	doc, err := json.Marshal(s.WithoutMembers())
	if err != nil {
		return nil, err
	}
	clone := new(Settings)
	if err := json.Unmarshal(doc, clone); err != nil {
		return nil, err
	}
	clone.Members = slices.Clone(s.Members)
	return clone, nil
}
