package config

import (
	"context"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/fault"
	"usher/engine/pack/shelf"
	"usher/engine/room"
)

const maxPackVersion = 1_000_000

// Pack is a saved pack. Its versions keep their numbers, because rooms pin them.
type Pack struct {
	Name     string        `json:"name"`
	Versions []PackVersion `json:"versions"`
}

// PackVersion is one version, as its YAML.
type PackVersion struct {
	Version int    `json:"version"`
	Source  string `json:"source"`
}

// SetPacks takes the server's saved versions, in the order of name and number.
func (f *File) SetPacks(saved []shelf.Saved) {
	f.savedPacks = saved
	for _, row := range saved {
		if row.Deleted {
			continue
		}
		if len(f.Packs) == 0 || f.Packs[len(f.Packs)-1].Name != row.Name {
			f.Packs = append(f.Packs, Pack{Name: row.Name})
		}
		last := &f.Packs[len(f.Packs)-1]
		last.Versions = append(last.Versions, PackVersion{row.Number, row.Source})
	}
}

// packPlanner holds every saved version by its Ref, as it will be.
type packPlanner struct {
	*planner
	bare *shelf.Shelf
	rows map[string]*shelf.Saved
}

// planPacks leaves the planner with a catalog that has the packs of after the import.
func (p *planner) planPacks(ctx context.Context, server *File, file *given) (err error) {
	pp := packPlanner{p, shelf.New(p.catalog.BuiltIn()), byName(server.savedPacks, (*shelf.Saved).Ref)}
	packs := byName(server.Packs, func(each *Pack) string { return each.Name })
	p.DeletePacks, err = list[Pack]{"pack", "name", file.Packs, packs}.merge(p, func(_ string, before, after *Pack) error {
		return pp.takePack(ctx, before, after)
	})
	if err != nil {
		return err
	}
	if len(packs) > shelf.MaxPacks {
		return fault.Field("packs", "A server holds at most %d packs, counting those that it keeps.", shelf.MaxPacks)
	}
	var rows []shelf.Saved
	for _, row := range pp.rows {
		row.Deleted = row.Deleted || packs[row.Name] == nil
		rows = append(rows, *row)
	}
	p.catalog = p.catalog.With(pp.bare.Holding(rows))
	return nil
}

func (p packPlanner) takePack(ctx context.Context, before, after *Pack) error {
	var newest shelf.Saved
	count := 0
	if before != nil {
		count = len(before.Versions)
		newest = *p.rows[shelf.Saved{Name: before.Name, Number: before.Versions[count-1].Version}.Ref()]
	}
	for i, version := range after.Versions {
		row, err := p.readVersion(ctx, after.Name, version)
		switch {
		case err != nil:
			return fault.Under(fmt.Sprint("versions.", i), err)
		case row == nil:
			continue
		case newest.Kind != "" && newest.Kind != row.Kind:
			return fault.Field(fmt.Sprintf("versions.%d.source", i), "A pack's kind cannot change from one version to another. Give this one another name.")
		}
		if count++; count > shelf.MaxVersions {
			return fault.Field("versions", "A pack has at most %d versions.", shelf.MaxVersions)
		}
		change := room.Change{Path: "source", Before: linesOf(newest.Source), After: linesOf(row.Source)}
		p.Changes = append(p.Changes, Change{Type: "pack", Name: row.Ref(), Action: Add, Fields: []room.Change{change}})
		p.Packs, p.rows[row.Ref()], newest = append(p.Packs, *row), row, *row
	}
	if count == 0 {
		return fault.Field("versions", "Give the pack at least one version.")
	}
	return nil
}

// readVersion returns nil for a version that the server already has.
func (p packPlanner) readVersion(ctx context.Context, name string, version PackVersion) (*shelf.Saved, error) {
	if version.Version < 1 || version.Version > maxPackVersion {
		return nil, fault.Field("version", "Use a whole number from 1 to %d.", maxPackVersion)
	}
	row := shelf.Saved{Name: name, Number: version.Version, Source: version.Source}
	known := p.rows[row.Ref()]
	if known == nil || known.Deleted || known.Source != row.Source {
		_, read, err := p.bare.With(ctx, shelf.Draft{Name: name, Source: version.Source})
		if err != nil {
			return nil, fault.Under("source", err)
		}
		row = read.Saved
		row.Number = version.Version
	}
	switch {
	case known != nil && known.Source != row.Source:
		return nil, fault.Field("version", "There has already been a %s with other text, and decisions name it. Give this one a new number, also where a room pins it.", row.Ref())
	case known != nil && !known.Deleted:
		return nil, nil
	}
	return &row, nil
}

// Sources returns the YAML of a pack's last version and of the one that the change adds, if it adds one.
func (c Change) Sources() (before, after string, ok bool) {
	if c.Type != "pack" || c.Action != Add {
		return "", "", false
	}
	return textOf(c.Fields[0].Before), textOf(c.Fields[0].After), true
}

func textOf(lines jsontext.Value) string {
	var text strings.Builder
	for _, line := range gjson.ParseBytes(lines).Array() {
		text.WriteString(line.Str + "\n")
	}
	return text.String()
}

// linesOf makes a list of a text, so that a diff shows the lines that differ.
func linesOf(text string) jsontext.Value {
	if text == "" {
		return nil
	}
	lines, _ := json.Marshal(strings.Split(strings.TrimSuffix(text, "\n"), "\n")) // The text came from JSON or PostgreSQL, so it is UTF-8.
	return lines
}
