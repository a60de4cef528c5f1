package server

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"usher/engine/access"
	"usher/store"
	"usher/store/cluster"
)

const secretFile = "jwt-secret"

// Location says where a server keeps its data. The commands that work on that data embed it.
type Location struct {
	DataDir string `help:"Where the built-in database and generated secrets are kept. Default: ~/.local/share/usher, or /var/lib/usher for root." env:"USHER_DATA_DIR" placeholder:"DIR" type:"path"`
}

// Dir is the data directory's absolute path.
func (l Location) Dir() (string, error) {
	if l.DataDir == "" {
		return cluster.DefaultDir()
	}
	return filepath.Abs(l.DataDir)
}

// Secret is the key that signs API tokens: USHER_JWT_SECRET, or the one that the server generated.
func (l Location) Secret() ([]byte, error) {
	if secret := []byte(os.Getenv("USHER_JWT_SECRET")); len(secret) > 0 {
		return secret, access.CheckSecret("USHER_JWT_SECRET", secret)
	}
	dir, err := l.Dir()
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, secretFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("read the signing secret: %w\nRun this as the server's user with the server's --data-dir, after its first start, or set USHER_JWT_SECRET", err)
	}
	secret := []byte(strings.TrimSpace(string(text)))
	return secret, access.CheckSecret(path, secret)
}

// Secrets is Secret with the other secrets of the environment.
func (l Location) Secrets() (access.Keys, error) {
	secret, err := l.Secret()
	if err != nil {
		return access.Keys{}, err
	}
	keys := access.Keys{Secret: secret, PreviousSecret: []byte(os.Getenv("USHER_JWT_PREVIOUS_SECRET")), ChatSecret: []byte(os.Getenv("USHER_CHAT_JWT_SECRET"))}
	return keys, keys.Check()
}

// keys generates the secret if there is none yet.
func (l Location) keys() (access.Keys, error) {
	if _, err := l.Secret(); errors.Is(err, fs.ErrNotExist) {
		if err := l.generate(secretFile); err != nil {
			return access.Keys{}, fmt.Errorf("keep a signing secret in the data directory: %w; choose another with --data-dir", err)
		}
	}
	return l.Secrets()
}

// generate writes a random secret to the named file. Of two servers that start together, both keep the first's.
func (l Location) generate(name string) error {
	dir, err := l.Dir()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, ".draft-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(rand.Text() + rand.Text() + "\n")
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Link(draft.Name(), filepath.Join(dir, name)); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// Database is an open store, with the built-in PostgreSQL if this process started it.
type Database struct {
	*store.Store
	url     string
	cluster *cluster.Cluster
}

// open uses DATABASE_URL, or else starts the built-in PostgreSQL.
func (l Location) open(ctx context.Context) (*Database, error) {
	if url := os.Getenv("DATABASE_URL"); url != "" {
		opened, err := store.Open(ctx, url)
		if err != nil {
			return nil, fmt.Errorf("DATABASE_URL: %w", err)
		}
		return &Database{Store: opened, url: url}, nil
	}
	dir, err := l.Dir()
	if err != nil {
		return nil, err
	}
	running, err := cluster.Start(ctx, cluster.Options{Dir: dir, Binaries: os.Getenv("USHER_POSTGRES_DIR")})
	if err != nil {
		return nil, err
	}
	opened, err := store.Open(ctx, running.URL())
	if err != nil {
		return nil, errors.Join(err, running.Close())
	}
	return &Database{Store: opened, url: running.URL(), cluster: running}, nil
}

// OpenExisting opens a server's database for maintenance, whether or not the server is running.
func (l Location) OpenExisting(ctx context.Context) (*Database, error) {
	if os.Getenv("DATABASE_URL") != "" {
		return l.open(ctx)
	}
	dir, err := l.Dir()
	if err != nil {
		return nil, err
	}
	if err := cluster.Exists(dir); err != nil {
		return nil, fmt.Errorf("find the database: %w\nRun this as the server's user, with the server's --data-dir or DATABASE_URL", err)
	}
	db, err := l.open(ctx)
	if !errors.Is(err, cluster.ErrInUse) {
		return db, err
	}
	url, err := cluster.RunningURL(dir)
	if err != nil {
		return nil, err
	}
	opened, err := store.Open(ctx, url)
	if err != nil {
		return nil, err
	}
	return &Database{Store: opened, url: url}, nil
}

// Close closes the store, and stops PostgreSQL if this process started it.
func (d *Database) Close() error {
	err := d.Store.Close()
	if d.cluster != nil {
		err = errors.Join(err, d.cluster.Close())
	}
	return err
}
