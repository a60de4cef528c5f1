package server

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestOnlyTrustedProxiesCanNameTheClient(t *testing.T) {
	believe, err := Network{TrustedProxies: []string{"10.0.0.0/8", " 192.0.2.1"}}.proxies()
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ peer, forwardedFor, want string }{
		{"10.1.1.1:4000", "198.51.100.7", "198.51.100.7:0"},
		{"192.0.2.1:4000", "198.51.100.7, 10.2.2.2", "198.51.100.7:0"},
		{"10.1.1.1:4000", "203.0.113.9, 198.51.100.7", "198.51.100.7:0"},
		{"192.0.2.2:4000", "198.51.100.7", "192.0.2.2:0"},
		{"127.0.0.1:4000", "198.51.100.7", "127.0.0.1:0"},
		{"192.168.1.1:4000", "198.51.100.7", "192.168.1.1:0"},
		{"10.1.1.1:4000", "nonsense", "10.1.1.1:0"},
	} {
		request := httptest.NewRequest(http.MethodGet, "/", nil)
		request.RemoteAddr = test.peer
		request.Header.Set("X-Forwarded-For", test.forwardedFor)
		var got string
		believe(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { got = r.RemoteAddr })).ServeHTTP(nil, request)
		if got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}
