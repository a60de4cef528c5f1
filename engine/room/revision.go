package room

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Revision is who changed which settings to make one version of a room.
type Revision struct {
	Version int64
	Author  string
	At      time.Time
	Changes []Change
}

// Change is one setting's old and new value. A nil value is unset.
type Change struct {
	// Path is dotted, such as "decisions.gate.mode" or "members.bot-1".
	Path   string         `json:"path"`
	Before jsontext.Value `json:"before,omitzero"`
	After  jsontext.Value `json:"after,omitzero"`
}

// Diff lists what differs between two normalised settings.
func Diff(before, after *Settings) ([]Change, error) {
	old, err := flatten(before)
	if err != nil {
		return nil, err
	}
	current, err := flatten(after)
	if err != nil {
		return nil, err
	}
	for _, member := range before.MembersNotIn(after) {
		old["members."+member.User] = jsontext.Value(`"` + member.Role + `"`)
	}
	for _, member := range after.MembersNotIn(before) {
		current["members."+member.User] = jsontext.Value(`"` + member.Role + `"`)
	}
	paths := maps.Clone(old)
	maps.Copy(paths, current)
	var changes []Change
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if !bytes.Equal(old[path], current[path]) {
			changes = append(changes, Change{Path: path, Before: old[path], After: current[path]})
		}
	}
	return changes, nil
}

// MembersNotIn returns the members who are absent from other or have another role there.
func (s *Settings) MembersNotIn(other *Settings) []Member {
	var differing []Member
	rest := other.Members
	for _, member := range s.Members {
		for len(rest) > 0 && rest[0].User < member.User {
			rest = rest[1:]
		}
		if len(rest) == 0 || rest[0] != member {
			differing = append(differing, member)
		}
	}
	return differing
}

// flatten gives each value that is set by its path. A list counts as one value.
func flatten(s *Settings) (map[string]jsontext.Value, error) {
	doc, err := json.Marshal(s.WithoutMembers(), json.Deterministic(true))
	if err != nil {
		return nil, err
	}
	values := map[string]jsontext.Value{}
	return values, flattenInto(values, "", doc)
}

func flattenInto(values map[string]jsontext.Value, path string, value jsontext.Value) error {
	if value.Kind() != '{' {
		if text := string(value); text != "[]" && text != `""` {
			values[path] = value
		}
		return nil
	}
	var fields map[string]jsontext.Value
	if err := json.Unmarshal(value, &fields); err != nil {
		return err
	}
	for name, field := range fields {
		if err := flattenInto(values, strings.TrimPrefix(path+"."+name, "."), field); err != nil {
			return err
		}
	}
	return nil
}
