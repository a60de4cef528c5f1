package hook

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"usher/engine/client"
	"usher/engine/client/guard"
	"usher/engine/support/userfile"
)

const (
	// seenEvery keeps the report off the path of nearly every call.
	seenEvery   = time.Minute
	seenTimeout = 500 * time.Millisecond
)

// Sighting says when an agent's host last called its hook.
type Sighting struct {
	Client   string    `json:"client" db:"client"`
	Agent    string    `json:"agent" db:"agent"`
	LastSeen time.Time `json:"lastSeenAt" db:"last_seen_at"`
}

// Report is what a hook sends to be seen.
type Report struct {
	Client string `json:"client"`
}

func (h *Host) seenFile() (string, error) {
	dir, err := guard.StateDir()
	return filepath.Join(dir, "seen", h.Name), err
}

// lastSeen is when the host last called a hook on this machine, or zero.
func (h *Host) lastSeen() time.Time {
	if file, err := h.seenFile(); err == nil {
		if info, err := os.Stat(file); err == nil {
			return info.ModTime()
		}
	}
	return time.Time{}
}

// reportSeen notes the host's call here and, if there is one, on the server. It works
// beside the decision and never affects it. Call wait before the process ends.
func (h *Host) reportSeen(ctx context.Context, server *client.Client) (wait func()) {
	file, err := h.seenFile()
	if h == own || err != nil || time.Since(h.lastSeen()).Abs() < seenEvery {
		return func() {}
	}
	var reporting sync.WaitGroup
	reporting.Go(func() {
		if userfile.Write(file, nil, userfile.Private) != nil || server == nil {
			return
		}
		ctx, cancel := context.WithTimeout(ctx, seenTimeout)
		defer cancel()
		_ = server.CallRoom(ctx, http.MethodPost, Report{h.Name}, nil, "clients")
	})
	return reporting.Wait
}

// reportAgain has the host's next call reported however recent its last, which a server may not have heard of.
func (h *Host) reportAgain() {
	if file, err := h.seenFile(); err == nil && time.Since(h.lastSeen()) < seenEvery {
		_ = os.Chtimes(file, time.Time{}, time.Now().Add(-seenEvery)) // At worst the report comes a little later.
	}
}
