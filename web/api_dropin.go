package web

import (
	"net/http"

	"usher/engine/access"
	"usher/handlers/api"
)

func (s *Services) dropInRoutes() []route {
	dropIn := api.DropIn{Engine: s.Engine}
	return []route{
		{http.MethodPost, "/rooms/:id/v1/systemone", access.Decide, dropIn.Answer},
		{http.MethodGet, "/rooms/:id/v1/models", access.Read, dropIn.Models},
	}
}
