package cluster_test

import (
	"database/sql"
	"errors"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"usher/store/cluster"
	"usher/store/storetest"
)

// These tests run in turn: a cluster's processes would inherit the lock of one started beside it.

func options(t *testing.T, dir string) cluster.Options {
	t.Helper()
	supervisor, err := storetest.Supervisor()
	must(t, err)
	return cluster.Options{Dir: dir, Supervisor: supervisor, Logger: slog.New(slog.DiscardHandler)}
}

// with runs use on a cluster in dir, and stops the cluster.
func with(t *testing.T, dir string, use func(*cluster.Cluster, *sql.DB)) {
	t.Helper()
	running, err := cluster.Start(t.Context(), options(t, dir))
	must(t, err)
	defer func() { must(t, running.Close()) }()
	use(running, storetest.Connect(t, running.URL()))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeNote(t *testing.T, db *sql.DB) {
	t.Helper()
	_, err := db.Exec(`CREATE TABLE notes AS SELECT 'kept' AS note`)
	must(t, err)
}

func readNote(db *sql.DB) error {
	var note string
	return db.QueryRow(`SELECT note FROM notes`).Scan(&note)
}

func TestDataSurvivesARestartAndACopyIntoAPrivateFolder(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o077))
	private := filepath.Join(t.TempDir(), "it's private")
	must(t, os.Mkdir(private, 0o700))
	dir, copied := filepath.Join(private, "data"), filepath.Join(private, "copy")
	with(t, dir, func(_ *cluster.Cluster, db *sql.DB) { writeNote(t, db) })

	must(t, os.CopyFS(copied, os.DirFS(dir)))
	for _, each := range []string{dir, copied} {
		with(t, each, func(_ *cluster.Cluster, db *sql.DB) { must(t, readNote(db)) })
	}
	if info, err := os.Stat(private); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the folder above was opened up: %v, %v", info, err)
	}
}

func TestRunningCluster(t *testing.T) {
	dir := t.TempDir()
	with(t, dir, func(running *cluster.Cluster, db *sql.DB) {
		t.Run("is durable and local", func(t *testing.T) {
			for setting, want := range map[string]string{"fsync": "on", "synchronous_commit": "on", "full_page_writes": "on", "listen_addresses": "127.0.0.1"} {
				var got string
				must(t, db.QueryRow(`SELECT current_setting($1)`, setting).Scan(&got))
				if got != want {
					t.Errorf("%s is %s, want %s", setting, got, want)
				}
			}
		})

		t.Run("needs its password", func(t *testing.T) {
			address, err := url.Parse(running.URL())
			must(t, err)
			address.User = url.UserPassword(address.User.Username(), "postgres")
			if err := storetest.Connect(t, address.String()).Ping(); err == nil || !strings.Contains(err.Error(), "password") {
				t.Errorf("got %v, want a refused password", err)
			}
		})

		t.Run("refuses a second start and stays reachable", func(t *testing.T) {
			if _, err := cluster.Start(t.Context(), options(t, dir)); !errors.Is(err, cluster.ErrInUse) {
				t.Fatalf("got %v, want ErrInUse", err)
			}
			address, err := cluster.RunningURL(dir)
			must(t, err)
			must(t, storetest.Connect(t, address).Ping())
		})

		t.Run("comes back at the same address after a crash", func(t *testing.T) {
			writeNote(t, db)
			crashed := postmaster(t, dir)
			must(t, syscall.Kill(crashed, syscall.SIGKILL))
			for deadline := time.Now().Add(time.Minute); postmaster(t, dir) == crashed || readNote(db) != nil; time.Sleep(50 * time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatalf("PostgreSQL did not come back: %v", readNote(db))
				}
			}
		})
	})
}

func postmaster(t *testing.T, dir string) int {
	t.Helper()
	text, _ := os.ReadFile(filepath.Join(dir, "postgres", "data", "postmaster.pid"))
	line, _, _ := strings.Cut(string(text), "\n")
	if pid, err := strconv.Atoi(line); err == nil {
		return pid
	}
	// The file is being replaced.
	time.Sleep(50 * time.Millisecond)
	return postmaster(t, dir)
}

func TestInterruptedFirstStartIsDoneAgain(t *testing.T) {
	dir := t.TempDir()
	failing := options(t, dir)
	failing.Settings = map[string]string{"no_such_setting": "1"}
	if _, err := cluster.Start(t.Context(), failing); err == nil {
		t.Fatal("started with an unknown setting")
	}
	with(t, dir, func(_ *cluster.Cluster, db *sql.DB) { writeNote(t, db) })
}

func TestMissingPiecesAreNamed(t *testing.T) {
	noSupervisor := cluster.Options{Dir: t.TempDir()}
	noBinaries := options(t, t.TempDir())
	noBinaries.Binaries = t.TempDir()
	noPassword := options(t, t.TempDir())
	must(t, os.MkdirAll(filepath.Join(noPassword.Dir, "postgres", "data"), 0o700))

	for want, broken := range map[string]cluster.Options{
		cluster.SupervisorName:     noSupervisor,
		"does not hold PostgreSQL": noBinaries,
		"restore that file":        noPassword,
	} {
		if _, err := cluster.Start(t.Context(), broken); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
