package harness

import (
	"net/http/httptest"
	"testing"

	"usher/engine/sim"
)

// Endpoint is a scripted model on a loopback port.
type Endpoint struct {
	*sim.Server
	URL string

	listener *httptest.Server
}

// Sim starts an endpoint that follows script until the test ends.
func Sim(t testing.TB, script sim.Script) *Endpoint {
	e := &Endpoint{Server: sim.New(script)}
	e.listener = httptest.NewServer(e.Server)
	e.URL = e.listener.URL
	t.Cleanup(e.Stop)
	return e
}

// Stop takes the endpoint down, so that nothing listens at its URL.
func (e *Endpoint) Stop() {
	e.listener.CloseClientConnections()
	e.listener.Close()
}

// Connect starts an endpoint and saves it as the profile of that name.
func (s *Server) Connect(profile string, script sim.Script) *Endpoint {
	s.t.Helper()
	e := Sim(s.t, script)
	s.Admin().Put("/profiles/"+profile, `{"baseUrl": "`+e.URL+`", "model": "`+profile+`-model"}`).OK()
	return e
}
