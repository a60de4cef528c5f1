package directory

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/systemone/endpoint"
)

// Profile returns the named profile.
func (d *Directory) Profile(name string) (endpoint.Profile, bool) {
	d.mu.RLock()
	defer d.mu.RUnlock()
	profile, ok := d.profiles[name]
	return profile, ok
}

// Profiles lists every profile by name.
func (d *Directory) Profiles() []endpoint.Profile {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return slices.SortedFunc(maps.Values(d.profiles), func(a, b endpoint.Profile) int { return strings.Compare(a.Name, b.Name) })
}

// Cascade returns the profiles that a room asks, in order.
func (d *Directory) Cascade(r *room.Room) endpoint.Cascade {
	var cascade endpoint.Cascade
	for _, name := range d.catalog.Defaults().ProfilesOf(r) {
		if profile, ok := d.Profile(name); ok {
			cascade = append(cascade, profile)
		}
	}
	return cascade
}

// NoTrain reports whether a room is linked to a noTrain connection, and so keeps verdicts and reasons only.
func (d *Directory) NoTrain(r *room.Room) bool { return d.Cascade(r).NoTrain() }

// RoomsUsing lists the rooms that ask a profile.
func (d *Directory) RoomsUsing(name string) []*room.Room {
	return d.roomsWhere(func(r *room.Room) bool { return slices.Contains(d.catalog.Defaults().ProfilesOf(r), name) })
}

// ProfileEdit changes a copy of a profile. It returns a newly typed key, "" to drop the key, or nil to keep it.
type ProfileEdit func(*endpoint.Profile) (key *string, err error)

// PreviewProfile returns the profile and the key that PutProfile would save. A new base
// URL drops the key and the key's variable that were given for the old one.
func (d *Directory) PreviewProfile(name string, edit ProfileEdit) (after endpoint.Profile, key *string, err error) {
	if err := room.CheckID("name", name); err != nil {
		return after, nil, err
	}
	before, _ := d.Profile(name)
	after = before
	if key, err = edit(&after); err != nil {
		return after, nil, err
	}
	after.Name, after.HasKey = name, before.HasKey
	if after = after.Normalized(); after.BaseURL != before.BaseURL {
		if after.HasKey = false; after.KeyEnv == before.KeyEnv {
			after.KeyEnv = ""
		}
	}
	if key == nil {
		return after, nil, after.Validate()
	}
	key = new(strings.TrimSpace(*key))
	after.HasKey = *key != ""
	return after, key, cmp.Or(after.Validate(), endpoint.ValidateKey(*key))
}

// PutProfile applies edit to a profile, which it creates if need be.
func (d *Directory) PutProfile(ctx context.Context, name string, edit ProfileEdit) (endpoint.Profile, error) {
	d.changing.Lock()
	defer d.changing.Unlock()
	before, _ := d.Profile(name)
	after, key, err := d.PreviewProfile(name, edit)
	if err != nil {
		return before, err
	}
	if err := d.store.SaveProfile(context.WithoutCancel(ctx), after); err != nil {
		return before, err
	}
	d.dropStaleKey(before, after)
	d.pool.Reset(name)
	if key != nil {
		d.pool.SetKey(after, *key)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.profiles[name] = after
	return after, nil
}

func (d *Directory) dropStaleKey(before, after endpoint.Profile) {
	if before.BaseURL != after.BaseURL || before.HasKey && !after.HasKey {
		d.pool.Forget(before.Name)
	}
}

// DeleteProfile removes a profile that no room lists.
func (d *Directory) DeleteProfile(ctx context.Context, name string) error {
	d.changing.Lock()
	defer d.changing.Unlock()
	if _, ok := d.Profile(name); !ok {
		return fault.NotFound("profile", name)
	}
	if using := d.roomsWhere(func(r *room.Room) bool { return slices.Contains(r.Profiles, name) || r.Decisions.Challenger == name }); len(using) > 0 {
		return fault.New(fault.ClassConflict, "profile_in_use",
			"The room %q uses this profile. Take it out of every room's cascade and challenger first (%d in all).", using[0].ID, len(using))
	}
	if err := d.store.DeleteProfile(context.WithoutCancel(ctx), name); err != nil {
		return err
	}
	d.pool.Forget(name)
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.profiles, name)
	return nil
}

func (d *Directory) reloadProfiles(ctx context.Context, _ string) error {
	stored, err := d.store.Profiles(ctx)
	if err != nil {
		return err
	}
	profiles := make(map[string]endpoint.Profile, len(stored))
	for _, profile := range stored {
		profiles[profile.Name] = profile
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	for name, before := range d.profiles {
		d.dropStaleKey(before, profiles[name])
	}
	d.profiles = profiles
	return nil
}
