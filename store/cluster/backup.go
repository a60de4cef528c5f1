package cluster

import (
	"context"
	"database/sql"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"

	_ "github.com/lib/pq" // The driver that sql.Open names.
)

// Backup copies the cluster that runs at address into the data directory target, as it is at one moment.
func Backup(ctx context.Context, address, target string) error {
	parsed, err := url.Parse(address)
	if err != nil {
		return fmt.Errorf("%s is damaged: restart the server", urlFile)
	}
	programs, err := programsOf(ctx, address)
	if err != nil {
		return err
	}
	password, _ := parsed.User.Password()
	parsed.User = url.User(parsed.User.Username())
	if err := os.MkdirAll(filepath.Join(target, homeFolder), 0o700); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, filepath.Join(programs, "pg_basebackup"), "--dbname", parsed.String(), "--no-password",
		"--pgdata", filepath.Join(target, dataFolder), "--wal-method=stream", "--checkpoint=fast")
	cmd.Env = []string{"PGPASSWORD=" + password}
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("pg_basebackup: %w\n%s", err, output)
	}
	return writeDurably(filepath.Join(target, passwordFile), password)
}

// programsOf asks the server where it is installed, since its own version of pg_basebackup is needed.
func programsOf(ctx context.Context, address string) (folder string, err error) {
	db, err := sql.Open("postgres", address)
	if err != nil {
		return "", err
	}
	defer db.Close()
	if err := db.QueryRowContext(ctx, `SELECT setting FROM pg_config WHERE name = 'BINDIR'`).Scan(&folder); err != nil {
		return "", fmt.Errorf("find PostgreSQL's programs: %w", err)
	}
	return folder, nil
}
