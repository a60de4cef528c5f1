package web

import (
	"net/http"

	"usher/engine/access"
	"usher/engine/decision/audit"
	"usher/handlers/api"
	auditpages "usher/handlers/console/audit"
	"usher/web/observe"
)

// Operations are the services for whoever runs the server.
type Operations struct {
	Chain   *audit.Chain
	Metrics *observe.Metrics
}

func (o Operations) operationRoutes() []route {
	retention := api.Retention{Chain: o.Chain}
	return []route{
		{http.MethodGet, "/metrics", access.Administer, func(c api.Call) error { return o.Metrics.Serve(c) }},
		{http.MethodGet, "/retention", access.Administer, retention.Get},
		{http.MethodPut, "/retention", access.Administer, retention.Put},
		{http.MethodDelete, "/retention", access.Administer, retention.Delete},
	}
}

func (o Operations) operationPages() []page {
	h := auditpages.Handler{Chain: o.Chain}
	return []page{
		{http.MethodGet, "/console/settings/log", access.Administer, h.Page},
		{http.MethodPost, "/console/settings/log", access.Administer, h.SaveRetention},
	}
}
