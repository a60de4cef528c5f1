package cli

import (
	"context"
	"fmt"

	"usher/cmd/usher/server"
)

type backupCommand struct {
	Target string `arg:"" help:"A folder that does not exist yet." type:"path"`
	server.Location
}

func (*backupCommand) Help() string {
	return `The backup is a data directory of its own, with the generated secrets in it, so keep it private. To restore:

    cp -Rp BACKUP DIR && usher serve --data-dir DIR`
}

func (b *backupCommand) Run(ctx context.Context) error {
	if err := b.Backup(untilInterrupted(ctx), b.Target); err != nil {
		return err
	}
	fmt.Printf("Backed up to %s. To restore, start a server with --data-dir set to a copy of it.\n", b.Target)
	return nil
}
