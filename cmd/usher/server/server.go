// Package server starts and stops a whole Usher: its settings, database, application and listener.
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"usher/cmd/usher/app"
)

// Server is a running Usher.
type Server struct {
	*app.App
	// URL reaches the server from this machine.
	URL string
	// DataDir is absolute.
	DataDir string

	listener *Listener
	db       *Database
}

// Start returns once the server answers. The context bounds the start only.
func Start(ctx context.Context, settings Settings, version string) (*Server, error) {
	slog.SetDefault(settings.logger())
	config, err := settings.appConfig(version)
	if err != nil {
		return nil, err
	}
	secure, err := settings.tlsConfig()
	if err != nil {
		return nil, err
	}
	believeProxies, err := settings.proxies()
	if err != nil {
		return nil, err
	}
	// The database comes before the port, so that a second start names the cause that matters.
	db, err := settings.open(ctx)
	if err != nil {
		return nil, err
	}
	listener, err := Listen(settings.Addr)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	if secure != nil {
		listener.secure(secure)
	} else if listener.exposed() && len(settings.TrustedProxies) == 0 {
		slog.Warn("tokens and passwords cross the network unencrypted; set --tls-cert and --tls-key, or --trusted-proxies behind a proxy")
	}
	config.PublicURL = cmp.Or(config.PublicURL, listener.URL)
	application, err := app.New(ctx, config, db.Store)
	if err != nil {
		return nil, errors.Join(err, listener.socket.Close(), db.Close())
	}
	listener.Serve(believeProxies(application.Handler))
	return &Server{App: application, URL: listener.URL, DataDir: config.DataDir, listener: listener, db: db}, nil
}

// BuiltInDatabase reports whether the server runs its own PostgreSQL.
func (s *Server) BuiltInDatabase() bool {
	return s.db.cluster != nil
}

// RunUntil serves until ctx ends, then lets requests and shadow calls finish, and stops everything.
func (s *Server) RunUntil(ctx context.Context) error {
	err := s.listener.RunUntil(ctx)
	finishing, cancel := context.WithTimeout(context.Background(), shadowGrace)
	defer cancel()
	s.Close(finishing)
	return errors.Join(err, s.db.Close())
}
