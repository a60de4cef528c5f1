package web

import (
	"net/http"

	"usher/engine/access"
	"usher/handlers/console"
	"usher/handlers/console/chat"
)

func (s *Services) chatPages(site *console.Site) []page {
	h := chat.Handler{Engine: s.Engine, Chat: s.Chat, Store: s.Store}
	site.Slots.Kind = append(site.Slots.Kind, h.KindPanel)
	site.Slots.KindOptions = append(site.Slots.KindOptions, chat.KindOptions())
	site.Slots.Decision = append(site.Slots.Decision, h.ResultPanel)
	return []page{
		{http.MethodGet, "/console/rooms/:room/feed", access.Read, h.FeedPage},
		{http.MethodGet, "/console/rooms/:room/chat", access.Configure, h.Page},
		{http.MethodPost, "/console/rooms/:room/chat/try", access.Configure, h.Try},
		{http.MethodPost, "/console/rooms/:room/chat/bots", access.Configure, h.SaveBot},
		{http.MethodPost, "/console/rooms/:room/chat/bots/remove", access.Configure, h.RemoveBot},
		{http.MethodPost, "/console/rooms/:room/chat/keywords", access.Configure, h.SaveKeyword},
		{http.MethodPost, "/console/rooms/:room/chat/keywords/remove", access.Configure, h.RemoveKeyword},
		{http.MethodPost, "/console/rooms/:room/chat/policy", access.Configure, h.SavePolicy},
	}
}
