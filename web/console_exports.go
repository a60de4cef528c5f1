package web

import (
	"net/http"

	"usher/engine/access"
	"usher/handlers/console"
	"usher/handlers/console/exports"
)

func portabilityPages(site *console.Site, p Portability) []page {
	h := exports.Handler{Exports: p.Exports, Config: p.Config}
	site.Slots.Log = append(site.Slots.Log, h.LogButton)
	return []page{
		{http.MethodGet, "/console/rooms/:room/export/decisions", access.Read, h.Decisions},
		{http.MethodGet, "/console/rooms/:room/export/labels", access.Approve, h.RoomLabels},
		{http.MethodGet, "/console/settings/transfer", access.Administer, h.Page},
		{http.MethodGet, "/console/settings/transfer/settings", access.Administer, h.Settings},
		{http.MethodGet, "/console/settings/transfer/labels", access.Administer, h.Labels},
		{http.MethodPost, "/console/settings/transfer", access.Administer, h.Preview},
		{http.MethodPost, "/console/settings/transfer/import", access.Administer, h.Import},
	}
}
