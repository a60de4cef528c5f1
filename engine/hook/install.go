package hook

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"usher/engine/client"
	"usher/engine/hook/settings"
	"usher/engine/support/userfile"
)

// Site is one settings file of a host.
type Site struct {
	Host *Host
	// File is the settings file, and Binary the usher that its hooks run.
	File, Binary string
	// Verify makes Install add the end of the turn, where the answer is verified.
	Verify bool

	loginFile string
	project   bool
}

// Site returns the user's settings, or those of the project in the working directory.
func (h *Host) Site(binary string, project bool) (Site, error) {
	home, noHome := os.UserHomeDir()
	logins, noLogins := loginDir()
	if err := cmp.Or(noHome, noLogins); err != nil {
		return Site{}, err
	}
	dir, name, login := cmp.Or(os.Getenv(h.layout.dirVariable), filepath.Join(home, h.layout.dir)), h.layout.userFile, h.Name
	if project {
		dir, name = h.layout.dir, h.layout.projectFile
	}
	file, err := filepath.Abs(filepath.Join(dir, name))
	if project {
		login += fmt.Sprintf("-%.4x", sha256.Sum256([]byte(file)))
	}
	return Site{Host: h, File: file, Binary: binary, loginFile: filepath.Join(logins, login+".json"), project: project}, err
}

// Installed is how an install came out.
type Installed struct {
	// StaticBecause is set if only the static rules protect.
	StaticBecause string
	// Login is the agent's own, unless the install is static.
	Login client.Config
	// Unrevoked is the room in which a token that was replaced is still valid.
	Unrevoked string
}

// Install adds Usher's hooks to the settings, in place of any earlier ones. given says which server
// and room to use. With static, or with no server or model to hand, it installs the static rules alone.
func (s Site) Install(ctx context.Context, given client.Config, static bool) (Installed, error) {
	doc, err := s.read()
	if err != nil {
		return Installed{}, err
	}
	installed := Installed{StaticBecause: "you asked for --static"}
	var person *client.Client
	var status client.RoomStatus
	if !static {
		if person, status, installed.StaticBecause, err = findServer(ctx, given); err != nil {
			return Installed{}, err
		}
	}
	loginFile := s.loginFile
	if installed.StaticBecause != "" {
		loginFile = ""
	}
	if err := s.Host.addEntries(doc, s.Binary, loginFile, s.Verify); err != nil {
		return Installed{}, s.unusable(err)
	}
	var agent login
	if loginFile != "" {
		if agent, err = agentLogin(ctx, person, status, s.Host); err != nil {
			return Installed{}, err
		}
	}
	if err := s.write(doc); err != nil {
		agent.revoke(ctx)
		return Installed{}, err
	}
	installed.Login = agent.Config
	s.Host.reportAgain()
	installed.Unrevoked, err = s.replaceLogin(ctx, agent)
	return installed, err
}

// findServer returns a server that can decide, or why there is none. A refusal is an error, since the user can mend it.
func findServer(ctx context.Context, given client.Config) (person *client.Client, status client.RoomStatus, whyNot string, err error) {
	if person, err = client.Find(given); err == nil {
		status, err = person.Status(ctx)
	}
	switch {
	case errors.Is(err, client.ErrNotLoggedIn):
		return nil, status, "you are not logged in to a server", nil
	case errors.Is(err, client.ErrUnreachable):
		return nil, status, "the server at " + person.Config().URL + " does not answer", nil
	case err == nil && LacksModel(status):
		return nil, status, "room " + person.Config().Room + " has no model, and would ask about every call", nil
	}
	return person, status, "", err
}

// Uninstall removes Usher's hooks and their token. unrevoked is as in Installed.
func (s Site) Uninstall(ctx context.Context) (found bool, unrevoked string, err error) {
	doc, err := s.read()
	if err != nil {
		return false, "", err
	}
	if found = s.Host.removeEntries(doc, s.Binary) > 0; found {
		bare := doc.Len("") == 0 || s.Host.layout.flat && doc.Len("") == 1 && doc.Get("version").Exists()
		if info, _ := os.Lstat(s.File); bare && info != nil && info.Mode().IsRegular() {
			err = os.Remove(s.File)
		} else {
			err = s.write(doc)
		}
	}
	if err == nil {
		unrevoked, err = s.replaceLogin(ctx, login{})
	}
	return found, unrevoked, err
}

func (s Site) read() (*settings.Document, error) {
	content, err := os.ReadFile(s.File)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	doc, err := settings.Parse(content)
	if err != nil {
		return nil, s.unusable(err)
	}
	return doc, nil
}

func (s Site) unusable(cause error) error {
	return fmt.Errorf("%s was left as it is: %w", s.File, cause)
}

// write keeps the file's mode, and a link to it from a folder of dotfiles.
func (s Site) write(doc *settings.Document) error {
	file, mode := s.File, userfile.Private
	if info, err := os.Stat(file); err == nil {
		mode = info.Mode().Perm()
		if file, err = filepath.EvalSymlinks(file); err != nil {
			return err
		}
	}
	return userfile.Write(file, doc.Bytes(), mode)
}
