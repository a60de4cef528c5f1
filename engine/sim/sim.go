// Package sim is a scripted System One endpoint for tests, benchmarks and the demo.
// It understands nothing, names itself "simulated", and is never a default or a fallback.
package sim

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

// DefaultAddress is where usher sim listens.
const DefaultAddress = "127.0.0.1:8790"

const (
	maxBodyBytes = 32 << 20
	keptBodies   = 64
)

// Server answers POST /v1/systemone, and takes a new script at PUT /script. It is safe for concurrent use.
type Server struct {
	http.Handler

	mu       sync.Mutex
	script   Script
	requests int
	bodies   []string
}

type reply struct {
	Model   string                        `json:"model"`
	Answers map[string]systemone.Reported `json:"answers"`
	Usage   systemone.Usage               `json:"usage"`
}

// New returns an endpoint that follows script.
func New(script Script) *Server {
	mux := http.NewServeMux()
	s := &Server{Handler: http.MaxBytesHandler(mux, maxBodyBytes), script: script}
	mux.HandleFunc("POST /v1/systemone", s.decide)
	mux.HandleFunc("PUT /script", s.putScript)
	return s
}

// SetScript changes the behaviour from the next request on.
func (s *Server) SetScript(script Script) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script = script
}

// Requests counts the requests for answers so far.
func (s *Server) Requests() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests
}

// Bodies returns the latest requests, oldest first.
func (s *Server) Bodies() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.bodies)
}

func (s *Server) receive(body []byte) Script {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests++
	s.bodies = append(s.bodies[max(0, len(s.bodies)+1-keptBodies):], string(body))
	return s.script
}

func (s *Server) putScript(w http.ResponseWriter, r *http.Request) {
	var script Script
	source, err := io.ReadAll(r.Body)
	if err == nil {
		script, err = ParseScript(source)
	}
	if err != nil {
		refuse(w, http.StatusBadRequest, err.Error())
		return
	}
	s.SetScript(script)
	w.WriteHeader(http.StatusNoContent)
}

func (s *Server) decide(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		refuse(w, http.StatusRequestEntityTooLarge, "the request is too large or broke off")
		return
	}
	script := s.receive(body)
	if script.Key != "" && r.Header.Get("Authorization") != "Bearer "+script.Key {
		refuse(w, http.StatusUnauthorized, "wrong API key")
		return
	}
	var request struct {
		systemone.Request
		Model string `json:"model"`
	}
	if err = json.Unmarshal(body, &request); err == nil {
		err = request.Validate()
	}
	if err != nil {
		refuse(w, http.StatusUnprocessableEntity, err.Error())
		return
	}
	answered := reply{Model: endpoint.SimulatedModel, Answers: map[string]systemone.Reported{}, Usage: systemone.Usage{InputTokens: int64(len(body) / 4)}}
	state := strings.ToLower(string(request.State))
	for _, question := range request.Questions {
		answered.Answers[question.Name] = script.answer(question, request.Model, state)
	}
	delay := float64(script.DelayMs) + script.DelayPerKBMs*float64(len(body))/1000
	if wait(r, time.Duration(delay*float64(time.Millisecond))) && !script.Fault.strike(w, r, request.Request, &answered) {
		send(w, http.StatusOK, answered)
	}
}

// wait reports false if the caller hung up first.
func wait(r *http.Request, delay time.Duration) bool {
	if delay <= 0 {
		return true
	}
	select {
	case <-time.After(delay):
		return true
	case <-r.Context().Done():
		return false
	}
}

func refuse(w http.ResponseWriter, status int, message string) {
	send(w, status, struct {
		Error string `json:"error"`
	}{message})
}

func send[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	// A failed write means that the caller has gone.
	_ = json.MarshalWrite(w, body)
}
