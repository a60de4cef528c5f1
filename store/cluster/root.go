package cluster

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	postgres "github.com/fergusstrange/embedded-postgres/v2"
	"github.com/gofrs/flock"
)

// PostgreSQL refuses to run as root. This file lets it run under another
// account, without loosening the permissions of any folder above its own.

// rootWorkPrefix differs between data directories, so that a copy never removes the original's work folder.
func (d *directory) rootWorkPrefix() string {
	return fmt.Sprintf("usher-postgres-%08x-", crc32.ChecksumIEEE([]byte(d.path)))
}

func (d *directory) prepareForRoot() error {
	if runtime.GOOS != "linux" {
		return errors.New("the built-in database cannot run under root on this system: run Usher as an ordinary user, or set DATABASE_URL")
	}
	account, err := findAccount()
	if err != nil {
		return err
	}
	d.account = &account
	if err := d.home.Chmod(0o711); err != nil {
		return err
	}
	if err := handOver(d.file(dataFolder), account); err != nil {
		return err
	}
	// Programs are run from the work folder, so the account must reach it by name. TMPDIR may be private.
	if d.work, err = os.MkdirTemp("/tmp", d.rootWorkPrefix()); err != nil {
		return err
	}
	// The library's copies of the programs must be open to the account. Secrets are given their own modes.
	syscall.Umask(0o022)
	// systemd spares a locked folder when it clears out old temporary files.
	d.workLock = flock.New(d.work, flock.SetFlag(os.O_RDONLY))
	return errors.Join(os.Symlink(d.work, d.file(workFolder)), os.Chmod(d.work, 0o711), d.workLock.RLock())
}

// dataForPostgres names the data folder. Under root it goes through the inherited
// handle, since the folders above, such as root's home, may be closed to the account.
func (d *directory) dataForPostgres() string {
	if d.account == nil {
		return d.file(dataFolder)
	}
	return fmt.Sprintf("/proc/self/fd/%d/%s", d.home.Fd(), filepath.Base(dataFolder))
}

func findAccount() (postgres.User, error) {
	for _, name := range []string{"usher", "postgres", "nobody"} {
		found, err := user.Lookup(name)
		if err != nil {
			continue
		}
		uid, uidErr := strconv.ParseUint(found.Uid, 10, 32)
		gid, gidErr := strconv.ParseUint(found.Gid, 10, 32)
		return postgres.User{UID: uint32(uid), GID: uint32(gid)}, errors.Join(uidErr, gidErr)
	}
	return postgres.User{}, errors.New("PostgreSQL cannot run as root: add an account for it with `useradd --system usher`")
}

// handOver gives the account a cluster that root restored or copied.
func handOver(data string, account postgres.User) error {
	info, err := os.Stat(data)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if stat, ok := info.Sys().(*syscall.Stat_t); ok && stat.Uid == account.UID {
		return nil
	}
	// The top folder comes last, so that an interrupted walk is done again.
	err = filepath.WalkDir(data, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || path == data {
			return err
		}
		return os.Lchown(path, int(account.UID), int(account.GID))
	})
	if err != nil {
		return err
	}
	return os.Lchown(data, int(account.UID), int(account.GID))
}

// standIn returns an installation for the library to copy for the account. Where the account can
// run the real one, that is a folder of scripts that call it: an installation can be all of /usr.
func standIn(installation, work string) (string, error) {
	if !reachableByAll(installation) {
		return installation, nil
	}
	folder := filepath.Join(work, "stand-in")
	if err := os.MkdirAll(filepath.Join(folder, "bin"), 0o755); err != nil {
		return "", err
	}
	for _, program := range programs() {
		quoted := strings.ReplaceAll(filepath.Join(installation, "bin", program), `'`, `'\''`)
		script := "#!/bin/sh\nexec '" + quoted + "' \"$@\"\n"
		if err := os.WriteFile(filepath.Join(folder, "bin", program), []byte(script), 0o755); err != nil {
			return "", err
		}
	}
	return folder, nil
}

func reachableByAll(folder string) bool {
	info, err := os.Stat(folder)
	if err != nil || info.Mode()&0o001 == 0 {
		return false
	}
	parent := filepath.Dir(folder)
	return parent == folder || reachableByAll(parent)
}
