package web

import (
	"net/http"

	"usher/engine/access"
	"usher/handlers/api"
)

func (s *Services) messageRoutes() []route {
	messages := api.Messages{Engine: s.Engine, Chat: s.Chat, Store: s.Store}
	return []route{
		{http.MethodPost, "/rooms/:id/messages", access.Decide, messages.Decide},
		{http.MethodGet, "/rooms/:id/feed", access.Read, messages.Feed},
	}
}
