package config

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/room"
)

// Action is what an import does to one thing.
type Action string

// The actions.
const (
	Add    Action = "add"
	Edit   Action = "change"
	Delete Action = "delete"
)

// Change is what differs in one profile, webhook, pack, room or rule. A rule's name is "room/rule".
type Change struct {
	Type   string        `json:"type"`
	Name   string        `json:"name"`
	Action Action        `json:"action"`
	Fields []room.Change `json:"fields"`
}

// Diff is what an import does.
type Diff struct {
	// Digest stands for exactly these changes.
	Digest  string   `json:"digest"`
	Applied bool     `json:"applied"`
	Changes []Change `json:"changes"`
	// Notes say what is left for a person to do or know.
	Notes []string `json:"notes"`
}

func (d *Diff) note(format string, args ...any) {
	d.Notes = append(d.Notes, fmt.Sprintf(format, args...))
}

func (d *Diff) seal() error {
	text, err := json.Marshal(d.Changes)
	sum := sha256.Sum256(text)
	d.Digest = hex.EncodeToString(sum[:16])
	return err
}

// Summary counts the changes, as in "2 to add, 1 to delete".
func (d *Diff) Summary() string {
	counts := map[Action]int{}
	for _, change := range d.Changes {
		counts[change.Action]++
	}
	var parts []string
	for _, action := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d to %s", counts[action], action))
	}
	return strings.Join(parts, ", ")
}

// record adds to the diff how one thing differs, and reports whether it does. before is nil for a new one.
func record[T any](d *Diff, what, name string, before, after *T) (bool, error) {
	change := Change{Type: what, Name: name, Action: Add}
	var old fields
	current, err := fieldsOf(after)
	if before != nil && err == nil {
		change.Action = Edit
		old, err = fieldsOf(before)
	}
	if err != nil {
		return false, err
	}
	paths := maps.Clone(current)
	maps.Copy(paths, old)
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if path != "name" && !bytes.Equal(old[path], current[path]) {
			change.Fields = append(change.Fields, room.Change{Path: path, Before: old[path], After: current[path]})
		}
	}
	if len(change.Fields) > 0 {
		d.Changes = append(d.Changes, change)
	}
	return len(change.Fields) > 0, nil
}

// Texts writes the fields as they were and as they will be, a value or an item of a list to a line, for a line diff.
func (c Change) Texts() (before, after string) {
	var old, current strings.Builder
	for _, field := range c.Fields {
		writeLines(&old, field.Path, field.Before)
		writeLines(&current, field.Path, field.After)
	}
	return old.String(), current.String()
}

func writeLines(to *strings.Builder, path string, value jsontext.Value) {
	var items []jsontext.Value
	if json.Unmarshal(value, &items) != nil && value != nil {
		items = []jsontext.Value{value}
	}
	for _, item := range items {
		fmt.Fprintf(to, "%s: %s\n", path, item)
	}
}
