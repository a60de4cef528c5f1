package web

import (
	"net/http"
	"slices"

	"usher/engine/access"
	"usher/handlers/api"
)

func (s *Services) apiRoutes() []route {
	return slices.Concat(
		s.serviceRoutes(),
		s.operationRoutes(),
		s.profileRoutes(),
		s.roomRoutes(),
		s.decisionRoutes(),
		s.messageRoutes(),
		s.packRoutes(s.Packs),
		s.dropInRoutes(),
		s.ruleRoutes(),
		s.clientRoutes(),
		sessionRoutes(s.Ledger),
		s.oversightRoutes(s.Oversight),
		s.portabilityRoutes(s.Portability),
	)
}

func (s *Services) serviceRoutes() []route {
	service := api.Service{Version: s.Version, Engine: s.Engine, Store: s.Store}
	return []route{
		{http.MethodGet, "/healthz", public, service.Health},
		{http.MethodGet, "/readyz", public, service.Ready},
		{http.MethodGet, "/openapi.json", public, api.OpenAPI},
		{http.MethodGet, "/rooms/:id/status", access.Read, service.RoomStatus},
	}
}

func (s *Services) profileRoutes() []route {
	profiles := api.Profiles{Directory: s.Engine.Directory, Pool: s.Engine.Pool}
	return []route{
		{http.MethodGet, "/profiles", access.Administer, profiles.List},
		{http.MethodGet, "/profiles/:name", access.Administer, profiles.Get},
		{http.MethodPut, "/profiles/:name", access.Administer, profiles.Put},
		{http.MethodDelete, "/profiles/:name", access.Administer, profiles.Delete},
		{http.MethodPost, "/profiles/:name/test", access.Administer, profiles.Test},
	}
}

func (s *Services) roomRoutes() []route {
	rooms, tokens := api.Rooms{Directory: s.Engine.Directory}, api.Tokens{Directory: s.Engine.Directory}
	return []route{
		{http.MethodGet, "/rooms", anyToken, rooms.List},
		{http.MethodGet, "/rooms/:id", access.Configure, rooms.Get},
		{http.MethodPut, "/rooms/:id", configureOrCreate, rooms.Put},
		{http.MethodDelete, "/rooms/:id", access.Configure, rooms.Delete},
		{http.MethodGet, "/rooms/:id/members/:user", access.Configure, rooms.GetMember},
		{http.MethodPut, "/rooms/:id/members/:user", access.Configure, rooms.PutMember},
		{http.MethodDelete, "/rooms/:id/members/:user", access.Configure, rooms.DeleteMember},
		{http.MethodGet, "/rooms/:id/tokens", access.Configure, tokens.List},
		{http.MethodPost, "/rooms/:id/tokens", access.Configure, tokens.Issue},
		{http.MethodDelete, "/rooms/:id/tokens/:token", access.Configure, tokens.Revoke},
	}
}

func (s *Services) decisionRoutes() []route {
	decisions := api.Decisions{Engine: s.Engine, Store: s.Store}
	return []route{
		{http.MethodPost, "/rooms/:id/decisions/:kind", access.Decide, decisions.Decide},
		{http.MethodGet, "/rooms/:id/system-one-decisions", access.Read, decisions.List},
		{http.MethodGet, "/rooms/:id/system-one-decisions/:decision", access.Read, decisions.Get},
	}
}
