package guard

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"usher/engine/client"
	"usher/engine/support/userfile"
)

const (
	// forgetAfter matches the server's memory of an idle session.
	forgetAfter = 30 * 24 * time.Hour

	requestFile     = "request"
	maxRequestBytes = 64 << 10
)

// StateDir is the folder for what Usher keeps on the user's machine between calls.
func StateDir() (string, error) {
	if base := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "usher"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state", "usher"), err
}

// state is a session's folder, or empty if the user has no home. Each fact is
// a file of its own, so hooks that run side by side need no lock.
type state string

// stateOf leaves the server's address out, so that a result outlives a move of the server or a broken login.
func stateOf(config client.Config, sessionID string) state {
	dir, err := StateDir()
	if err != nil {
		return ""
	}
	key := digest(sessionID)
	if sessionID == "" {
		key = digest(config.Room, client.ReadClaims(config.Token).Subject)
	}
	return state(filepath.Join(dir, "sessions", key))
}

// offlineState is stateOf for a guard that has no token to tell its session by, and may not know its room.
func offlineState(room, sessionID string) state {
	return stateOf(client.Config{Room: room}, sessionID)
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}

func (s state) write(name string, content []byte) error {
	if s == "" {
		return errors.New("neither HOME nor XDG_STATE_HOME is set")
	}
	if _, err := os.Stat(string(s)); err != nil {
		forgetIdle(filepath.Dir(string(s)))
	}
	return userfile.Write(filepath.Join(string(s), name), content, userfile.Private)
}

func (s state) read(name string) ([]byte, error) {
	if s == "" {
		return nil, fs.ErrNotExist
	}
	return os.ReadFile(filepath.Join(string(s), name))
}

func (s state) remove(name string) {
	if s != "" {
		_ = os.Remove(filepath.Join(string(s), name))
	}
}

// list names the files that start with prefix. A folder that cannot be listed could not be written either.
func (s state) list(prefix string) []string {
	entries, _ := os.ReadDir(string(s))
	var names []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func forgetIdle(sessions string) {
	entries, _ := os.ReadDir(sessions)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > forgetAfter {
			_ = os.RemoveAll(filepath.Join(sessions, entry.Name()))
		}
	}
}

// Remember starts a turn with what the user asked for, in place of the request before. One that is
// too long is dropped rather than cut, since its end may limit what its start allows.
func (g *Guard) Remember(userRequest string) {
	g.state.remove(requestFile)
	g.EndTurn()
	if g.server != nil && len(userRequest) <= maxRequestBytes {
		_ = g.state.write(requestFile, []byte(Sendable(userRequest))) // Without it, nothing is authorised.
	}
}

// UserRequest returns what Remember kept.
func (g *Guard) UserRequest() string {
	text, _ := g.state.read(requestFile)
	return string(text)
}
