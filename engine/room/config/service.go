package config

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/pack/shelf"
	"usher/engine/room/directory"
	"usher/engine/rules"
)

// Store keeps the settings.
type Store interface {
	// Settings returns all of them as they stood at one moment.
	Settings(ctx context.Context) (*File, error)
	// ChangeSettings holds off other changes while plan runs, and then commits all of its plan or none.
	ChangeSettings(ctx context.Context, author string, plan func(*File) (*Plan, error)) error
}

// Service is safe for concurrent use.
type Service struct {
	Store     Store
	Directory *directory.Directory
	Catalog   *kind.Catalog
	Rules     *rules.Service
	Packs     *shelf.Keeper
}

// FileName is what an export made now is called.
func FileName() string { return "usher-settings-" + time.Now().UTC().Format(time.DateOnly) + ".json" }

// Export returns the file.
func (s *Service) Export(ctx context.Context) ([]byte, error) {
	file, err := s.Store.Settings(ctx)
	if err != nil {
		return nil, err
	}
	return file.text()
}

// Options say how a file is imported.
type Options struct {
	// DryRun only works out the diff.
	DryRun bool
	// Prune deletes what the file's lists do not name.
	Prune bool
	// Expect, if set, is the Digest of a dry run. The import is refused unless it makes those very changes.
	Expect string
}

// Import brings the server's settings into line with a file.
func (s *Service) Import(ctx context.Context, author string, text []byte, options Options) (*Diff, error) {
	file, err := parse(text)
	if err != nil {
		return nil, err
	}
	p := &planner{directory: s.Directory, catalog: s.Catalog, prune: options.Prune}
	if options.DryRun {
		server, err := s.Store.Settings(ctx)
		if err != nil {
			return nil, err
		}
		return &p.Diff, p.plan(ctx, server, file)
	}
	// A caller who hangs up must not leave it unknown whether the change was made.
	ctx = context.WithoutCancel(ctx)
	plan := func(server *File) (*Plan, error) {
		if err := p.plan(ctx, server, file); err != nil {
			return nil, err
		}
		if options.Expect != "" && options.Expect != p.Digest {
			return nil, fault.New(fault.ClassConflict, "settings_changed",
				"The server's settings have changed since the preview, so nothing was imported. Look at the changes again.")
		}
		return &p.Plan, nil
	}
	return &p.Diff, s.Directory.ChangeAll(ctx, func() error {
		if err := s.Store.ChangeSettings(ctx, author, plan); err != nil {
			return err
		}
		p.Applied = true
		slog.InfoContext(ctx, "settings imported", "by", author, "changes", len(p.Changes))
		// Packs come before the rooms that pin them.
		if err := errors.Join(s.Packs.Reload(ctx), s.Rules.Reload(ctx, 0, "")); err != nil {
			slog.WarnContext(ctx, "imported packs and rules wait for their notice", "error", err)
		}
		return nil
	})
}
