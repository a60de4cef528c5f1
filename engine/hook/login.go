package hook

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"usher/engine/access"
	"usher/engine/client"
	"usher/engine/decision"
)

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
	err := inRoom(ctx, server, http.MethodGet, nil, &standing, "status")
	return standing, err
}

func (s Standing) can(permission access.Permission) bool {
	return slices.Contains(s.Permissions, permission)
}

// lacksModel is true of a room that would ask about every call.
func (s Standing) lacksModel() bool {
	return len(s.Profiles) == 0 && (s.Modes["gate"] == decision.Enforce || s.Modes["checkResult"] == decision.Enforce)
}

func inRoom(ctx context.Context, server *client.Client, method string, body, into any, segments ...string) error {
	path, err := server.RoomPath(segments...)
	if err != nil {
		return err
	}
	return server.Call(ctx, method, path, body, into)
}

// login is an agent's token as install saves it.
type login struct {
	client.Config
	// IssuedID names a token that install issued, and so may revoke.
	IssuedID string `json:"tokenId,omitzero"`
}

// agentLogin has a token issued for a host, unless the person's login is an agent's already.
func agentLogin(ctx context.Context, person *client.Client, standing Standing, host *Host) (login, error) {
	made := login{Config: person.Config()}
	if standing.can(access.Decide) && !standing.can(access.Approve) {
		return made, nil
	}
	if !standing.can(access.Configure) {
		return login{}, fmt.Errorf("only an admin of room %s can make an agent token: ask one for a token from the room's Agents page, and run this with it as USHER_TOKEN", made.Room)
	}
	request := struct {
		Agent string `json:"agent"`
	}{standing.Subject + "-" + host.Name}
	var issued struct {
		ID    string `json:"id"`
		Token string `json:"token"`
	}
	err := inRoom(ctx, person, http.MethodPost, request, &issued, "tokens")
	made.Token, made.IssuedID = issued.Token, issued.ID
	return made, err
}

// revoke ends a token that install issued. It reports false if that token is still valid.
func (l login) revoke(ctx context.Context) bool {
	if l.IssuedID == "" {
		return true
	}
	ctx, cancel := context.WithTimeout(ctx, errandTimeout)
	defer cancel()
	person, err := client.Find(client.Config{Room: l.Room})
	if err != nil || person.Config().URL != l.URL {
		return false
	}
	err = inRoom(ctx, person, http.MethodDelete, nil, nil, "tokens", l.IssuedID)
	refusal, refused := errors.AsType[*client.Error](err)
	return err == nil || refused && refusal.Status == http.StatusNotFound
}
