package access

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/golang-jwt/jwt/v5"
	"github.com/maypok86/otter/v2"
	"github.com/tidwall/gjson"

	"usher/engine/cache"
	"usher/engine/fault"
	"usher/engine/room"
)

const (
	maxTokenBytes    = 16 << 10
	cachedTokenBytes = 8 << 20
)

// Keys are the secrets that tokens are checked against.
type Keys struct {
	Secret []byte
	// ChatSecret, if set, admits a chat application's own tokens. Their roles grant nothing.
	ChatSecret []byte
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
	if err := CheckSecret("USHER_JWT_SECRET", keys.Secret); err != nil {
		return nil, err
	}
	if len(keys.ChatSecret) > 0 {
		if err := CheckSecret("USHER_CHAT_JWT_SECRET", keys.ChatSecret); err != nil {
			return nil, err
		}
		if bytes.Equal(keys.Secret, keys.ChatSecret) {
			return nil, errors.New("USHER_CHAT_JWT_SECRET equals USHER_JWT_SECRET, which would make the chat's admins Usher's; use two secrets")
		}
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
	if !ok {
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
	parseWith := func(secret []byte) (*jwt.Token, error) {
		return v.parser.ParseWithClaims(token, &claims, func(*jwt.Token) (any, error) { return secret, nil })
	}
	parsed, err := parseWith(v.keys.Secret)
	ours := err == nil
	if errors.Is(err, jwt.ErrTokenSignatureInvalid) && len(v.keys.ChatSecret) > 0 {
		parsed, err = parseWith(v.keys.ChatSecret)
	}
	switch {
	case err != nil:
		return bearer{}, explain(parsed, err)
	case room.CheckUser("sub", claims.Subject) != nil:
		return bearer{}, refuse("token_incomplete", "The token's sub claim is missing or is not a user's name.")
	case claims.Room != nil && *claims.Room == "":
		return bearer{}, refuse("token_incomplete", "The token's roomId claim is empty. Name a room, or leave the claim out.")
	}
	b := bearer{Principal{Subject: claims.Subject, AgentToken: claims.AgentToken}, claims.ExpiresAt.Time}
	if claims.Room != nil {
		b.Room = *claims.Room
	}
	b.Admin = ours && slices.ContainsFunc(gjson.ParseBytes(claims.Roles).Array(), func(role gjson.Result) bool {
		return role.Str == "owner" || role.Str == "admin"
	})
	return b, nil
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
	return refuse("token_signature", "The token's signature is wrong. Sign it with this server's USHER_JWT_SECRET.")
}

func refuse(code, message string) error {
	return fault.New(fault.ClassUnauthenticated, code, "%s", message)
}
