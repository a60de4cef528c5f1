package directory

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"usher/engine/access"
	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/support/notice"
)

// Room returns the room with the given ID, or nil.
func (d *Directory) Room(id string) *room.Room {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.rooms[id]
}

// Rooms lists, by ID, the rooms in which p holds a permission.
func (d *Directory) Rooms(p access.Principal, permission access.Permission) []*room.Room {
	return d.roomsWhere(func(r *room.Room) bool { return p.Can(permission, r) })
}

func (d *Directory) roomsWhere(keep func(*room.Room) bool) []*room.Room {
	d.mu.RLock()
	rooms := slices.Collect(maps.Values(d.rooms))
	d.mu.RUnlock()
	rooms = slices.DeleteFunc(rooms, func(r *room.Room) bool { return !keep(r) })
	slices.SortFunc(rooms, func(a, b *room.Room) int { return strings.Compare(a.ID, b.ID) })
	return rooms
}

// Edit changes a copy of a room's settings. It runs again if another replica got there first.
type Edit func(*room.Settings) error

// PutRoom applies edit to a room, which it creates if need be, and records author's changes.
func (d *Directory) PutRoom(ctx context.Context, author, id string, edit Edit) (*room.Room, error) {
	return d.changeRoom(ctx, author, id, edit, func(*room.Room) error { return room.CheckID("id", id) })
}

// CreateRoom is PutRoom for a room that must be new.
func (d *Directory) CreateRoom(ctx context.Context, author, id string, edit Edit) (*room.Room, error) {
	return d.changeRoom(ctx, author, id, edit, func(current *room.Room) error {
		if current != nil {
			return fault.Field("id", "There is already a room with this ID. Choose another.")
		}
		return room.CheckID("id", id)
	})
}

// EditRoom is PutRoom for a room that must exist.
func (d *Directory) EditRoom(ctx context.Context, author, id string, edit Edit) (*room.Room, error) {
	return d.changeRoom(ctx, author, id, edit, func(current *room.Room) error {
		if current == nil {
			return fault.NotFound("room", id)
		}
		return nil
	})
}

func (d *Directory) changeRoom(ctx context.Context, author, id string, edit Edit, expect func(*room.Room) error) (*room.Room, error) {
	d.changing.Lock()
	defer d.changing.Unlock()
	for {
		before := d.Room(id)
		if err := expect(before); err != nil {
			return nil, err
		}
		if before == nil {
			before = &room.Room{ID: id}
		}
		after, err := d.saveRoom(ctx, author, before, edit)
		if !errors.Is(err, ErrStale) {
			return after, err
		}
		if err := d.reloadRoom(ctx, id); err != nil {
			return nil, err
		}
	}
}

func (d *Directory) saveRoom(ctx context.Context, author string, before *room.Room, edit Edit) (*room.Room, error) {
	settings, err := before.Clone()
	if err != nil {
		return nil, err
	}
	if err := edit(settings); err != nil {
		return nil, err
	}
	after := &room.Room{ID: before.ID, Key: before.Key, Version: before.Version + 1, Settings: *settings}
	if err := d.checkRoom(after); err != nil {
		return nil, err
	}
	changes, err := room.Diff(&before.Settings, &after.Settings)
	if err != nil || len(changes) == 0 {
		return before, err
	}
	// A caller who hangs up must not leave it unknown whether the change was made.
	if err := d.store.SaveRoom(context.WithoutCancel(ctx), before, after, room.Revision{Author: author, Changes: changes}); err != nil {
		return nil, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.rooms[after.ID] = after
	return after, nil
}

func (d *Directory) checkRoom(r *room.Room) error {
	if err := r.Normalise(r.ID); err != nil {
		return err
	}
	for field, name := range r.LinkedProfiles {
		if _, ok := d.Profile(name); !ok {
			return fault.Field(field, "There is no profile %q. Add it under Connections, or with PUT /profiles/:name.", name)
		}
	}
	return d.catalog.Check(r)
}

// DeleteRoom removes a room with its members, tokens and history of settings.
func (d *Directory) DeleteRoom(ctx context.Context, id string) error {
	d.changing.Lock()
	defer d.changing.Unlock()
	if err := d.store.DeleteRoom(context.WithoutCancel(ctx), id); err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.rooms, id)
	maps.DeleteFunc(d.tokens, func(_ string, token access.AgentToken) bool { return token.Room == id })
	return nil
}

func (d *Directory) reloadRoom(ctx context.Context, id string) error {
	var ids []string
	if id != notice.Everything {
		ids = append(ids, id)
	}
	rooms, err := d.store.Rooms(ctx, ids...)
	if err != nil {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if delete(d.rooms, id); id == notice.Everything {
		d.rooms = make(map[string]*room.Room, len(rooms))
	}
	for _, r := range rooms {
		d.rooms[r.ID] = r
	}
	return nil
}
