package web

import (
	"net/http"

	"usher/engine/access"
	"usher/handlers/console/llms"
)

func (s *Services) llmPages() []page {
	h := llms.New(s.Engine.Directory, s.Engine.Pool)
	return []page{
		{http.MethodGet, "/console/connections/llms", access.Administer, h.ListPage},
		// No profile can be named ~new.
		{http.MethodGet, "/console/connections/llms/~new", access.Administer, h.FormPage},
		{http.MethodPost, "/console/connections/llms/~new", access.Administer, h.Submit},
		{http.MethodGet, "/console/connections/llms/:name", access.Administer, h.FormPage},
		{http.MethodPost, "/console/connections/llms/:name", access.Administer, h.Submit},
		{http.MethodPost, "/console/connections/llms/:name/delete", access.Administer, h.Delete},
	}
}
