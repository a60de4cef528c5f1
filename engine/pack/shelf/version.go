package shelf

import (
	_ "embed"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"usher/engine/chat"
	"usher/engine/check"
	"usher/engine/gate"
	"usher/engine/gate/resultcheck"
	"usher/engine/kind"
	"usher/engine/pack"
)

// Starter is a small check, from which to write one's own.
//
//go:embed starter.yaml
var Starter string

// Saved is one version of a pack as it is stored.
type Saved struct {
	Name   string `db:"name"`
	Number int    `db:"version"`
	// Kind is the kind that the pack drives. For a check of its own, that is its name.
	Kind      string    `db:"kind"`
	Source    string    `db:"source"`
	Author    string    `db:"author"`
	CreatedAt time.Time `db:"created_at"`
	Deleted   bool      `db:"deleted"`
}

// Ref names the version as decisions and pins do.
func (s Saved) Ref() string { return s.Name + "@" + strconv.Itoa(s.Number) }

// Version is a version of a pack, saved or built in.
type Version struct {
	Saved
	BuiltIn bool
	// Load returns the kind with this version as its pack, cases included. It parses on first use.
	Load func() (*kind.Kind, error)
}

// IsCheck reports whether the pack is a kind of its own.
func (v *Version) IsCheck() bool { return !v.BuiltIn && v.Kind == v.Name }

// newVersion takes the built-in kind that the pack drives, or nil.
func newVersion(saved Saved, driven *kind.Kind) *Version {
	return &Version{Saved: saved, Load: sync.OnceValues(func() (*kind.Kind, error) {
		p, err := pack.Parse([]byte(saved.Source))
		if err != nil {
			return nil, err
		}
		return bind(p.Numbered(saved.Number), driven)
	})}
}

func bind(p *pack.Pack, driven *kind.Kind) (*kind.Kind, error) {
	if err := fits(p, driven); err != nil {
		return nil, p.Locate(err)
	}
	if driven == nil {
		return check.FromPack(p), nil
	}
	bound := *driven
	bound.Pack = p
	return &bound, nil
}

// builtInVersion joins a kind's pack with its cases, which are kept apart so that no start has to parse them.
func builtInVersion(k *kind.Kind) *Version {
	source := string(k.Pack.Source())
	for _, folder := range []fs.FS{gate.Cases, resultcheck.Cases, chat.Cases, check.Cases} {
		if cases, err := fs.ReadFile(folder, "cases/"+k.Pack.Name+".yaml"); err == nil {
			source += "\n" + string(cases)
		}
	}
	v := newVersion(Saved{Name: k.Pack.Name, Number: k.Pack.Version, Kind: k.Name, Source: source}, k)
	v.BuiltIn = true
	return v
}

// CopyAs returns the version's source as a pack of another name that does the same job.
func (v *Version) CopyAs(name string) string {
	heading := "name: " + name + "\n"
	if !v.IsCheck() {
		heading += "kind: " + v.Kind + "\n"
	}
	identity := regexp.MustCompile(`(?m)^(name|kind|version) *:.*\n`)
	return identity.ReplaceAllStringFunc(v.Source, func(line string) string {
		if strings.HasPrefix(line, "name") {
			return heading
		}
		return ""
	})
}
