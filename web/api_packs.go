package web

import (
	"net/http"

	"usher/engine/access"
	"usher/engine/pack/shelf"
	"usher/handlers/api"
)

func (s *Services) packRoutes(keeper *shelf.Keeper) []route {
	packs := api.Packs{Engine: s.Engine, Keeper: keeper}
	return []route{
		{http.MethodGet, "/packs", access.Administer, packs.List},
		{http.MethodGet, "/packs/:name", access.Administer, packs.Get},
		{http.MethodPut, "/packs/:name", access.Administer, packs.Put},
		{http.MethodDelete, "/packs/:name", access.Administer, packs.Delete},
		{http.MethodGet, "/packs/:name/versions", access.Administer, packs.Versions},
		{http.MethodPost, "/evals", access.Administer, packs.Eval},
	}
}
