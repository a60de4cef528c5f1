package directory

import (
	"context"
	"errors"
	"log/slog"

	"usher/engine/support/notice"
)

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
