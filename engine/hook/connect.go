package hook

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"usher/engine/access"
	"usher/engine/client"
	"usher/engine/decision"
)

// errandTimeout is for calls that ask no model.
const errandTimeout = 5 * time.Second

// Connect returns the client that a hook or the MCP server calls with. Unless loginFile names its token, it takes
// USHER_TOKEN, then a token that install made, that of the named host first, then a saved login that is not a person's.
func Connect(ctx context.Context, loginFile, host string) (*client.Client, error) {
	if loginFile == "" && os.Getenv("USHER_TOKEN") != "" {
		return client.FromEnvironment()
	}
	if loginFile == "" {
		loginFile = installedLogin(host)
	}
	if loginFile != "" {
		config, err := client.Load(loginFile)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, errors.New("the agent's token is missing: run `usher hook install` again")
		} else if err != nil {
			return nil, err
		}
		return client.New(config)
	}
	server, err := client.FromEnvironment()
	if err != nil {
		return nil, err
	}
	standing, err := StandingOf(ctx, server)
	if err == nil && standing.can(access.Approve) {
		err = errors.New("the saved login is a person's, and an agent needs a token of its own: run `usher hook install`")
	}
	return server, err
}

func loginDir() (string, error) {
	dir, err := client.ConfigDir()
	return filepath.Join(dir, "agents"), err
}

func installedLogin(host string) string {
	dir, err := loginDir()
	if err != nil {
		return ""
	}
	for _, name := range []string{host, claude.Name, codex.Name, gemini.Name, cursor.Name} {
		if file := filepath.Join(dir, name+".json"); exists(file) {
			return file
		}
	}
	return ""
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}

// Standing is who a token is in its room, and how the room decides.
type Standing struct {
	Subject     string                   `json:"subject"`
	Permissions []access.Permission      `json:"permissions"`
	Modes       map[string]decision.Mode `json:"modes"`
	Profiles    []string                 `json:"profiles"`
	// Concurrency is how many calls the first profile takes at once.
	Concurrency int `json:"concurrency"`
}

// StandingOf asks the server.
func StandingOf(ctx context.Context, server *client.Client) (Standing, error) {
	var standing Standing
	ctx, cancel := context.WithTimeout(ctx, errandTimeout)
	defer cancel()
	err := server.CallRoom(ctx, http.MethodGet, nil, &standing, "status")
	return standing, err
}

func (s Standing) can(permission access.Permission) bool {
	return slices.Contains(s.Permissions, permission)
}

// lacksModel is true of a room that would ask about every call.
func (s Standing) lacksModel() bool {
	return len(s.Profiles) == 0 && (s.Modes["gate"] == decision.Enforce || s.Modes["checkResult"] == decision.Enforce)
}
