package access

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"time"

	"github.com/MicahParks/keyfunc/v3"
	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/time/rate"

	"usher/engine/support/outbound"
)

// keyRefresh is how often a provider's keys are fetched, and how long a token is trusted without checking them.
const keyRefresh = 5 * time.Minute

// Provider admits the RS256 and ES256 tokens that an identity provider issues for Usher.
type Provider struct {
	keys   jwt.Keyfunc
	parser *jwt.Parser
}

// NewProvider fetches the keys at jwksURL, and keeps them fresh until ctx ends. A provider that is down is logged and tried again.
func NewProvider(ctx context.Context, jwksURL, issuer, audience string) (*Provider, error) {
	if issuer == "" || audience == "" {
		return nil, errors.New("USHER_JWKS_URL needs USHER_JWT_ISSUER and USHER_JWT_AUDIENCE, or tokens meant for other services would be admitted")
	}
	address, err := url.Parse(jwksURL)
	if err != nil || address.Host == "" || address.Scheme != "https" && (address.Scheme != "http" || !isLoopback(address.Hostname())) {
		return nil, errors.New("USHER_JWKS_URL must be an https:// address, or an http:// one on this machine")
	}
	keys, err := keyfunc.NewDefaultOverrideCtx(ctx, []string{jwksURL}, keyfunc.Override{
		Client: outbound.NewClient(), HTTPTimeout: 5 * time.Second, RefreshInterval: keyRefresh,
		// A new key is fetched when its first token comes, but made-up key IDs cannot flood the provider.
		RefreshUnknownKID: rate.NewLimiter(rate.Every(10*time.Second), 1), RateLimitWaitMax: 2 * time.Second,
		RefreshErrorHandlerFunc: func(string) func(context.Context, error) {
			return func(ctx context.Context, err error) {
				slog.WarnContext(ctx, "USHER_JWKS_URL gave no keys", "error", err)
			}
		},
	})
	if err != nil {
		return nil, fmt.Errorf("USHER_JWKS_URL: %w", err)
	}
	return &Provider{keys: keys.Keyfunc, parser: jwt.NewParser(
		jwt.WithValidMethods([]string{"RS256", "ES256"}), jwt.WithIssuer(issuer), jwt.WithAudience(audience),
		jwt.WithExpirationRequired(), jwt.WithStrictDecoding(),
	)}, nil
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// issued reports whether a token is for the provider to check. An HMAC is never checked against a public key.
func (p *Provider) issued(token *jwt.Token) bool {
	return p != nil && token != nil && (token.Method == jwt.SigningMethodRS256 || token.Method == jwt.SigningMethodES256)
}

func (p *Provider) check(token string, claims *presentedClaims) error {
	parsed, err := p.parser.ParseWithClaims(token, claims, p.keys)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, jwt.ErrTokenUnverifiable), errors.Is(err, jwt.ErrTokenSignatureInvalid):
		return refuse("token_signature", "The token is not signed by a key that the identity provider publishes. If that key is new, try again in ten seconds.")
	case errors.Is(err, jwt.ErrTokenInvalidIssuer), claims.Issuer == "":
		return refuse("token_issuer", "The token's iss claim is not this server's USHER_JWT_ISSUER.")
	case errors.Is(err, jwt.ErrTokenInvalidAudience), len(claims.Audience) == 0:
		return refuse("token_audience", "The token's aud claim does not name this server's USHER_JWT_AUDIENCE. Ask the provider for a token meant for Usher.")
	}
	return explain(parsed, err)
}
