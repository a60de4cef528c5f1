// Package directory serves rooms, profiles and agent tokens from memory, and is the one
// place where they change. Other replicas' changes arrive as notices from the store.
package directory

import (
	"context"
	"errors"
	"log/slog"
	"sync"

	"github.com/google/uuid"

	"usher/engine/access"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/engine/support/notice"
	"usher/engine/systemone/endpoint"
)

// ErrStale is the store's answer to a change made from a version that another replica has replaced.
var ErrStale = errors.New("the room was changed meanwhile")

// Store keeps the directory. Each change is announced under its topic when it commits.
type Store interface {
	notice.Source
	// Rooms returns the rooms with the given IDs, or every room if none is given.
	Rooms(ctx context.Context, ids ...string) ([]*room.Room, error)
	// SaveRoom stores after in place of before, whose Version is 0 for a new room, and sets its Key.
	SaveRoom(ctx context.Context, before, after *room.Room, revision room.Revision) error
	DeleteRoom(ctx context.Context, id string) error
	Profiles(ctx context.Context) ([]endpoint.Profile, error)
	SaveProfile(ctx context.Context, profile endpoint.Profile) error
	DeleteProfile(ctx context.Context, name string) error
	AgentTokens(ctx context.Context) ([]access.AgentToken, error)
	SaveAgentToken(ctx context.Context, token access.AgentToken) error
	DeleteAgentToken(ctx context.Context, id uuid.UUID) error
}

// The topics of the directory's notices. A notice about a room carries its ID.
const (
	RoomTopic    = "room"
	ProfileTopic = "profile"
	TokenTopic   = "token"
)

// Directory is safe for concurrent use. Reading it never waits for the database.
type Directory struct {
	store   Store
	catalog *kind.Catalog
	pool    *endpoint.Pool
	secret  []byte

	// changing is held across each change and reload, so that an older state cannot overwrite a newer.
	changing sync.Mutex

	mu       sync.RWMutex
	rooms    map[string]*room.Room
	profiles map[string]endpoint.Profile
	tokens   map[string]access.AgentToken
}

// Open loads the directory. secret signs agent tokens.
func Open(ctx context.Context, store Store, catalog *kind.Catalog, pool *endpoint.Pool, secret []byte) (*Directory, error) {
	d := &Directory{store: store, catalog: catalog, pool: pool, secret: secret}
	for topic, reload := range map[string]func(context.Context, string) error{
		RoomTopic: d.reloadRoom, ProfileTopic: d.reloadProfiles, TokenTopic: d.reloadTokens,
	} {
		if err := reload(ctx, notice.Everything); err != nil {
			return nil, err
		}
		store.Subscribe(topic, func(ctx context.Context, n notice.Notice) error {
			if n.Local {
				return nil
			}
			d.changing.Lock()
			defer d.changing.Unlock()
			return reload(ctx, n.ID)
		})
	}
	return d, nil
}

// ChangeAll runs commit, which may change any room and profile in the store, and then reads the directory again.
// commit must announce its changes as another replica would, so that they arrive even if that reading fails.
func (d *Directory) ChangeAll(ctx context.Context, commit func() error) error {
	d.changing.Lock()
	defer d.changing.Unlock()
	// PreviewProfile compares with the profiles in memory.
	if err := d.reloadProfiles(ctx, notice.Everything); err != nil {
		return err
	}
	if err := commit(); err != nil {
		return err
	}
	err := errors.Join(d.reloadProfiles(ctx, notice.Everything), d.reloadRoom(ctx, notice.Everything), d.reloadTokens(ctx, notice.Everything))
	if err != nil {
		slog.WarnContext(ctx, "changed settings wait for their notice", "error", err)
	}
	return nil
}
