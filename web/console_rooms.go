package web

import (
	"net/http"

	"usher/engine/access"
	"usher/handlers/console"
	"usher/handlers/console/decisions"
	"usher/handlers/console/overview"
	"usher/handlers/console/rooms"
)

func (s *Services) overviewPages() []page {
	h := overview.Handler{Engine: s.Engine, Store: s.Store}
	return []page{
		{http.MethodGet, "/console", console.SignedIn, h.Page},
	}
}

func (s *Services) roomPages() []page {
	h := rooms.Handler{Engine: s.Engine, Store: s.Store}
	return []page{
		{http.MethodGet, "/console/rooms", console.SignedIn, h.ListPage},
		{http.MethodPost, "/console/rooms", access.Administer, h.Create},
		{http.MethodGet, "/console/rooms/:room", access.Read, h.OverviewPage},

		{http.MethodGet, "/console/rooms/:room/members", access.Configure, h.MembersPage},
		{http.MethodPost, "/console/rooms/:room/members", access.Configure, h.SetMember},
		{http.MethodPost, "/console/rooms/:room/members/remove", access.Configure, h.RemoveMember},

		{http.MethodGet, "/console/rooms/:room/agents", access.Configure, h.AgentsPage},
		{http.MethodPost, "/console/rooms/:room/agents", access.Configure, h.IssueToken},
		{http.MethodPost, "/console/rooms/:room/agents/:token/revoke", access.Configure, h.RevokeToken},

		{http.MethodGet, "/console/rooms/:room/history", access.Configure, h.HistoryPage},
		{http.MethodGet, "/console/rooms/:room/settings", access.Configure, h.SettingsPage},
		{http.MethodPost, "/console/rooms/:room/settings/name", access.Configure, h.Rename},
		{http.MethodPost, "/console/rooms/:room/settings/models", access.Configure, h.SetModels},
		{http.MethodPost, "/console/rooms/:room/settings/delete", access.Configure, h.Delete},
	}
}

func (s *Services) decisionPages() []page {
	h := decisions.Handler{Engine: s.Engine, Store: s.Store}
	return []page{
		{http.MethodGet, "/console/rooms/:room/decisions", access.Read, h.LogPage},
		{http.MethodGet, "/console/rooms/:room/decisions/:decision", access.Read, h.DecisionPage},
		{http.MethodPost, "/console/rooms/:room/decisions/kinds/:kind", access.Configure, h.SetKind},
	}
}
