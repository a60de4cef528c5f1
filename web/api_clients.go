package web

import (
	"net/http"

	"usher/engine/access"
	"usher/handlers/api"
)

func (s *Services) clientRoutes() []route {
	clients := api.Clients{Store: s.Store}
	return []route{
		{http.MethodGet, "/rooms/:id/clients", access.Read, clients.List},
		{http.MethodPost, "/rooms/:id/clients", access.Decide, clients.Report},
	}
}
