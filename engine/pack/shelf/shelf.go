// Package shelf keeps packs: the built-in ones, and every version that an admin has saved.
package shelf

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/pack/trial"
)

// Limits on what is saved, all of which is held in memory.
const (
	MaxPacks    = 200
	MaxVersions = 1000
)

// Shelf is every pack at one moment. It never changes.
type Shelf struct {
	kinds   []*kind.Kind
	builtIn []*Version
	// saved has deleted versions too. live has each pack's others, newest first.
	saved  map[string]*Version
	live   map[string][]*Version
	checks func() []*kind.Kind
}

// New returns a shelf that has only the packs of these kinds.
func New(kinds []*kind.Kind) *Shelf {
	s := &Shelf{kinds: kinds}
	for _, k := range kinds {
		s.builtIn = append(s.builtIn, builtInVersion(k))
	}
	return s.Holding(nil)
}

// Holding returns a shelf with exactly these saved versions. A Ref always names the same text, so what has been parsed stays parsed.
func (s *Shelf) Holding(rows []Saved) *Shelf {
	next := &Shelf{kinds: s.kinds, builtIn: s.builtIn, saved: map[string]*Version{}, live: map[string][]*Version{}}
	for _, row := range slices.SortedFunc(slices.Values(rows), func(a, b Saved) int { return b.Number - a.Number }) {
		v := newVersion(row, nil)
		if known := s.saved[row.Ref()]; known != nil {
			v.Load = known.Load
		} else if row.Kind != row.Name {
			v = newVersion(row, s.kind(row.Kind))
		}
		if next.saved[row.Ref()] = v; !row.Deleted {
			next.live[row.Name] = append(next.live[row.Name], v)
		}
	}
	next.checks = sync.OnceValue(next.loadChecks)
	return next
}

func (s *Shelf) rows() (rows []Saved) {
	for _, v := range s.saved {
		rows = append(rows, v.Saved)
	}
	return rows
}

func (s *Shelf) kind(name string) *kind.Kind {
	if i := slices.IndexFunc(s.kinds, func(k *kind.Kind) bool { return k.Name == name }); i >= 0 {
		return s.kinds[i]
	}
	return nil
}

// BuiltIn lists the packs that come with Usher.
func (s *Shelf) BuiltIn() []*Version { return s.builtIn }

// Own lists the newest version of each saved pack, by name.
func (s *Shelf) Own() (newest []*Version) {
	for _, name := range slices.Sorted(maps.Keys(s.live)) {
		newest = append(newest, s.live[name][0])
	}
	return newest
}

// Versions lists a pack's versions, newest first.
func (s *Shelf) Versions(name string) []*Version {
	if i := slices.IndexFunc(s.builtIn, func(v *Version) bool { return v.Name == name }); i >= 0 {
		return s.builtIn[i : i+1]
	}
	return s.live[name]
}

// Find returns a version by its Ref, even a deleted one, or the newest by the pack's name.
func (s *Shelf) Find(ref string) (*Version, error) {
	name, _, numbered := strings.Cut(ref, "@")
	for _, v := range s.Versions(name) {
		if !numbered || v.Ref() == ref {
			return v, nil
		}
	}
	if v := s.saved[ref]; v != nil {
		return v, nil
	}
	return nil, fault.NotFound("pack", ref)
}

// Pack implements kind.Shelf.
func (s *Shelf) Pack(ref string) (*pack.Pack, error) {
	v := s.saved[ref]
	if v == nil {
		return nil, fault.NotFound("pack", ref)
	}
	k, err := v.Load()
	if err != nil {
		return nil, err
	}
	return k.Pack, nil
}

// Pinnable implements kind.Shelf.
func (s *Shelf) Pinnable(kind string) (refs []string) {
	for _, newest := range s.Own() {
		if newest.Kind == kind {
			for _, v := range s.live[newest.Name] {
				refs = append(refs, v.Ref())
			}
		}
	}
	return refs
}

// Checks implements kind.Shelf.
func (s *Shelf) Checks() []*kind.Kind { return s.checks() }

func (s *Shelf) loadChecks() (checks []*kind.Kind) {
	for _, v := range s.Own() {
		if !v.IsCheck() {
			continue
		}
		if k, err := v.Load(); err == nil {
			checks = append(checks, k)
		} else {
			slog.Error("pack no longer valid; save a mended version", "pack", v.Ref(), "error", err)
		}
	}
	return checks
}

