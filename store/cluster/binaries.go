package cluster

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	postgres "github.com/fergusstrange/embedded-postgres/v2"
)

const (
	oldestMajor   = 15
	downloadMajor = 17
)

// programs are what an installation needs in its bin folder.
func programs() []string {
	return []string{"postgres", "initdb", "pg_ctl", "psql", "createdb"}
}

// chooseBinaries prefers an installed PostgreSQL: the version that made the cluster or, for a new cluster, the newest.
func chooseBinaries(ctx context.Context, dir *directory, chosen string, logger *slog.Logger) (postgres.PostgresVersion, postgres.BinaryProvider, error) {
	text, _ := os.ReadFile(filepath.Join(dir.file(dataFolder), "PG_VERSION"))
	wanted, _ := strconv.Atoi(strings.TrimSpace(string(text))) // Zero for a new cluster.

	candidates := []string{chosen}
	if chosen == "" {
		candidates = installations()
	}
	best, bestMajor := "", oldestMajor-1
	for _, folder := range candidates {
		if major := majorOf(ctx, folder); major > bestMajor && (wanted == 0 || major == wanted) {
			best, bestMajor = folder, major
		}
	}
	switch {
	case best != "":
		return useInstalled(dir, best, bestMajor)
	case chosen != "" && wanted != 0:
		return "", nil, fmt.Errorf("%s does not hold PostgreSQL %d, which made the database in %s", chosen, wanted, dir.path)
	case chosen != "":
		return "", nil, fmt.Errorf("%s does not hold PostgreSQL %d or newer: name the folder that has bin/postgres", chosen, oldestMajor)
	case wanted != 0:
		return download(dir, wanted, logger)
	default:
		return download(dir, downloadMajor, logger)
	}
}

func useInstalled(dir *directory, folder string, major int) (postgres.PostgresVersion, postgres.BinaryProvider, error) {
	folder, err := filepath.Abs(folder)
	if err == nil && dir.account != nil {
		folder, err = standIn(folder, dir.work)
	}
	return postgres.PostgresVersion(fmt.Sprintf("%d.0", major)), postgres.LocalProvider(folder), err
}

func download(dir *directory, major int, logger *slog.Logger) (postgres.PostgresVersion, postgres.BinaryProvider, error) {
	advice := fmt.Sprintf("install PostgreSQL %d, or set DATABASE_URL", major)
	version, pinned := map[int]postgres.PostgresVersion{15: postgres.V15, 16: postgres.V16, 17: postgres.V17, 18: postgres.V18}[major]
	if !pinned {
		return "", nil, fmt.Errorf("the database in %s needs another version of PostgreSQL: %s", dir.path, advice)
	}
	downloads := postgres.DownloadProvider{CacheDir: filepath.Join(dir.file(homeFolder), "downloads")}
	if _, err := os.Stat(downloads.CacheDir); err != nil {
		logger.Info("PostgreSQL is not installed; downloading it once", "version", version)
	}
	return version, postgres.ProviderFunc(func(ctx context.Context, request postgres.BinaryRequest) (*postgres.Installation, error) {
		installation, err := downloads.Acquire(ctx, request)
		if err != nil {
			return nil, fmt.Errorf("the download failed (%w): %s", err, advice)
		}
		return installation, nil
	}), nil
}

// installations lists where package managers put PostgreSQL, and the one on PATH.
func installations() []string {
	var folders []string
	for _, pattern := range []string{
		"/usr/lib/postgresql/*", "/usr/pgsql-*", "/usr/local/pgsql",
		"/opt/homebrew/opt/postgresql@*", "/usr/local/opt/postgresql@*",
		"/Applications/Postgres.app/Contents/Versions/*",
	} {
		matches, _ := filepath.Glob(pattern) // Only a malformed pattern fails.
		folders = append(folders, matches...)
	}
	if initdb, err := exec.LookPath("initdb"); err == nil {
		if initdb, err = filepath.EvalSymlinks(initdb); err == nil {
			folders = append(folders, filepath.Dir(filepath.Dir(initdb)))
		}
	}
	return folders
}

// majorOf is the major version of a complete installation, or zero.
func majorOf(ctx context.Context, folder string) int {
	for _, program := range programs() {
		if _, err := os.Stat(filepath.Join(folder, "bin", program)); err != nil {
			return 0
		}
	}
	var major int
	output, _ := exec.CommandContext(ctx, filepath.Join(folder, "bin", "pg_ctl"), "--version").Output()
	_, _ = fmt.Sscanf(string(output), "pg_ctl (PostgreSQL) %d", &major)
	return major
}
