package web

import (
	"net/http"

	"usher/engine/access"
	"usher/engine/approval"
	"usher/engine/calibrate/label"
	"usher/engine/calibrate/review"
	"usher/engine/rules/webhook"
	"usher/handlers/api"
)

// Oversight is the services through which people approve and review what agents do.
type Oversight struct {
	Approvals *approval.Service
	Labels    *label.Service
	Webhooks  *webhook.Service
	Review    *review.Service
}

func (s *Services) oversightRoutes(o Oversight) []route {
	approvals, labels := api.Approvals{Service: o.Approvals}, api.Labels{Service: o.Labels}
	webhooks := api.Webhooks{Service: o.Webhooks, Store: s.Store}
	return append(s.calibrationRoutes(), []route{
		{http.MethodGet, "/approvals", anyToken, approvals.List},
		{http.MethodGet, "/approvals/:approval", anyToken, approvals.Get},
		{http.MethodPost, "/approvals/:approval/decision", anyToken, approvals.Answer},
		{http.MethodPost, "/rooms/:id/system-one-decisions/:decision/outcome", access.Approve, labels.Mark},
		{http.MethodGet, "/rooms/:id/system-one-decisions/:decision/evidence", access.Approve, labels.Evidence},
		{http.MethodGet, "/webhooks", access.Administer, webhooks.List},
		{http.MethodGet, "/webhooks/:name", access.Administer, webhooks.Get},
		{http.MethodPut, "/webhooks/:name", access.Administer, webhooks.Put},
		{http.MethodDelete, "/webhooks/:name", access.Administer, webhooks.Delete},
		{http.MethodPost, "/webhooks/:name/test", access.Administer, webhooks.Test},
		{http.MethodGet, "/webhooks/:name/deliveries", access.Administer, webhooks.Deliveries},
		{http.MethodPost, "/webhooks/:name/deliveries/:delivery/retry", access.Administer, webhooks.Retry},
	}...)
}
