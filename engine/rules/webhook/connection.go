// Package webhook sends signed messages, in the form of Standard Webhooks, to the addresses that admins have connected.
package webhook

import (
	"cmp"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/support/outbound"
)

const (
	secretPrefix = "whsec_"
	// Standard Webhooks asks for a key of 24 to 64 bytes.
	minSecretBytes, maxSecretBytes = 24, 64
	maxURLLength                   = 2048
	maxRooms                       = 1000
)

// Format is the shape of the body.
type Format string

// Slack's body also suits Mattermost and others that take its incoming webhooks.
const (
	Standard Format = "standard"
	Slack    Format = "slack"
)

// Settings are the parts of a connection that are no secret.
type Settings struct {
	Format Format `json:"format"`
	// Approvals announces approvals: those of Rooms, or of every room if it lists none. Nil is true.
	Approvals *bool    `json:"approvals"`
	Rooms     []string `json:"rooms"`
}

// Connection is one receiver. Its JSON form holds no secret.
type Connection struct {
	Name string `json:"name"`
	// Origin is the address less its path and query, which often are a credential.
	Origin string `json:"origin"`
	Settings
	// NeedsURL says that the address and secret were sealed under another server secret, and must be given again.
	NeedsURL bool `json:"needsUrl"`
	// Sealed is the credentials, encrypted.
	Sealed []byte `json:"-"`
}

// Credentials are stored encrypted, and never shown again.
type Credentials struct {
	URL    string `json:"url"`
	Secret string `json:"secret"`
}

// Draft is a connection being edited. An empty Secret is replaced by a new one.
type Draft struct {
	Settings
	Credentials
}

// Saved is a connection as it was just saved. Secret is set only if it was made just now.
type Saved struct {
	Connection
	Secret string `json:"secret,omitzero"`
}

// Store keeps connections and deliveries.
type Store interface {
	// Webhooks returns the named connections, or all of them if none is named.
	Webhooks(ctx context.Context, names ...string) ([]Connection, error)
	SaveWebhook(ctx context.Context, c Connection) error
	DeleteWebhook(ctx context.Context, name string) error
	// HeldDelivery returns a nil message if the delivery is no longer pending.
	HeldDelivery(ctx context.Context, id uuid.UUID) (connection string, m *Message, err error)
	// RecordAttempt counts an attempt. Any status but Pending erases the message.
	RecordAttempt(ctx context.Context, id uuid.UUID, status Status, failure string) error
}

// Service is safe for concurrent use.
type Service struct {
	store  Store
	sealer cipher.AEAD
	client *http.Client
}

// New returns a service whose credentials are sealed under secret, which replicas share and the database does not hold.
func New(store Store, secret []byte) (*Service, error) {
	key, err := hkdf.Key(sha256.New, secret, nil, "webhook credentials", 32)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	sealer, err := cipher.NewGCMWithRandomNonce(block)
	return &Service{store: store, sealer: sealer, client: outbound.NewClient()}, err
}

func (s *Service) unseal(c Connection) (credentials Credentials, ok bool) {
	plain, err := s.sealer.Open(nil, nil, c.Sealed, []byte(c.Name))
	ok = err == nil && json.Unmarshal(plain, &credentials) == nil
	return credentials, ok
}

// List returns the named connections, or all of them if none is named.
func (s *Service) List(ctx context.Context, names ...string) ([]Connection, error) {
	connections, err := s.store.Webhooks(ctx, names...)
	for i, c := range connections {
		_, ok := s.unseal(c)
		connections[i].NeedsURL = !ok
	}
	return connections, err
}

// Get returns one connection.
func (s *Service) Get(ctx context.Context, name string) (Connection, error) {
	if room.CheckID("name", name) != nil {
		return Connection{}, fault.NotFound("webhook", name)
	}
	found, err := s.List(ctx, name)
	if err != nil {
		return Connection{}, err
	}
	if len(found) == 0 {
		return Connection{}, fault.NotFound("webhook", name)
	}
	return found[0], nil
}

// Put applies edit to a connection, which it creates if need be.
func (s *Service) Put(ctx context.Context, name string, edit func(*Draft) error) (Saved, error) {
	if err := room.CheckID("name", name); err != nil {
		return Saved{}, err
	}
	found, err := s.store.Webhooks(ctx, name)
	if err != nil {
		return Saved{}, err
	}
	var draft Draft
	if len(found) > 0 {
		draft.Settings = found[0].Settings
		draft.Credentials, _ = s.unseal(found[0])
	}
	if err := edit(&draft); err != nil {
		return Saved{}, err
	}
	saved := Saved{Connection: Connection{Name: name}}
	if draft.Secret = strings.TrimSpace(draft.Secret); draft.Secret == "" {
		draft.Secret = newSecret()
		saved.Secret = draft.Secret
	}
	if saved.Origin, err = draft.normalise(); err != nil {
		return Saved{}, err
	}
	plain, err := json.Marshal(draft.Credentials)
	if err != nil {
		return Saved{}, err
	}
	saved.Settings, saved.Sealed = draft.Settings, s.sealer.Seal(nil, nil, plain, []byte(name))
	return saved, s.store.SaveWebhook(ctx, saved.Connection)
}

// Delete removes a connection with its deliveries.
func (s *Service) Delete(ctx context.Context, name string) error {
	if _, err := s.Get(ctx, name); err != nil {
		return err
	}
	return s.store.DeleteWebhook(ctx, name)
}

// WithoutCredentials validates a connection that comes from a file of settings. It NeedsURL until it is given one.
func WithoutCredentials(name, origin string, settings Settings) (Connection, error) {
	draft := Draft{Settings: settings, Credentials: Credentials{URL: origin, Secret: newSecret()}}
	origin, err := draft.normalise()
	if problem, ok := fault.As(err); ok && problem.Field == "url" {
		problem.Field = "origin"
	}
	return Connection{Name: name, Origin: origin, Settings: draft.Settings}, err
}

func newSecret() string {
	key := make([]byte, 32)
	rand.Read(key)
	return secretPrefix + base64.StdEncoding.EncodeToString(key)
}

func (d *Draft) normalise() (origin string, err error) {
	if err := fault.CheckLine("url", strings.TrimSpace(d.URL), maxURLLength); err != nil {
		return "", err
	}
	address, err := outbound.ParseURL(d.URL)
	if err != nil {
		return "", fault.Under("url", err)
	}
	key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(d.Secret, secretPrefix))
	if err != nil || len(key) < minSecretBytes || len(key) > maxSecretBytes {
		return "", fault.Field("secret", "Use %s and then %d to %d bytes in base64, or leave it out to have one made.", secretPrefix, minSecretBytes, maxSecretBytes)
	}
	d.URL, d.Format, d.Approvals = address.String(), cmp.Or(d.Format, Standard), cmp.Or(d.Approvals, new(true))
	if d.Format != Standard && d.Format != Slack {
		return "", fault.Field("format", "Use standard or slack.")
	}
	if d.Rooms = slices.Compact(slices.Sorted(slices.Values(d.Rooms))); len(d.Rooms) > maxRooms {
		return "", fault.Field("rooms", "List at most %d rooms, or none for every room.", maxRooms)
	}
	for _, id := range d.Rooms {
		if err := room.CheckID("rooms", id); err != nil {
			return "", err
		}
	}
	return address.Scheme + "://" + address.Host, nil
}