// Read checks a pack that has not been saved, and returns the kind that it makes. Its errors name their line.
func (s *Shelf) Read(ctx context.Context, source string) (*kind.Kind, error) {
	p, err := pack.Parse([]byte(source))
	if err != nil {
		return nil, err
	}
	return s.admit(ctx, p)
}

func (s *Shelf) admit(ctx context.Context, p *pack.Pack) (*kind.Kind, error) {
	driven := s.kind(cmp.Or(p.Kind, p.Name))
	if driven == nil && p.Kind != "" {
		var names []string
		for _, k := range s.kinds {
			names = append(names, k.Name)
		}
		return nil, p.Locate(fault.Field("kind", "%q is not a built-in kind. Leave this out for a check of its own, or use one of: %s.", p.Kind, strings.Join(names, ", ")))
	}
	k, err := bind(p, driven)
	if err != nil {
		return nil, err
	}
	return k, p.Locate(trial.CheckCases(ctx, k))
}

// Overtaken is the code of the fault for a draft whose Base is no longer the newest version.
const Overtaken = "pack_changed"

// Draft is a pack's source on its way to being saved.
type Draft struct {
	Source, Author string
	// Name, if given, must be the name in the source.
	Name string
	// Base, if given, is the version that the author started from, which must still be the newest. It is 0 for a new pack.
	Base *int
}

// With returns the shelf with a draft added, and the draft's version, without storing anything.
// A draft that is the same as its pack's newest version returns that and s itself.
func (s *Shelf) With(ctx context.Context, draft Draft) (*Shelf, *Version, error) {
	p, err := pack.Parse([]byte(draft.Source))
	if err != nil {
		return nil, nil, err
	}
	if err := s.checkName(p, draft.Name); err != nil {
		return nil, nil, p.Locate(err)
	}
	k, err := s.admit(ctx, p)
	if err != nil {
		return nil, nil, err
	}
	// One spelling of line ends keeps them out of diffs.
	source := strings.TrimRight(strings.ReplaceAll(strings.TrimPrefix(draft.Source, "\uFEFF"), "\r\n", "\n"), "\n") + "\n"
	row := Saved{Name: p.Name, Number: 1, Kind: k.Name, Source: source, Author: draft.Author, CreatedAt: time.Now().UTC().Truncate(time.Microsecond)}
	if versions := s.live[p.Name]; len(versions) > 0 && versions[0].Source == source {
		return s, versions[0], nil
	}
	if err := s.checkSuccession(row, draft.Base); err != nil {
		return nil, nil, p.Locate(err)
	}
	for _, v := range s.saved {
		if v.Name == row.Name {
			row.Number = max(row.Number, v.Number+1)
		}
	}
	next := s.Holding(append(s.rows(), row))
	return next, next.saved[row.Ref()], nil
}

func (s *Shelf) checkName(p *pack.Pack, wanted string) error {
	for _, v := range s.builtIn {
		if p.Name == v.Name || p.Name == v.Kind {
			return fault.Field("name", "%s is built in and cannot be replaced. Give your copy another name, and add the line `kind: %s`.", p.Name, v.Kind)
		}
	}
	if wanted != "" && wanted != p.Name {
		return fault.Field("name", "The pack calls itself %q, but is being saved as %q. Make the two agree.", p.Name, wanted)
	}
	return nil
}

func (s *Shelf) checkSuccession(row Saved, base *int) error {
	versions := s.live[row.Name]
	switch {
	case len(versions) == 0 && len(s.live) >= MaxPacks:
		return fault.New(fault.ClassConflict, "too_many_packs", "A server holds at most %d packs. Delete one first.", MaxPacks)
	case len(versions) == 0:
		return nil
	case len(versions) >= MaxVersions:
		return fault.New(fault.ClassConflict, "too_many_versions", "A pack has at most %d versions. Go on in a copy of it.", MaxVersions)
	}
	newest := versions[0]
	switch {
	case base != nil && *base == 0:
		return fault.Field("name", "There is already a pack called %s. Choose another name, or edit that one.", row.Name)
	case base != nil && *base != newest.Number:
		return fault.New(fault.ClassConflict, Overtaken, "%s saved %s while you were editing. Look at it in another tab, then save again to put yours after it.", newest.Author, newest.Ref())
	case newest.Kind != row.Kind:
		return fault.Field("kind", "A pack's kind cannot change from one version to the next. Save this under another name.")
	}
	return nil
}
