package storetest

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"

	"usher/store/cluster"
)

var sharedServer = sync.OnceValues(func() (server, error) {
	address := os.Getenv("USHER_TEST_DATABASE_URL")
	if address == "" {
		var err error
		if address, err = startThrowaway(); err != nil {
			return server{}, err
		}
	}
	parsed, err := url.Parse(address)
	if err != nil {
		return server{}, errors.New("USHER_TEST_DATABASE_URL is not a URL")
	}
	admin, err := sql.Open("postgres", address)
	return server{url: *parsed, admin: admin}, err
})

// Supervisor builds the cluster's supervisor, or finds it in Go's build cache, and returns its path.
func Supervisor() (string, error) {
	path, err := exec.Command("go", "tool", "-n", "embedded-postgres").Output()
	if err != nil {
		return "", fmt.Errorf("go tool -n embedded-postgres: %w", err)
	}
	return strings.TrimSpace(string(path)), nil
}

// startThrowaway starts a cluster that its supervisor stops when the test binary ends, however it ends.
func startThrowaway() (string, error) {
	supervisor, err := Supervisor()
	if err != nil {
		return "", err
	}
	dir, err := TempDirUntilExit()
	if err != nil {
		return "", err
	}
	running, err := cluster.Start(context.Background(), cluster.Options{
		Dir:        dir,
		Supervisor: supervisor,
		Settings:   map[string]string{"fsync": "off", "full_page_writes": "off", "shared_buffers": "64MB", "max_connections": "400"},
	})
	if err != nil {
		return "", err
	}
	return running.URL(), nil
}

// lifelines keeps the janitors' pipes from the garbage collector.
var lifelines struct {
	sync.Mutex
	pipes []io.Closer
}

// janitor waits for its input to close and for any cluster in the folder to stop, then removes the folder.
const janitor = `cat
for _ in $(seq 300); do [ -e "$1/postgres/data/postmaster.pid" ] && sleep 0.1; done
rm -rf "$1" "$(readlink "$1/postgres/work")"`

// TempDirUntilExit makes a folder that is removed after this process ends, also by a panic or a kill.
func TempDirUntilExit() (string, error) {
	dir, err := os.MkdirTemp("", "usher-test-")
	if err != nil {
		return "", err
	}
	cmd := exec.Command("sh", "-c", janitor, "janitor", dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // Out of reach of Ctrl-C.
	pipe, err := cmd.StdinPipe()
	if err != nil {
		return "", err
	}
	lifelines.Lock()
	defer lifelines.Unlock()
	lifelines.pipes = append(lifelines.pipes, pipe)
	return dir, cmd.Start()
}
