package server

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Together these stay under the 30 seconds after which service managers commonly kill.
const (
	requestGrace = 20 * time.Second
	shadowGrace  = 3 * time.Second
)

// Listener is an HTTP server that drains when it is stopped.
type Listener struct {
	// URL reaches it from this machine.
	URL string

	socket net.Listener
	http   *http.Server
	failed chan error
	// unused holds the connections that have sent nothing yet.
	unused sync.Map
}

// Listen takes the address. Requests wait until Serve is called.
func Listen(address string) (*Listener, error) {
	socket, err := net.Listen("tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("another program is listening on %s; stop it, or choose another address with --addr", address)
	} else if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --addr", err)
	}
	bound := socket.Addr().(*net.TCPAddr)
	host := bound.IP.String()
	if bound.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	return &Listener{URL: "http://" + net.JoinHostPort(host, strconv.Itoa(bound.Port)), socket: socket, failed: make(chan error, 1)}, nil
}

// secure makes the listener speak TLS. Call it before Serve.
func (l *Listener) secure(config *tls.Config) {
	l.socket, l.URL = tls.NewListener(l.socket, config), strings.Replace(l.URL, "http:", "https:", 1)
}

// exposed reports whether other machines can connect.
func (l *Listener) exposed() bool {
	return !l.socket.Addr().(*net.TCPAddr).IP.IsLoopback()
}

// Serve answers requests in the background.
func (l *Listener) Serve(handler http.Handler) {
	draining, drain := context.WithCancel(context.Background())
	// There is no write timeout: exports and live pages stream for as long as they need.
	l.http = &http.Server{
		Handler:           endWaitsWith(draining, handler),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ConnState:         l.noteUse,
		ErrorLog:          slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}
	l.http.RegisterOnShutdown(drain)
	l.http.RegisterOnShutdown(l.closeUnused)
	go func() { l.failed <- l.http.Serve(l.socket) }()
}

// RunUntil waits for ctx to end, and then for the requests in progress.
func (l *Listener) RunUntil(ctx context.Context) error {
	select {
	case err := <-l.failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), requestGrace)
	defer cancel()
	if l.http.Shutdown(grace) != nil {
		slog.Warn("cutting off requests that did not finish in time", "waited", requestGrace)
	}
	return l.http.Close()
}

// endWaitsWith ends event streams and long polls when draining ends, as they would never finish by themselves.
func endWaitsWith(draining context.Context, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet && (r.Header.Get("Accept") == "text/event-stream" || r.URL.Query().Has("wait")) {
			ctx, cancel := context.WithCancel(r.Context())
			defer cancel()
			defer context.AfterFunc(draining, cancel)()
			r = r.WithContext(ctx)
		}
		next.ServeHTTP(w, r)
	})
}

func (l *Listener) noteUse(conn net.Conn, state http.ConnState) {
	if state == http.StateNew {
		l.unused.Store(conn, conn)
	} else {
		l.unused.Delete(conn)
	}
}

// closeUnused drops the spare connections that browsers open, for which Shutdown would wait five seconds.
func (l *Listener) closeUnused() {
	for conn := range l.unused.Range {
		_ = conn.(net.Conn).Close()
	}
}
