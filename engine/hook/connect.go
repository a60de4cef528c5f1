package hook

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"usher/engine/access"
	"usher/engine/client"
	"usher/engine/decision"
	"usher/engine/gate"
	"usher/engine/gate/resultcheck"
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
	status, err := server.Status(ctx)
	if err == nil && status.Can(access.Approve) {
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

// InstallsStatic is true of a room that enforces without a model, and so would ask about every call.
func InstallsStatic(profiles int, mode func(kind string) decision.Mode) bool {
	return profiles == 0 && (mode(gate.Name) == decision.Enforce || mode(resultcheck.Name) == decision.Enforce)
}

// LacksModel is InstallsStatic for a room as its server describes it.
func LacksModel(s client.RoomStatus) bool {
	return InstallsStatic(len(s.Profiles), func(kind string) decision.Mode { return s.Modes[kind] })
}
