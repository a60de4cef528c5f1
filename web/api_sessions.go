package web

import (
	"net/http"

	"usher/engine/access"
	"usher/engine/gate/session"
	"usher/handlers/api"
)

func sessionRoutes(ledger *session.Ledger) []route {
	sessions := api.Sessions{Ledger: ledger}
	return []route{
		{http.MethodGet, "/rooms/:id/sessions", access.Read, sessions.List},
		{http.MethodGet, "/rooms/:id/sessions/:session", access.Read, sessions.Get},
		{http.MethodPost, "/rooms/:id/sessions/:session/clear", access.Approve, sessions.Clear},
	}
}
