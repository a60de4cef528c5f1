package provider

import (
	"net/http"

	"usher/engine/systemone"
)

// Body returns what Send would post for a request. It never holds the key, which travels in a header.
func (t Target) Body(request systemone.Request) ([]byte, error) {
	return formatOf(t.Provider).encode(t, request, http.Header{})
}
