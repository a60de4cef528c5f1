package client

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/golang-jwt/jwt/v5"

	"usher/engine/support/userfile"
	"usher/engine/text/decode"
)

// ErrNotLoggedIn means that neither the environment nor the login file gives a token.
var ErrNotLoggedIn = errors.New("no token: get one on a room's Agents tab in the console, then run `usher login` or set USHER_TOKEN")

// ConfigDir is the folder for the user's own Usher files.
func ConfigDir() (string, error) {
	if base := os.Getenv("XDG_CONFIG_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "usher"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".config", "usher"), err
}

// LoginFile is the file that usher login writes.
func LoginFile() (string, error) {
	dir, err := ConfigDir()
	return filepath.Join(dir, "login.json"), err
}

// FromEnvironment returns a client for USHER_URL, USHER_TOKEN and USHER_ROOM, or for the saved login.
func FromEnvironment() (*Client, error) {
	return Find(Config{})
}

// Find is FromEnvironment, except that the fields set in given come first.
func Find(given Config) (*Client, error) {
	config, err := Resolve(given)
	if err != nil {
		return nil, err
	}
	if config.Token == "" {
		return nil, ErrNotLoggedIn
	}
	return New(config)
}

// Resolve fills what given leaves empty from the environment and then from the login file.
// The saved token is sent only to the server that it was saved for.
func Resolve(given Config) (Config, error) {
	config := Config{
		URL:   cmp.Or(given.URL, os.Getenv("USHER_URL")),
		Token: cmp.Or(given.Token, os.Getenv("USHER_TOKEN")),
		Room:  cmp.Or(given.Room, os.Getenv("USHER_ROOM")),
	}
	// A token that is narrowed to a room is of no use in another.
	config.Room = cmp.Or(config.Room, ReadClaims(config.Token).Room)
	path, err := LoginFile()
	if err != nil || (config.URL != "" && config.Token != "" && config.Room != "") {
		return config, nil //nolint:nilerr // With no home folder there is no saved login.
	}
	saved, err := Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		return config, nil
	}
	if err != nil {
		return Config{}, err
	}
	if config.URL != "" && tidyURL(config.URL) != tidyURL(saved.URL) {
		return config, nil
	}
	return Config{URL: saved.URL, Token: cmp.Or(config.Token, saved.Token), Room: cmp.Or(config.Room, saved.Room)}, nil
}

// Load reads a file that Save wrote.
func Load(path string) (Config, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return Config{}, err
	}
	var config Config
	if text, err = decode.Screen(text); err != nil || json.Unmarshal(text, &config) != nil {
		return Config{}, fmt.Errorf("%s is damaged: run `usher login` again", path)
	}
	return config, nil
}

// Save writes the configuration to a file that only its owner can read, whole or not at all.
func (c Config) Save(path string) error {
	text, err := json.Marshal(c, jsontext.WithIndent("  "))
	if err != nil {
		return err
	}
	return userfile.Write(path, append(text, '\n'), userfile.Private)
}

// Claims are what a token says of itself. Only the server can tell whether they are true.
type Claims struct {
	jwt.RegisteredClaims
	Room string `json:"roomId"`
}

// ReadClaims returns empty claims for what is not a token.
func ReadClaims(token string) Claims {
	var claims Claims
	if _, _, err := jwt.NewParser().ParseUnverified(tidyToken(token), &claims); err != nil {
		return Claims{}
	}
	return claims
}
