// Package config exports all of a server's settings as one file, and imports such a file whole or not at all.
package config

import (
	"maps"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"usher/engine/fault"
	"usher/engine/pack/shelf"
	"usher/engine/room"
	"usher/engine/rules"
	"usher/engine/rules/webhook"
	"usher/engine/systemone/endpoint"
	"usher/engine/text/decode"
)

const (
	// Version is that of the file's format.
	Version = 1
	// MaxBytes is the largest file that is imported.
	MaxBytes = 30 << 20
)

// File is every setting, each list in the order of its names. It holds no key, token, webhook address or secret.
type File struct {
	Version  int                `json:"version"`
	Profiles []endpoint.Profile `json:"profiles"`
	Webhooks []Webhook          `json:"webhooks"`
	Packs    []Pack             `json:"packs"`
	Rooms    []Room             `json:"rooms"`

	// savedPacks has deleted versions too, since their numbers stay taken.
	savedPacks []shelf.Saved
}

// Webhook is a connection less its credentials.
type Webhook struct {
	Name   string `json:"name"`
	Origin string `json:"origin"`
	webhook.Settings
}

// Room is a room with its members and rules.
type Room struct {
	ID string `json:"id"`
	room.Settings
	Rules []rules.Rule `json:"rules"`

	// Key and Version are those of a room that is on the server.
	Key     int64 `json:"-"`
	Version int64 `json:"-"`
}

// Saved is the room as the directory knows it.
func (r *Room) Saved() *room.Room {
	return &room.Room{ID: r.ID, Key: r.Key, Version: r.Version, Settings: r.Settings}
}

// text is the same for the same settings.
func (f *File) text() ([]byte, error) {
	text, err := json.Marshal(f, json.Deterministic(true), jsontext.WithIndent("  "))
	return append(text, '\n'), err
}

// given is a file as it was brought. A list that it leaves out is nil.
type given struct {
	Version  int              `json:"version"`
	Profiles []jsontext.Value `json:"profiles"`
	Webhooks []jsontext.Value `json:"webhooks"`
	Packs    []jsontext.Value `json:"packs"`
	Rooms    []jsontext.Value `json:"rooms"`
}

// Read returns the JSON of a file as it was saved.
func Read(file []byte) (jsontext.Value, error) {
	if len(file) > MaxBytes {
		return nil, fault.New(fault.ClassTooLarge, "too_large", "The file is larger than %d MiB. Import it in parts: what a part leaves out is kept.", MaxBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil {
		return nil, err
	}
	doc, err := decode.Screen(text)
	if err == nil && doc.Kind() != '{' {
		return nil, errNotSettings()
	}
	return doc, err
}

func errNotSettings() error {
	return fault.New(fault.ClassInvalid, "not_settings",
		`This is not a file of Usher's settings, which is a JSON object with "version": %d and no comment or other text around it. Make one with "usher export config".`, Version)
}

func parse(file []byte) (*given, error) {
	doc, err := Read(file)
	if err != nil {
		return nil, err
	}
	// The version comes first, since a newer file would otherwise be refused for its unknown fields.
	var head struct {
		Version *int `json:"version"`
	}
	switch err := decode.Request(doc, &head); {
	case err != nil:
		return nil, err
	case head.Version == nil:
		return nil, errNotSettings()
	case *head.Version != Version:
		return nil, fault.Field("version", "This Usher reads version %d, and the file is version %d. Import it with the release that exported it.", Version, *head.Version)
	}
	g := new(given)
	return g, decode.Settings(doc, g)
}

type fields map[string]jsontext.Value

func fieldsOf[T any](value *T) (f fields, err error) {
	text, err := json.Marshal(value, json.Deterministic(true))
	if err == nil {
		err = json.Unmarshal(text, &f)
	}
	return f, err
}

// overlay reads an entry of the file. Each field that it gives is taken whole. One that every export has, and
// that it leaves out, keeps its current value; the rest are left out of an export when they are not set.
func overlay[T any](current *T, entry jsontext.Value) (result T, err error) {
	always, err := fieldsOf(&result)
	if err != nil {
		return result, err
	}
	merged, err := fieldsOf(current)
	if err != nil {
		return result, err
	}
	maps.DeleteFunc(merged, func(name string, _ jsontext.Value) bool { return always[name] == nil })
	if err := decode.Request(entry, &merged); err != nil {
		return result, err
	}
	text, err := json.Marshal(merged, json.Deterministic(true))
	if err == nil {
		err = decode.Settings(text, &result)
	}
	return result, err
}
