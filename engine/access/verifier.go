package access

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/golang-jwt/jwt/v5"
	"github.com/maypok86/otter/v2"
	"github.com/tidwall/gjson"

	"usher/engine/fault"
	"usher/engine/room"
	"usher/engine/support/cache"
)

const (
	maxTokenBytes    = 16 << 10
	cachedTokenBytes = 8 << 20
)

// Keys are the secrets that tokens are checked against.
type Keys struct {
	Secret []byte
	// PreviousSecret, if set, is still accepted while Secret is being rotated.
	PreviousSecret []byte
	// ChatSecret, if set, admits a chat application's own tokens. Their roles grant nothing.
	ChatSecret []byte
	// Provider, if set, admits an identity provider's tokens.
	Provider *Provider
	// Root comes from the keyring, and outlasts rotation. Derive other keys from it, never from Secret.
	Root []byte
}

// Own lists the secrets that Usher's own tokens may be signed with, the current one first.
func (k Keys) Own() [][]byte {
	if len(k.PreviousSecret) == 0 {
		return [][]byte{k.Secret}
	}
	return [][]byte{k.Secret, k.PreviousSecret}
}

// Check refuses secrets that are short, or that would make the chat's admins Usher's.
func (k Keys) Check() error {
	names := []string{"USHER_JWT_SECRET", "USHER_JWT_PREVIOUS_SECRET"}
	for i, secret := range k.Own() {
		if err := CheckSecret(names[i], secret); err != nil {
			return err
		}
		if bytes.Equal(secret, k.ChatSecret) {
			return fmt.Errorf("USHER_CHAT_JWT_SECRET equals %s, which would make the chat's admins Usher's; use two secrets", names[i])
		}
	}
	if len(k.ChatSecret) > 0 {
		return CheckSecret("USHER_CHAT_JWT_SECRET", k.ChatSecret)
	}
	return nil
}

// Verifier turns bearer tokens into principals.
type Verifier struct {
	keys   Keys
	active func(agentToken string) bool
	parser *jwt.Parser
	// verified spares a busy agent the signature check. Expiry and revocation are checked on every call.
	verified cache.Of[string, bearer]
}

type bearer struct {
	Principal
	expires time.Time
	// recheck is set for a key that its provider may withdraw.
	recheck time.Time
}

// presentedClaims leaves roles untyped, because chat applications give it many shapes.
type presentedClaims struct {
	jwt.RegisteredClaims
	Roles      jsontext.Value `json:"roles"`
	Room       *string        `json:"roomId"`
	AgentToken string         `json:"usherAgentToken"`
}

// NewVerifier checks the keys. active reports whether an agent token has not been revoked.
func NewVerifier(keys Keys, active func(agentToken string) bool) (*Verifier, error) {
	if err := keys.Check(); err != nil {
		return nil, err
	}
	return &Verifier{
		keys:   keys,
		active: active,
		parser: jwt.NewParser(jwt.WithValidMethods([]string{"HS256"}), jwt.WithExpirationRequired(), jwt.WithStrictDecoding()),
		verified: otter.Must(&otter.Options[string, bearer]{
			MaximumWeight: cachedTokenBytes,
			Weigher:       func(token string, _ bearer) uint32 { return uint32(len(token)) },
		}),
	}, nil
}

// Verify reads the value of an Authorization header.
func (v *Verifier) Verify(authorization string) (Principal, error) {
	scheme, token, _ := strings.Cut(authorization, " ")
	if token = strings.TrimSpace(token); !strings.EqualFold(scheme, "Bearer") || token == "" {
		return Principal{}, refuse("token_missing", "The token is missing. Send `Authorization: Bearer <token>`; `usher token` makes one.")
	}
	b, ok := v.verified.GetIfPresent(token)
	if !ok || !b.recheck.IsZero() && time.Now().After(b.recheck) {
		var err error
		if b, err = v.parse(token); err != nil {
			return Principal{}, err
		}
		v.verified.Set(token, b)
	}
	if !time.Now().Before(b.expires) {
		return Principal{}, explain(nil, jwt.ErrTokenExpired)
	}
	if b.AgentToken != "" && !v.active(b.AgentToken) {
		return Principal{}, refuse("token_revoked", "The token was revoked. Ask an admin of the room for a new one.")
	}
	return b.Principal, nil
}

func (v *Verifier) parse(token string) (bearer, error) {
	if len(token) > maxTokenBytes {
		return bearer{}, refuse("token_malformed", "The token is longer than 16 KiB.")
	}
	var claims presentedClaims
	b, rolesCount, err := v.checkSignature(token, &claims)
	switch {
	case err != nil:
		return bearer{}, err
	case room.CheckUser("sub", claims.Subject) != nil:
		return bearer{}, refuse("token_incomplete", "The token's sub claim is missing or is not a user's name.")
	case claims.Room != nil && *claims.Room == "":
		return bearer{}, refuse("token_incomplete", "The token's roomId claim is empty. Name a room, or leave the claim out.")
	}
	b.Subject, b.AgentToken, b.expires = claims.Subject, claims.AgentToken, claims.ExpiresAt.Time
	if claims.Room != nil {
		b.Room = *claims.Room
	}
	b.Admin = rolesCount && slices.ContainsFunc(gjson.ParseBytes(claims.Roles).Array(), func(role gjson.Result) bool {
		return role.Str == "owner" || role.Str == "admin"
	})
	return b, nil
}

// checkSignature tries each key that could have signed the token, and fills claims.
func (v *Verifier) checkSignature(token string, claims *presentedClaims) (b bearer, rolesCount bool, err error) {
	var parsed *jwt.Token
	parseWith := func(secret []byte) {
		parsed, err = v.parser.ParseWithClaims(token, claims, func(*jwt.Token) (any, error) { return secret, nil })
	}
	for _, secret := range v.keys.Own() {
		if parseWith(secret); err == nil {
			return b, true, nil
		} else if !errors.Is(err, jwt.ErrTokenSignatureInvalid) {
			return b, false, explain(parsed, err)
		}
	}
	if v.keys.Provider.issued(parsed) {
		return bearer{recheck: time.Now().Add(keyRefresh)}, true, v.keys.Provider.check(token, claims)
	}
	if len(v.keys.ChatSecret) > 0 {
		if parseWith(v.keys.ChatSecret); err == nil {
			return b, false, nil
		}
	}
	return b, false, explain(parsed, err)
}

func explain(token *jwt.Token, err error) error {
	switch {
	case errors.Is(err, jwt.ErrTokenExpired):
		return refuse("token_expired", "The token has expired. Get a new one.")
	case errors.Is(err, jwt.ErrTokenNotValidYet):
		return refuse("token_not_yet_valid", "The token is not valid yet. Check the clock of whatever issued it.")
	case errors.Is(err, jwt.ErrTokenRequiredClaimMissing):
		return refuse("token_incomplete", "The token has no exp claim. Tokens must expire.")
	case errors.Is(err, jwt.ErrTokenMalformed):
		return refuse("token_malformed", "The token is malformed. Send a whole JWT whose sub and roomId are strings.")
	case token == nil || token.Method != jwt.SigningMethodHS256:
		return refuse("token_algorithm", "The token is unsigned or uses another algorithm. Sign it with HS256.")
	}
	return refuse("token_signature", "The token's signature is wrong, so it may be another server's. Get a new one, or sign it with this server's USHER_JWT_SECRET.")
}

func refuse(code, message string) error {
	return fault.New(fault.ClassUnauthenticated, code, "%s", message)
}
