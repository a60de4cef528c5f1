package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"usher/engine/decision/audit"
	"usher/engine/support/userfile"
	"usher/store/cluster"
)

// Backup makes target a data directory of its own. It gets that name only once it is whole.
func (l Location) Backup(ctx context.Context, target string) (err error) {
	if os.Getenv("DATABASE_URL") != "" {
		return errors.New("this backs up the built-in database only; with DATABASE_URL, use pg_dump or your provider's backups, and keep the signing secret")
	}
	if _, err := os.Lstat(target); err == nil {
		return fmt.Errorf("%s exists already; name a new folder", target)
	}
	dir, err := l.Dir()
	if err != nil {
		return err
	}
	db, err := l.OpenExisting(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	draft, err := os.MkdirTemp(filepath.Dir(target), filepath.Base(target)+".unfinished-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)

	// The audit head is read first, so that the copied chain holds it.
	for _, name := range []string{secretFile, audit.HeadFile} {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err == nil {
			err = userfile.Write(filepath.Join(draft, name), text, userfile.Private)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := cluster.Backup(ctx, db.url, draft); err != nil {
		return err
	}
	return os.Rename(draft, target)
}
