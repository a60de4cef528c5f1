package shelf

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"usher/engine/access"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/engine/room/directory"
	"usher/engine/support/notice"
)

// Topic is that of the notices about packs.
const Topic = "pack"

// ErrStale is the store's answer to a version whose number another replica has taken.
var ErrStale = errors.New("the pack was changed meanwhile")

// Store keeps saved packs. Each change is announced under Topic when it commits.
type Store interface {
	notice.Source
	PackVersions(ctx context.Context) ([]Saved, error)
	AddPackVersion(ctx context.Context, saved Saved) error
	DeletePack(ctx context.Context, name string) error
}

// Keeper changes the shelf, and keeps the catalog stocked with it. It is safe for concurrent use.
type Keeper struct {
	store   Store
	catalog *kind.Catalog
	rooms   *directory.Directory

	// changing is held across each change and reload, so that an older shelf cannot replace a newer.
	changing sync.Mutex
	shelf    atomic.Pointer[Shelf]
}

// Open loads the saved packs, and follows other replicas' changes from then on.
func Open(ctx context.Context, store Store, catalog *kind.Catalog, rooms *directory.Directory) (*Keeper, error) {
	k := &Keeper{store: store, catalog: catalog, rooms: rooms}
	k.shelf.Store(New(catalog.BuiltIn()))
	store.Subscribe(Topic, func(ctx context.Context, n notice.Notice) error {
		if n.Local {
			return nil
		}
		return k.Reload(ctx)
	})
	return k, k.Reload(ctx)
}

// Shelf returns the packs as they are now.
func (k *Keeper) Shelf() *Shelf { return k.shelf.Load() }

// Reload reads the store again.
func (k *Keeper) Reload(ctx context.Context) error {
	k.changing.Lock()
	defer k.changing.Unlock()
	return k.reload(ctx)
}

func (k *Keeper) reload(ctx context.Context) error {
	rows, err := k.store.PackVersions(ctx)
	if err == nil {
		k.stock(k.Shelf().Holding(rows))
	}
	return err
}

func (k *Keeper) stock(s *Shelf) {
	k.shelf.Store(s)
	k.catalog.Stock(s)
}

// Save adds a version, unless the draft is the same as the newest.
func (k *Keeper) Save(ctx context.Context, draft Draft) (*Version, error) {
	k.changing.Lock()
	defer k.changing.Unlock()
	for {
		next, v, err := k.Shelf().With(ctx, draft)
		if err != nil || next == k.Shelf() {
			return v, err
		}
		if r, err := k.brokenBy(next, v.Kind); r != nil {
			return nil, fault.New(fault.ClassConflict, "pack_in_use", "The room %s follows this pack's newest version, and its settings do not fit this one (%v) Change them first.", r.ID, err)
		}
		// A caller who hangs up must not leave it unknown whether the version was saved.
		switch err := k.store.AddPackVersion(context.WithoutCancel(ctx), v.Saved); {
		case err == nil:
			k.stock(next)
			return v, nil
		case !errors.Is(err, ErrStale):
			return nil, err
		}
		if err := k.reload(ctx); err != nil {
			return nil, err
		}
	}
}

// brokenBy returns a room whose settings for a kind are valid now and would not be with another shelf, and why.
func (k *Keeper) brokenBy(next *Shelf, kind string) (*room.Room, error) {
	catalog := k.catalog.With(next)
	for _, r := range k.allRooms() {
		if err := catalog.CheckKind(r, kind); err != nil && k.catalog.CheckKind(r, kind) == nil {
			return r, err
		}
	}
	return nil, nil
}

func (k *Keeper) allRooms() []*room.Room {
	return k.rooms.Rooms(access.Principal{Admin: true}, access.Read)
}

// Use is a room whose settings name a pack.
type Use struct {
	Room *room.Room
	// Pin is empty for a room that has settings for a check and follows its newest version.
	Pin string
}

// Uses lists the rooms whose settings name any version of v's pack.
func (k *Keeper) Uses(v *Version) (uses []Use) {
	for _, r := range k.allRooms() {
		if settings, ok := r.Decisions.Kinds[v.Kind]; ok && (v.IsCheck() || strings.HasPrefix(settings.Pack, v.Name+"@")) {
			uses = append(uses, Use{r, settings.Pack})
		}
	}
	return uses
}

// Delete removes a pack that no room's settings name. Decisions can still find its versions.
func (k *Keeper) Delete(ctx context.Context, name string) error {
	k.changing.Lock()
	defer k.changing.Unlock()
	versions := k.Shelf().Versions(name)
	if len(versions) == 0 {
		return fault.NotFound("pack", name)
	}
	if versions[0].BuiltIn {
		return fault.New(fault.ClassConflict, "built_in", "%s is built in and cannot be deleted. Turn its kind off in a room instead.", name)
	}
	if uses := k.Uses(versions[0]); len(uses) > 0 {
		return fault.New(fault.ClassConflict, "pack_in_use", "The room %s names this pack under decisions.%s. Reset that first.", uses[0].Room.ID, versions[0].Kind)
	}
	ctx = context.WithoutCancel(ctx)
	if err := k.store.DeletePack(ctx, name); err != nil {
		return err
	}
	return k.reload(ctx)
}
