package web

import (
	"net/http"

	"usher/engine/access"
	"usher/engine/decision/export"
	"usher/engine/room/config"
	"usher/handlers/api"
)

// Portability is the services that take data out of Usher, and bring settings in.
type Portability struct {
	Exports *export.Service
	Config  *config.Service
}

func (s *Services) portabilityRoutes(p Portability) []route {
	exports, settings := api.Exports{Service: p.Exports, Directory: s.Engine.Directory}, api.Config{Service: p.Config}
	return []route{
		{http.MethodGet, "/rooms/:id/system-one-decisions/export", access.Read, exports.Decisions},
		{http.MethodGet, "/rooms/:id/labels/export", access.Approve, exports.RoomLabels},
		{http.MethodGet, "/labels/export", access.Administer, exports.Labels},
		{http.MethodGet, "/config", access.Administer, settings.Get},
		{http.MethodPut, "/config", access.Administer, settings.Put},
	}
}
