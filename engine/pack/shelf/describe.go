package shelf

import (
	"time"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/pack"
)

// Summary describes a version of a pack in the API.
type Summary struct {
	Name    string `json:"name"`
	Version int    `json:"version"`
	Ref     string `json:"ref"`
	Kind    string `json:"kind"`
	BuiltIn bool   `json:"builtIn"`
	// Author and CreatedAt are null for a built-in pack.
	Author    decision.Text `json:"author"`
	CreatedAt *time.Time    `json:"createdAt"`
}

// List is the API's list of packs, or of one pack's versions.
type List struct {
	Packs []Summary `json:"packs"`
}

// Summary describes the version.
func (v *Version) Summary() Summary {
	summary := Summary{Name: v.Name, Version: v.Number, Ref: v.Ref(), Kind: v.Kind, BuiltIn: v.BuiltIn, Author: decision.Text(v.Author)}
	if !v.BuiltIn {
		summary.CreatedAt = new(v.CreatedAt.UTC())
	}
	return summary
}

// ListOf describes versions.
func ListOf(versions []*Version) (list List) {
	for _, v := range versions {
		list.Packs = append(list.Packs, v.Summary())
	}
	return list
}

// Before returns what a version is to be compared with: the one before it, or for the
// first, the built-in pack of its kind. It is nil if there is neither.
func (s *Shelf) Before(v *Version) *Version {
	for _, other := range s.Versions(v.Name) {
		if other.Number < v.Number {
			return other
		}
	}
	for _, other := range s.builtIn {
		if other.Kind == v.Kind && !v.BuiltIn {
			return other
		}
	}
	return nil
}

// Examples returns the cases of the pack in force, or those of the kind's own pack if it has none.
func (s *Shelf) Examples(setup *kind.Setup) ([]pack.Case, error) {
	if len(setup.Pack.Cases) > 0 {
		return setup.Pack.Cases, nil
	}
	v, err := s.Find(setup.Kind.Pack.Ref())
	if err != nil {
		return nil, err
	}
	k, err := v.Load()
	if err != nil {
		return nil, err
	}
	return k.Pack.Cases, nil
}
