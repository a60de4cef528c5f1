package web

import (
	"net/http"

	"usher/engine/access"
	"usher/handlers/console/events"
)

func (s *Services) eventPages() []page {
	h := events.Handler{Rules: s.Rules, Directory: s.Engine.Directory, Store: s.Store}
	return []page{
		{http.MethodGet, "/console/events/rules", access.Configure, h.RulesPage},
		{http.MethodPost, "/console/events/rules/:room", access.Configure, h.SaveLimits},
		// No rule can be named ~new.
		{http.MethodGet, "/console/events/rules/:room/~new", access.Configure, h.EditorPage},
		{http.MethodPost, "/console/events/rules/:room/~new", access.Configure, h.Edit},
		{http.MethodGet, "/console/events/rules/:room/:name", access.Configure, h.EditorPage},
		{http.MethodPost, "/console/events/rules/:room/:name", access.Configure, h.Edit},
		{http.MethodPost, "/console/events/rules/:room/:name/enabled", access.Configure, h.Enable},
		{http.MethodPost, "/console/events/rules/:room/:name/delete", access.Configure, h.Delete},

		{http.MethodGet, "/console/events/activity", access.Configure, h.ActivityPage},
		{http.MethodPost, "/console/events/activity/:room/deliveries/:delivery/retry", access.Configure, h.Retry},
	}
}
