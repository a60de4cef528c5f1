package store

import (
	"context"

	"usher/engine/room/directory"
	"usher/engine/systemone/endpoint"
)

const upsertProfile = `
	INSERT INTO profiles (name, settings) VALUES ($1, $2)
	ON CONFLICT (name) DO UPDATE SET settings = excluded.settings, updated_at = now()`

// Profiles returns every profile.
func (s *Store) Profiles(ctx context.Context) ([]endpoint.Profile, error) {
	profiles, err := selectDocuments[endpoint.Profile](ctx, s.db, `SELECT settings FROM profiles`)
	return profiles, failed("read profiles", err)
}

// SaveProfile creates or replaces a profile.
func (s *Store) SaveProfile(ctx context.Context, profile endpoint.Profile) error {
	return s.execAndNotify(ctx, directory.ProfileTopic, profile.Name, upsertProfile, profile.Name, asDocument(profile))
}

// DeleteProfile removes a profile.
func (s *Store) DeleteProfile(ctx context.Context, name string) error {
	return s.execAndNotify(ctx, directory.ProfileTopic, name, `DELETE FROM profiles WHERE name = $1`, name)
}
