package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	postgres "github.com/fergusstrange/embedded-postgres/v2"
	"github.com/gofrs/flock"
)

// The contents of a data directory.
const (
	lockFile     = "usher.lock"
	passwordFile = "database-password"
	urlFile      = "database-url"
	homeFolder   = "postgres"
	dataFolder   = "postgres/data"
	workFolder   = "postgres/work"
	// unfinishedFile exists from before initdb until the first successful start.
	unfinishedFile = "postgres/unfinished"
)

// ErrInUse means that another Usher is running on the data directory.
var ErrInUse = errors.New("another Usher is already running on this data directory")

// DefaultDir is the data directory of the current user.
func DefaultDir() (string, error) {
	if os.Geteuid() == 0 {
		return "/var/lib/usher", nil
	}
	if base := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "usher"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("no default data directory (%w): pass --data-dir", err)
	}
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Application Support", "usher"), nil
	}
	return filepath.Join(home, ".local", "share", "usher"), nil
}

// Exists returns the reason why no cluster can be found in dir, or nil.
func Exists(dir string) error {
	_, err := os.Stat(filepath.Join(dir, dataFolder))
	return err
}

// RunningURL is the address of the cluster that another process runs in dir. Use it after ErrInUse.
func RunningURL(dir string) (string, error) {
	url, err := os.ReadFile(filepath.Join(dir, urlFile))
	if err != nil {
		return "", fmt.Errorf("the Usher on %s is still starting or stopping, so try again: %w", dir, err)
	}
	return string(url), nil
}

// directory is a data directory that this process has to itself.
type directory struct {
	path string
	lock *flock.Flock
	// home is a locked handle on homeFolder that every PostgreSQL process inherits.
	home *os.File
	// work holds PostgreSQL's log and scratch files for one run.
	work     string
	workLock *flock.Flock
	// account runs PostgreSQL when Usher runs as root. Otherwise it is nil.
	account *postgres.User
}

func openDirectory(ctx context.Context, path string) (*directory, error) {
	path, err := filepath.Abs(path)
	if err == nil {
		err = os.MkdirAll(filepath.Join(path, homeFolder), 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("create the data directory: %w; choose another with --data-dir", err)
	}
	d := &directory{path: path, lock: flock.New(filepath.Join(path, lockFile))}
	locked, err := d.lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock the data directory: %w; run as its owner, or choose another with --data-dir", err)
	}
	if !locked {
		return nil, fmt.Errorf("%s: %w; stop it, or choose another with --data-dir", path, ErrInUse)
	}
	if err := d.prepare(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("prepare %s: %w", path, err), d.close())
	}
	return d, nil
}

func (d *directory) file(name string) string {
	return filepath.Join(d.path, name)
}

func (d *directory) prepare(ctx context.Context) error {
	if err := d.takeOverHome(ctx); err != nil {
		return err
	}
	if err := d.discardUnfinishedCluster(); err != nil {
		return err
	}
	// PostgreSQL refuses a data folder that a copy has opened to others.
	if err := os.Chmod(d.file(dataFolder), 0o700); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := d.removeWork(); err != nil {
		return err
	}
	if os.Geteuid() == 0 {
		return d.prepareForRoot()
	}
	d.work = d.file(workFolder)
	return os.Mkdir(d.work, 0o700)
}

// takeOverHome waits for the PostgreSQL of a killed Usher to be gone. Its processes
// inherited the lock on the home folder, so the lock is free exactly when the last has ended.
func (d *directory) takeOverHome(ctx context.Context) error {
	folder, err := os.Open(d.file(homeFolder))
	if err != nil {
		return err
	}
	defer folder.Close()
	// A duplicate survives exec. Its number is well above those that exec shuffles.
	const lowestNumber = 100
	fd, _, errno := syscall.Syscall(syscall.SYS_FCNTL, folder.Fd(), syscall.F_DUPFD, lowestNumber)
	if errno != 0 {
		return errno
	}
	d.home = os.NewFile(fd, folder.Name())

	ctx, cancel := context.WithTimeout(ctx, 2*stopTimeout)
	defer cancel()
	for asked := false; ; asked = true {
		err := syscall.Flock(int(fd), syscall.LOCK_EX|syscall.LOCK_NB)
		if !errors.Is(err, syscall.EWOULDBLOCK) {
			return err
		}
		if !asked {
			d.askPostgresToStop()
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("wait for the PostgreSQL of an earlier run to stop: %w", ctx.Err())
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// askPostgresToStop covers the case that the supervisor was killed together with Usher.
func (d *directory) askPostgresToStop() {
	text, _ := os.ReadFile(filepath.Join(d.file(dataFolder), "postmaster.pid"))
	firstLine, _, _ := strings.Cut(string(text), "\n")
	if pid, err := strconv.Atoi(firstLine); err == nil && pid > 1 {
		_ = syscall.Kill(pid, syscall.SIGINT) // It may have just ended.
	}
}

// discardUnfinishedCluster removes what an interrupted first start left, which never held any data.
func (d *directory) discardUnfinishedCluster() error {
	if _, err := os.Stat(d.file(unfinishedFile)); err == nil {
		return os.RemoveAll(d.file(dataFolder))
	}
	if _, err := os.Stat(d.file(dataFolder)); errors.Is(err, fs.ErrNotExist) {
		return os.WriteFile(d.file(unfinishedFile), nil, 0o600)
	}
	return nil
}

// password is made along with the cluster and kept for its life.
func (d *directory) password() (string, error) {
	if _, err := os.Stat(d.file(unfinishedFile)); err == nil {
		password := rand.Text()
		return password, writeDurably(d.file(passwordFile), password)
	}
	password, err := os.ReadFile(d.file(passwordFile))
	if err != nil {
		return "", fmt.Errorf("read the database's password: %w; restore that file from a backup of the data directory", err)
	}
	return strings.TrimSpace(string(password)), nil
}

// announce marks the cluster as complete and publishes its address to other commands.
func (d *directory) announce(url string) error {
	if err := os.RemoveAll(d.file(unfinishedFile)); err != nil {
		return err
	}
	// A mark that came back after a power cut would discard real data.
	if err := d.home.Sync(); err != nil {
		return err
	}
	return writeDurably(d.file(urlFile), url)
}

// removeWork also follows the link that prepareForRoot leaves.
func (d *directory) removeWork() error {
	link := d.file(workFolder)
	if target, err := os.Readlink(link); err == nil && strings.HasPrefix(filepath.Base(target), d.rootWorkPrefix()) {
		if err := os.RemoveAll(target); err != nil {
			return err
		}
	}
	return os.RemoveAll(link)
}

func (d *directory) close() error {
	var err error
	if d.work != "" {
		err = d.removeWork()
	}
	if d.workLock != nil {
		err = errors.Join(err, d.workLock.Close())
	}
	if d.home != nil {
		err = errors.Join(err, d.home.Close())
	}
	return errors.Join(err, os.RemoveAll(d.file(urlFile)), d.lock.Close())
}

func writeDurably(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_SYNC, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
