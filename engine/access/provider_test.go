package access_test

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/MicahParks/jwkset"
	"github.com/golang-jwt/jwt/v5"

	"usher/engine/access"
	"usher/engine/fault"
)

type providerClaims struct {
	jwt.RegisteredClaims
	Roles []string `json:"roles"`
}

func TestAProvidersTokenNeedsItsKeyIssuerAndAudience(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	published := jwkset.NewMemoryStorage()
	publish := func(id string, key crypto.Signer) {
		jwk, err := jwkset.NewJWKFromKey(key.Public(), jwkset.JWKOptions{Metadata: jwkset.JWKMetadataOptions{KID: id}})
		must(err)
		must(published.KeyWrite(t.Context(), jwk))
	}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		keys, _ := published.JSONPublic(r.Context())
		_, _ = w.Write(keys)
	}))
	defer site.Close()
	rsaKey, _ := rsa.GenerateKey(rand.Reader, 2048)
	laterKey, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	strangersKey, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	publish("rsa", rsaKey)

	provider, err := access.NewProvider(t.Context(), site.URL, "https://id.test", "usher")
	must(err)
	verifier, err := access.NewVerifier(access.Keys{Secret: []byte(strings.Repeat("s", 32)), Provider: provider}, nil)
	must(err)
	publish("later", laterKey)

	sign := func(method jwt.SigningMethod, id string, key crypto.PrivateKey, edit func(*providerClaims)) string {
		claims := providerClaims{Roles: []string{"admin"}}
		claims.Subject, claims.Issuer, claims.Audience = "admin-1", "https://id.test", []string{"usher"}
		claims.ExpiresAt = jwt.NewNumericDate(time.Now().Add(time.Hour))
		if edit != nil {
			edit(&claims)
		}
		token := jwt.NewWithClaims(method, claims)
		token.Header["kid"] = id
		text, err := token.SignedString(key)
		must(err)
		return text
	}
	rs256 := func(edit func(*providerClaims)) string { return sign(jwt.SigningMethodRS256, "rsa", rsaKey, edit) }
	for _, test := range []struct{ name, token, code string }{
		{"RS256", rs256(nil), ""},
		{"ES256, by a key published since", sign(jwt.SigningMethodES256, "later", laterKey, nil), ""},
		{"a stranger's key", sign(jwt.SigningMethodES256, "later", strangersKey, nil), "token_signature"},
		{"an unknown key", sign(jwt.SigningMethodES256, "unknown", strangersKey, nil), "token_signature"},
		{"the public key as an HMAC secret", sign(jwt.SigningMethodHS256, "rsa", x509.MarshalPKCS1PublicKey(&rsaKey.PublicKey), nil), "token_signature"},
		{"another algorithm", sign(jwt.SigningMethodRS512, "rsa", rsaKey, nil), "token_algorithm"},
		{"another issuer", rs256(func(c *providerClaims) { c.Issuer = "https://other.test" }), "token_issuer"},
		{"no issuer", rs256(func(c *providerClaims) { c.Issuer = "" }), "token_issuer"},
		{"another audience", rs256(func(c *providerClaims) { c.Audience = []string{"wiki"} }), "token_audience"},
		{"no audience", rs256(func(c *providerClaims) { c.Audience = nil }), "token_audience"},
		{"no expiry", rs256(func(c *providerClaims) { c.ExpiresAt = nil }), "token_incomplete"},
	} {
		caller, err := verifier.Verify("Bearer " + test.token)
		var code string
		if refusal, ok := fault.As(err); ok {
			code = refusal.Code
		}
		if code != test.code || caller.Admin != (test.code == "") {
			t.Errorf("%s: got %+v and %v, want code %q", test.name, caller, err, test.code)
		}
	}
}
