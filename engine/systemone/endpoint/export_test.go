package endpoint

import "net/http"

// UseTransport routes the pool's calls, so that a test can keep them inside a synctest bubble.
func (p *Pool) UseTransport(transport http.RoundTripper) { p.client.Transport = transport }
