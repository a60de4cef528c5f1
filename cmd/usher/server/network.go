package server

import (
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
)

// Network says how requests reach the server: over its own TLS, or through a proxy.
type Network struct {
	TLSCert        string   `help:"Serve HTTPS with this PEM certificate chain. A renewed file is picked up." name:"tls-cert" env:"USHER_TLS_CERT" placeholder:"FILE"`
	TLSKey         string   `help:"Its private key." name:"tls-key" env:"USHER_TLS_KEY" placeholder:"FILE"`
	TrustedProxies []string `help:"Addresses or ranges whose X-Forwarded-For is believed." env:"USHER_TRUSTED_PROXIES" placeholder:"CIDR"`
}

// tlsConfig is nil for plain HTTP.
func (n Network) tlsConfig() (*tls.Config, error) {
	if n.TLSCert == "" && n.TLSKey == "" {
		return nil, nil
	}
	if n.TLSCert == "" || n.TLSKey == "" {
		return nil, errors.New("--tls-cert and --tls-key go together")
	}
	pair, err := tls.LoadX509KeyPair(n.TLSCert, n.TLSKey)
	if err != nil {
		return nil, fmt.Errorf("--tls-cert and --tls-key: %w", err)
	}
	current := &certificate{files: n, pair: &pair, read: time.Now()}
	return &tls.Config{GetCertificate: current.get, NextProtos: []string{"h2", "http/1.1"}}, nil
}

// certificateRefresh is how long a certificate is served before its files are read again.
const certificateRefresh = time.Second

type certificate struct {
	files Network

	mu   sync.Mutex
	pair *tls.Certificate
	read time.Time
}

// get keeps the last good pair while a renewal has replaced only one of the files.
func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.read) > certificateRefresh {
		c.read = time.Now()
		if pair, err := tls.LoadX509KeyPair(c.files.TLSCert, c.files.TLSKey); err == nil {
			c.pair = &pair
		} else {
			slog.Warn("keeping the certificate that was read before", "error", err)
		}
	}
	return c.pair, nil
}

// proxies returns a middleware that takes a request's address from X-Forwarded-For, as far back as its proxies are trusted.
func (n Network) proxies() (func(http.Handler) http.Handler, error) {
	listed := strings.Fields(strings.Join(n.TrustedProxies, " "))
	if len(listed) == 0 {
		return func(next http.Handler) http.Handler { return next }, nil
	}
	trusted := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, each := range listed {
		_, network, err := net.ParseCIDR(each)
		if address := net.ParseIP(each); address != nil {
			network = &net.IPNet{IP: address, Mask: net.CIDRMask(8*net.IPv6len, 8*net.IPv6len)}
		} else if err != nil {
			return nil, fmt.Errorf("--trusted-proxies: %q is not an address or a range such as 10.0.0.0/8", each)
		}
		trusted = append(trusted, echo.TrustIPRange(network))
	}
	clientOf := echo.ExtractIPFromXFFHeader(trusted...)
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			forwarded := *r
			forwarded.RemoteAddr = net.JoinHostPort(clientOf(r), "0")
			next.ServeHTTP(w, &forwarded)
		})
	}, nil
}
