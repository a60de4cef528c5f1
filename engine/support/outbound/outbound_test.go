package outbound

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
)

// The guard is called as a function: nothing here is dialled.
func TestTheGuardRefusesLinkLocalAddressesHoweverWritten(t *testing.T) {
	for address, refuse := range map[string]bool{
		"169.254.169.254:80": true, "169.254.0.1:443": true, "[::ffff:169.254.169.254]:80": true, "[64:ff9b::a9fe:a9fe]:80": true,
		"[fe80::1%eth0]:80": true, "[fd00:ec2::254]:80": true, "100.100.100.200:80": true, "224.0.0.1:80": true, "not an address": true,
		"127.0.0.1:11434": false, "[::1]:8080": false, "10.0.0.5:8700": false, "192.168.1.9:80": false, "100.64.0.7:80": false,
		"[fd12::1]:80": false, "203.0.113.9:443": false,
	} {
		if err := guard("tcp", address, nil); errors.Is(err, ErrRefusedAddress) != refuse {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestOnlyPlainWebAddressesParse(t *testing.T) {
	for text, ok := range map[string]bool{
		"HTTP://GPU:11434/\n": true, "https://[::1]/hook?a=b": true,
		"": false, "localhost:11434": false, "ftp://host": false, "http://": false, "http://host:70000": false,
		"http://user:secret@host": false, "http://169.254.169.254/": false, "http://[fe80::1]/": false,
	} {
		if _, err := ParseURL(text); (err == nil) != ok {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	server := httptest.NewServer(http.RedirectHandler("/elsewhere", http.StatusTemporaryRedirect))
	defer server.Close()
	response, err := NewClient().Get(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusTemporaryRedirect || response.Request.URL.Path != "" {
		t.Errorf("got %d from %s", response.StatusCode, response.Request.URL)
	}
}
