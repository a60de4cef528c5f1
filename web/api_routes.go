package web

import (
	"net/http"
	"slices"

	"usher/engine/access"
	"usher/handlers/api"
)

func (s *Services) apiRoutes() []route {
	return slices.Concat(s.serverRoutes(), s.connectionRoutes(), s.roomRoutes(), s.decisionRoutes(), s.evidenceRoutes(), s.policyRoutes())
}

func (s *Services) serverRoutes() []route {
	service, retention := api.Service{Version: s.Version, Engine: s.Engine, Store: s.Store}, api.Retention{Chain: s.Chain}
	settings := api.Config{Service: s.Config}
	return []route{
		{http.MethodGet, "/healthz", public, service.Health},
		{http.MethodGet, "/readyz", public, service.Ready},
		{http.MethodGet, "/openapi.json", public, api.OpenAPI},
		{http.MethodGet, "/rooms/:id/status", access.Read, service.RoomStatus},
		{http.MethodGet, "/metrics", access.Administer, func(c api.Call) error { return s.Metrics.Serve(c) }},

		{http.MethodGet, "/retention", access.Administer, retention.Get},
		{http.MethodPut, "/retention", access.Administer, retention.Put},
		{http.MethodDelete, "/retention", access.Administer, retention.Delete},
		{http.MethodGet, "/config", access.Administer, settings.Get},
		{http.MethodPut, "/config", access.Administer, settings.Put},
	}
}

func (s *Services) connectionRoutes() []route {
	profiles := api.Profiles{Directory: s.Engine.Directory, Pool: s.Engine.Pool}
	webhooks := api.Webhooks{Service: s.Webhooks, Store: s.Store}
	return []route{
		{http.MethodGet, "/profiles", access.Administer, profiles.List},
		{http.MethodGet, "/profiles/:name", access.Administer, profiles.Get},
		{http.MethodPut, "/profiles/:name", access.Administer, profiles.Put},
		{http.MethodDelete, "/profiles/:name", access.Administer, profiles.Delete},
		{http.MethodPost, "/profiles/:name/test", access.Administer, profiles.Test},

		{http.MethodGet, "/webhooks", access.Administer, webhooks.List},
		{http.MethodGet, "/webhooks/:name", access.Administer, webhooks.Get},
		{http.MethodPut, "/webhooks/:name", access.Administer, webhooks.Put},
		{http.MethodDelete, "/webhooks/:name", access.Administer, webhooks.Delete},
		{http.MethodPost, "/webhooks/:name/test", access.Administer, webhooks.Test},
		{http.MethodGet, "/webhooks/:name/deliveries", access.Administer, webhooks.Deliveries},
		{http.MethodPost, "/webhooks/:name/deliveries/:delivery/retry", access.Administer, webhooks.Retry},
	}
}

func (s *Services) roomRoutes() []route {
	rooms, tokens := api.Rooms{Directory: s.Engine.Directory}, api.Tokens{Directory: s.Engine.Directory}
	clients := api.Clients{Store: s.Store}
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
		{http.MethodGet, "/rooms/:id/clients", access.Read, clients.List},
		{http.MethodPost, "/rooms/:id/clients", access.Decide, clients.Report},
	}
}

func (s *Services) decisionRoutes() []route {
	decisions, dropIn := api.Decisions{Engine: s.Engine, Store: s.Store}, api.DropIn{Engine: s.Engine}
	messages := api.Messages{Engine: s.Engine, Chat: s.Chat, Store: s.Store}
	sessions, approvals := api.Sessions{Ledger: s.Ledger}, api.Approvals{Service: s.Approvals}
	return []route{
		{http.MethodPost, "/rooms/:id/decisions/:kind", access.Decide, decisions.Decide},
		{http.MethodGet, "/rooms/:id/system-one-decisions", access.Read, decisions.List},
		{http.MethodGet, "/rooms/:id/system-one-decisions/:decision", access.Read, decisions.Get},
		{http.MethodPost, "/rooms/:id/v1/systemone", access.Decide, dropIn.Answer},
		{http.MethodGet, "/rooms/:id/v1/models", access.Read, dropIn.Models},
		{http.MethodPost, "/rooms/:id/messages", access.Decide, messages.Decide},
		{http.MethodGet, "/rooms/:id/feed", access.Read, messages.Feed},

		{http.MethodGet, "/rooms/:id/sessions", access.Read, sessions.List},
		{http.MethodGet, "/rooms/:id/sessions/:session", access.Read, sessions.Get},
		{http.MethodPost, "/rooms/:id/sessions/:session/clear", access.Approve, sessions.Clear},

		{http.MethodGet, "/approvals", anyToken, approvals.List},
		{http.MethodGet, "/approvals/:approval", anyToken, approvals.Get},
		{http.MethodPost, "/approvals/:approval/decision", anyToken, approvals.Answer},
	}
}

func (s *Services) evidenceRoutes() []route {
	labels, calibration := api.Labels{Service: s.Labels}, api.Calibration{Service: s.Review}
	exports := api.Exports{Service: s.Exports, Directory: s.Engine.Directory}
	return []route{
		{http.MethodPost, "/rooms/:id/system-one-decisions/:decision/outcome", access.Approve, labels.Mark},
		{http.MethodGet, "/rooms/:id/system-one-decisions/:decision/evidence", access.Approve, labels.Evidence},

		{http.MethodGet, "/rooms/:id/calibration/:kind", access.Approve, calibration.Report},
		{http.MethodGet, "/rooms/:id/calibration/:kind/next", access.Approve, calibration.Next},
		{http.MethodPost, "/rooms/:id/system-one-decisions/:decision/review", access.Approve, calibration.Label},
		{http.MethodPost, "/rooms/:id/calibration/:kind/replay", access.Approve, calibration.Replay},
		{http.MethodPost, "/rooms/:id/calibration/:kind/promote", access.Configure, calibration.Promote},
		{http.MethodPost, "/rooms/:id/calibration/:kind/rollback", access.Configure, calibration.RollBack},

		{http.MethodGet, "/rooms/:id/system-one-decisions/export", access.Read, exports.Decisions},
		{http.MethodGet, "/rooms/:id/labels/export", access.Approve, exports.RoomLabels},
		{http.MethodGet, "/labels/export", access.Administer, exports.Labels},
	}
}

func (s *Services) policyRoutes() []route {
	packs, rules := api.Packs{Engine: s.Engine, Keeper: s.Packs}, api.Rules{Service: s.Rules, Store: s.Store}
	return []route{
		{http.MethodGet, "/packs", access.Administer, packs.List},
		{http.MethodGet, "/packs/:name", access.Administer, packs.Get},
		{http.MethodPut, "/packs/:name", access.Administer, packs.Put},
		{http.MethodDelete, "/packs/:name", access.Administer, packs.Delete},
		{http.MethodGet, "/packs/:name/versions", access.Administer, packs.Versions},
		{http.MethodPost, "/evals", access.Administer, packs.Eval},

		{http.MethodGet, "/rooms/:id/rules", access.Configure, rules.List},
		{http.MethodGet, "/rooms/:id/rules/:name", access.Configure, rules.Get},
		{http.MethodPut, "/rooms/:id/rules/:name", access.Configure, rules.Put},
		{http.MethodDelete, "/rooms/:id/rules/:name", access.Configure, rules.Delete},
		{http.MethodPost, "/rooms/:id/events", access.Decide, rules.Post},
		{http.MethodGet, "/rooms/:id/activity", access.Configure, rules.Activity},
	}
}
