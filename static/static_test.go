package static

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestFilesAreCachedOnlyUnderTheirOwnHash(t *testing.T) {
	server := httptest.NewServer(Handler())
	defer server.Close()
	for _, tc := range []struct {
		path, cache, kind, text string
		status                  int
		gzipped                 bool
	}{
		{Prefix() + "console.css", "immutable", "text/css", "--accent", http.StatusOK, true},
		{Prefix() + "vendor/inter-6.0.1/inter-latin-wght-normal.woff2", "immutable", "font/woff2", "wOF2", http.StatusOK, false},
		{Root + "000000000000/console.js", "no-store", "javascript", "data-copy", http.StatusOK, true},
		{Prefix() + "vendor", "", "text/plain", "not found", http.StatusNotFound, false},
	} {
		t.Run(tc.path, func(t *testing.T) {
			request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+tc.path, nil)
			reply, err := server.Client().Do(request)
			if err != nil {
				t.Fatal(err)
			}
			defer reply.Body.Close()
			body, _ := io.ReadAll(reply.Body)
			if reply.StatusCode != tc.status || reply.Uncompressed != tc.gzipped ||
				!strings.Contains(reply.Header.Get("Cache-Control"), tc.cache) ||
				!strings.Contains(reply.Header.Get("Content-Type"), tc.kind) ||
				!strings.Contains(string(body), tc.text) {
				t.Errorf("got %d, gzipped %t, %v", reply.StatusCode, reply.Uncompressed, reply.Header)
			}
		})
	}
}
