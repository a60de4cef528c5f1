package web

import (
	"net/http"

	"usher/engine/access"
	"usher/handlers/console"
	"usher/handlers/console/sessions"
	"usher/handlers/console/tools"
)

func (s *Services) toolPages(site *console.Site) []page {
	site.Slots.Kind = append(site.Slots.Kind, tools.KindPanel)
	site.Slots.KindOptions = append(site.Slots.KindOptions, tools.KindOptions())
	site.Slots.Decision = append(site.Slots.Decision, tools.OfferClasses)
	policy, ledger := tools.Handler{Engine: s.Engine}, sessions.Handler{Engine: s.Engine, Ledger: s.Ledger, Store: s.Store}
	return []page{
		{http.MethodGet, "/console/rooms/:room/tool-policy", access.Configure, policy.Page},
		{http.MethodPost, "/console/rooms/:room/tool-policy/rules", access.Configure, policy.AddRule},
		{http.MethodPost, "/console/rooms/:room/tool-policy/rules/:rule/:change", access.Configure, policy.ChangeRule},
		{http.MethodPost, "/console/rooms/:room/tool-policy/classes", access.Configure, policy.SetClasses},
		{http.MethodPost, "/console/rooms/:room/tool-policy/classify", access.Configure, policy.Classify},
		{http.MethodPost, "/console/rooms/:room/tool-policy/data", access.Configure, policy.SetData},

		{http.MethodGet, "/console/rooms/:room/sessions", access.Read, ledger.Page},
		{http.MethodPost, "/console/rooms/:room/sessions", access.Approve, ledger.Clear},
	}
}
