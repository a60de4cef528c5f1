package web

import (
	"net/http"

	"usher/engine/access"
	"usher/handlers/api"
)

func (s *Services) ruleRoutes() []route {
	rules := api.Rules{Service: s.Rules, Store: s.Store}
	return []route{
		{http.MethodGet, "/rooms/:id/rules", access.Configure, rules.List},
		{http.MethodGet, "/rooms/:id/rules/:name", access.Configure, rules.Get},
		{http.MethodPut, "/rooms/:id/rules/:name", access.Configure, rules.Put},
		{http.MethodDelete, "/rooms/:id/rules/:name", access.Configure, rules.Delete},
		{http.MethodPost, "/rooms/:id/events", access.Decide, rules.Post},
		{http.MethodGet, "/rooms/:id/activity", access.Configure, rules.Activity},
	}
}
