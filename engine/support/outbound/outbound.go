// Package outbound makes the HTTP client for every address that a user supplies. It follows no
// redirect and never connects to a link-local address, where clouds serve their credentials.
// Loopback and private addresses are allowed: that is where GPUs live.
package outbound

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// ErrRefusedAddress is returned for an address that Usher never contacts.
var ErrRefusedAddress = errors.New("Link-local and cloud metadata addresses are refused. Use the server's loopback, private or public address.")

// NewClient returns a guarded client. Callers bound each request with its context.
// It ignores proxy settings, since a proxy would do the dialling out of the guard's sight.
func NewClient() *http.Client {
	dialer := &net.Dialer{Control: guard}
	return &http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			DialContext:            dialer.DialContext,
			ForceAttemptHTTP2:      true,
			MaxIdleConnsPerHost:    128,
			IdleConnTimeout:        90 * time.Second,
			TLSHandshakeTimeout:    10 * time.Second,
			MaxResponseHeaderBytes: 64 << 10,
			HTTP2:                  &http.HTTP2Config{SendPingTimeout: 30 * time.Second},
		},
	}
}

// guard runs after name resolution, so a name that resolves to a refused address is caught too.
func guard(_, address string, _ syscall.RawConn) error {
	target, err := netip.ParseAddrPort(address)
	if err != nil || refused(target.Addr()) {
		return ErrRefusedAddress
	}
	return nil
}

func refused(addr netip.Addr) bool {
	addr = addr.WithZone("").Unmap()
	if nat64 := netip.MustParsePrefix("64:ff9b::/96"); nat64.Contains(addr) {
		addr, _ = netip.AddrFromSlice(addr.AsSlice()[12:])
	}
	return addr.IsLinkLocalUnicast() || addr.IsMulticast() ||
		addr == netip.MustParseAddr("fd00:ec2::254") || // AWS metadata over IPv6
		addr == netip.MustParseAddr("100.100.100.200") // Alibaba Cloud metadata
}

// ParseURL checks an address that a user typed. Its errors do not repeat it: it may hold a secret.
func ParseURL(text string) (*url.URL, error) {
	parsed, err := url.Parse(strings.TrimSpace(text))
	if err != nil || (parsed.Scheme != "http" && parsed.Scheme != "https") || parsed.Hostname() == "" {
		return nil, errors.New("Give a full address that starts with http:// or https://.")
	}
	if parsed.User != nil {
		return nil, errors.New("Remove the user name and password: the address is stored and shown.")
	}
	if port := parsed.Port(); port != "" {
		if _, err := strconv.ParseUint(port, 10, 16); err != nil {
			return nil, errors.New("The port is too high: ports end at 65535.")
		}
	}
	if addr, err := netip.ParseAddr(parsed.Hostname()); err == nil && refused(addr) {
		return nil, ErrRefusedAddress
	}
	return parsed, nil
}
