package account

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"usher/engine/fault"
)

// Limits on a password, in characters.
const (
	MinPasswordLength = 12
	maxPasswordLength = 1024
)

// Argon2id with OWASP's recommended cost. The prefix records it, in the PHC string format.
const (
	hashPrefix = "$argon2id$v=19$m=19456,t=2,p=1$"
	hashKiB    = 19456
	hashPasses = 2
)

func checkPassword(password, username string) error {
	switch length := utf8.RuneCountInString(password); {
	case length < MinPasswordLength:
		return fault.Field("password", "Use at least %d characters. A few unrelated words work well.", MinPasswordLength)
	case length > maxPasswordLength:
		return fault.Field("password", "Use at most %d characters.", maxPasswordLength)
	case strings.EqualFold(password, username):
		return fault.Field("password", "Choose something other than the username.")
	}
	return nil
}

// newHash checks a new password and hashes it.
func (s *Service) newHash(ctx context.Context, password, username string) (string, error) {
	if err := checkPassword(password, username); err != nil {
		return "", err
	}
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // It never fails.
	return s.hash(ctx, password, salt)
}

// matches takes as long for an account that has no hash, so its timing does not tell which names exist.
func (s *Service) matches(ctx context.Context, password, stored string) (bool, error) {
	encodedSalt, _, _ := strings.Cut(strings.TrimPrefix(stored, hashPrefix), "$")
	salt, _ := base64.RawStdEncoding.DecodeString(encodedSalt) // A damaged salt matches nothing.
	hash, err := s.hash(ctx, password, salt)
	return err == nil && subtle.ConstantTimeCompare([]byte(hash), []byte(stored)) == 1, err
}

func (s *Service) hash(ctx context.Context, password string, salt []byte) (string, error) {
	select {
	case s.hashing <- struct{}{}:
		defer func() { <-s.hashing }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	// Keyboards differ in how they compose an accented letter.
	key := argon2.IDKey(norm.NFC.Bytes([]byte(password)), salt, hashPasses, hashKiB, 1, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return hashPrefix + encode(salt) + "$" + encode(key), nil
}
