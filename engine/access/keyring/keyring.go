// Package keyring keeps the root key, from which the keys of webhooks, approvals and the audit chain derive.
// It is stored encrypted under the signing secret, so the database alone does not reveal it,
// and the signing secret can be rotated without changing it.
package keyring

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"log/slog"
)

const keyBytes = 32

// ErrLocked means that no stored key opens with the given secrets.
var ErrLocked = errors.New("no stored key opens with this signing secret: use the server's USHER_JWT_SECRET or --data-dir")

// Stored is one key, encrypted once for each secret.
type Stored struct {
	// ID is zero for a key that is not stored yet.
	ID      int64
	Wrapped [][]byte
}

// Store keeps keys.
type Store interface {
	// RootKeys lists them, oldest first.
	RootKeys(ctx context.Context) ([]Stored, error)
	// SaveRootKey stores what choose returns. Replicas take turns.
	SaveRootKey(ctx context.Context, choose func([]Stored) Stored) error
}

// Open returns the root key, making one if none opens, and leaves it encrypted under exactly the given secrets.
func Open(ctx context.Context, store Store, secrets ...[]byte) ([]byte, error) {
	locks, err := locksFor(secrets)
	if err != nil {
		return nil, err
	}
	var key []byte
	err = store.SaveRootKey(ctx, func(stored []Stored) (chosen Stored) {
		if chosen.ID, key = unlock(stored, locks); key == nil {
			if len(stored) > 0 {
				slog.WarnContext(ctx, "this database was used with another signing secret, so its webhooks and audit seals cannot be read; "+
					"give that secret as USHER_JWT_PREVIOUS_SECRET, and give every replica the same USHER_JWT_SECRET")
			}
			key = make([]byte, keyBytes)
			_, _ = rand.Read(key) // It never fails.
		}
		for _, lock := range locks {
			chosen.Wrapped = append(chosen.Wrapped, lock.Seal(nil, nil, key, nil))
		}
		return chosen
	})
	return key, err
}

// Read returns the root key and changes nothing.
func Read(ctx context.Context, store Store, secrets ...[]byte) ([]byte, error) {
	locks, err := locksFor(secrets)
	if err != nil {
		return nil, err
	}
	stored, err := store.RootKeys(ctx)
	if err != nil {
		return nil, err
	}
	if _, key := unlock(stored, locks); key != nil {
		return key, nil
	}
	return nil, ErrLocked
}

// unlock prefers the oldest key, so that a start with the wrong secret can be undone.
func unlock(stored []Stored, locks []cipher.AEAD) (id int64, key []byte) {
	for _, each := range stored {
		for _, wrapped := range each.Wrapped {
			for _, lock := range locks {
				if key, err := lock.Open(nil, nil, wrapped, nil); err == nil {
					return each.ID, key
				}
			}
		}
	}
	return 0, nil
}

func locksFor(secrets [][]byte) ([]cipher.AEAD, error) {
	locks := make([]cipher.AEAD, len(secrets))
	for i, secret := range secrets {
		key, err := hkdf.Key(sha256.New, secret, nil, "root key", keyBytes)
		if err != nil {
			return nil, err
		}
		block, err := aes.NewCipher(key)
		if err != nil {
			return nil, err
		}
		if locks[i], err = cipher.NewGCMWithRandomNonce(block); err != nil {
			return nil, err
		}
	}
	return locks, nil
}
