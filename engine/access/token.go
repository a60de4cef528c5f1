package access

import (
	"fmt"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/google/uuid"

	"usher/engine/room"
)

// MinSecretBytes is the shortest secret that may sign tokens.
const MinSecretBytes = 32

// Grant is what a new token says about its bearer.
type Grant struct {
	Subject string
	Roles   []string
	Room    string
	// AgentToken makes the token revocable: it is valid only while the directory lists this ID.
	AgentToken string
	Expires    time.Time
}

// AgentToken describes a revocable token. The token itself is shown once and never kept.
type AgentToken struct {
	ID        uuid.UUID `json:"id" db:"id"`
	Room      string    `json:"roomId" db:"room_id"`
	Agent     string    `json:"agent" db:"agent"`
	CreatedBy string    `json:"createdBy" db:"created_by"`
	CreatedAt time.Time `json:"createdAt" db:"created_at"`
	ExpiresAt time.Time `json:"expiresAt" db:"expires_at"`
}

type issuedClaims struct {
	jwt.RegisteredClaims
	Roles      []string `json:"roles,omitempty"`
	Room       string   `json:"roomId,omitempty"`
	AgentToken string   `json:"usherAgentToken,omitempty"`
}

// CheckSecret refuses a signing secret that is short enough to guess.
func CheckSecret(name string, secret []byte) error {
	if len(secret) < MinSecretBytes {
		return fmt.Errorf("%s has %d bytes and needs %d or more; make one with `openssl rand -hex 32`", name, len(secret), MinSecretBytes)
	}
	return nil
}

// Sign makes an HS256 token.
func Sign(secret []byte, grant Grant) (string, error) {
	if err := room.CheckUser("sub", grant.Subject); err != nil {
		return "", err
	}
	return jwt.NewWithClaims(jwt.SigningMethodHS256, issuedClaims{
		RegisteredClaims: jwt.RegisteredClaims{
			Subject:   grant.Subject,
			IssuedAt:  jwt.NewNumericDate(time.Now()),
			ExpiresAt: jwt.NewNumericDate(grant.Expires),
		},
		Roles: grant.Roles, Room: grant.Room, AgentToken: grant.AgentToken,
	}).SignedString(secret)
}
