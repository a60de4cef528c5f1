package room

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"usher/engine/fault"
)

// Limits on a room.
const (
	maxIDLength   = 128
	maxNameLength = 200
	MaxUserLength = 256
	maxMembers    = 100_000
	MaxProfiles   = 8
)

// CheckID accepts the ID of a room, or the name of anything else that appears in a URL.
func CheckID(field, id string) error {
	foreign := strings.ContainsFunc(id, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.", r)
	})
	// A URL cannot hold a segment that is only dots.
	if foreign || len(id) > maxIDLength || strings.Trim(id, ".") == "" {
		return fault.Field(field, "Use 1 to %d letters, digits, _, - or . and not only dots.", maxIDLength)
	}
	return nil
}

func checkText(field, text string, limit int) error {
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) || utf8.RuneCountInString(text) > limit {
		return fault.Field(field, "Use UTF-8 text of at most %d characters.", limit)
	}
	return nil
}

func checkRange(field string, value *int, least, most int) error {
	if value != nil && (*value < least || *value > most) {
		return fault.Field(field, "Use a whole number from %d to %d.", least, most)
	}
	return nil
}

// CheckUser accepts a user's name. Chat applications choose these, so most text will do.
func CheckUser(field, user string) error {
	if user == "" || user != strings.TrimSpace(user) {
		return fault.Field(field, "Give the user's name, with no spaces around it.")
	}
	return fault.CheckLine(field, user, MaxUserLength)
}

// Check validates a member.
func (m Member) Check() error {
	if !slices.Contains(Roles(), m.Role) {
		return fault.Field("role", "%q is not a role. Use member, agent, mod or admin.", m.Role)
	}
	return CheckUser("user", m.User)
}

// Normalise validates edited settings and puts them in their stored form. What depends
// on the server's kinds and profiles is for the directory to check.
func (s *Settings) Normalise(id string) error {
	if s.Name = strings.TrimSpace(s.Name); s.Name == "" {
		s.Name = id
	}
	if err := fault.CheckLine("name", s.Name, maxNameLength); err != nil {
		return err
	}
	if len(s.Profiles) > MaxProfiles {
		return fault.Field("profiles", "A cascade has at most %d profiles.", MaxProfiles)
	}
	for i, name := range s.Profiles {
		if slices.Index(s.Profiles, name) < i {
			return fault.Field("profiles", "%q is listed twice. Keep one.", name)
		}
	}
	s.Decisions.prune()
	return cmp.Or(s.normaliseMembers(), s.normaliseChat(), s.normaliseTools(), s.Events.Check())
}

func (s *Settings) normaliseMembers() error {
	if len(s.Members) > maxMembers {
		return fault.Field("members", "A room has at most %d members.", maxMembers)
	}
	for i, member := range s.Members {
		if err := member.Check(); err != nil {
			return fault.Under(fmt.Sprintf("members.%d", i), err)
		}
	}
	slices.SortFunc(s.Members, func(a, b Member) int { return strings.Compare(a.User, b.User) })
	for i := 1; i < len(s.Members); i++ {
		if s.Members[i].User == s.Members[i-1].User {
			return fault.Field("members", "%q is listed twice. Give each user one role.", s.Members[i].User)
		}
	}
	return nil
}
