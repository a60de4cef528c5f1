package web

import (
	"net/http"
	"slices"

	"usher/engine/access"
	"usher/handlers/console"
	"usher/handlers/console/approvals"
	"usher/handlers/console/decisions"
	"usher/handlers/console/evidence"
	"usher/handlers/console/webhooks"
)

func (s *Services) oversightPages(site *console.Site) []page {
	return slices.Concat(s.approvalPages(site), s.evidencePages(site), s.calibrationPages(site), s.webhookPages())
}

func (s *Services) approvalPages(site *console.Site) []page {
	h := approvals.Handler{Approvals: s.Approvals, Engine: s.Engine, Store: s.Store}
	site.Counters["/console/approvals"] = h.Count
	site.Slots.Overview = append(site.Slots.Overview, h.Waiting)
	site.Slots.Decision = append(site.Slots.Decision, h.Link)
	return []page{
		{http.MethodGet, "/console/approvals", access.Approve, h.InboxPage},
		{http.MethodGet, "/console/approvals/:approval", access.Approve, h.Page},
		{http.MethodPost, "/console/approvals/:approval", access.Approve, h.Answer},
	}
}

func (s *Services) evidencePages(site *console.Site) []page {
	h := evidence.Handler{Labels: s.Labels, Engine: s.Engine, DecisionPage: decisions.Handler{Engine: s.Engine, Store: s.Store}.DecisionPage}
	site.Slots.Decision = append(site.Slots.Decision, h.Panel)
	site.Slots.Kind = append(site.Slots.Kind, h.ShadowNote)
	return []page{
		{http.MethodPost, "/console/rooms/:room/decisions/:decision/label", access.Approve, h.Mark},
		{http.MethodGet, "/console/rooms/:room/evidence", access.Configure, h.SettingsPage},
		{http.MethodPost, "/console/rooms/:room/evidence", access.Configure, h.SaveSettings},
		{http.MethodPost, "/console/rooms/:room/evidence/collect", access.Configure, h.Collect},
	}
}

func (s *Services) webhookPages() []page {
	h := webhooks.Handler{Webhooks: s.Webhooks, Directory: s.Engine.Directory, Store: s.Store}
	return []page{
		{http.MethodGet, "/console/connections/webhooks", access.Administer, h.ListPage},
		{http.MethodPost, "/console/connections/webhooks", access.Administer, h.Create},
		{http.MethodGet, "/console/connections/webhooks/:name", access.Administer, h.Page},
		{http.MethodPost, "/console/connections/webhooks/:name", access.Administer, h.Save},
		{http.MethodPost, "/console/connections/webhooks/:name/test", access.Administer, h.Test},
		{http.MethodPost, "/console/connections/webhooks/:name/secret", access.Administer, h.ReplaceSecret},
		{http.MethodPost, "/console/connections/webhooks/:name/delete", access.Administer, h.Delete},
		{http.MethodPost, "/console/connections/webhooks/:name/deliveries/:delivery/retry", access.Administer, h.Retry},
	}
}
