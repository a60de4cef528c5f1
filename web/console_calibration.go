package web

import (
	"net/http"

	"usher/engine/access"
	"usher/handlers/console"
	"usher/handlers/console/calibration"
)

func (s *Services) calibrationPages(site *console.Site) []page {
	h := calibration.Handler{Review: s.Review}
	site.Slots.Kind = append(site.Slots.Kind, h.KindNote)
	site.Slots.Overview = append(site.Slots.Overview, h.Lapses)
	return []page{
		{http.MethodGet, "/console/rooms/:room/review", access.Approve, h.ReviewPage},
		{http.MethodPost, "/console/rooms/:room/review/:decision", access.Approve, h.Label},
		{http.MethodGet, "/console/rooms/:room/calibration", access.Approve, h.ReportPage},
		{http.MethodGet, "/console/rooms/:room/calibration/thresholds", access.Approve, h.ThresholdsPage},
		{http.MethodPost, "/console/rooms/:room/calibration/promote", access.Configure, h.Promote},
		{http.MethodPost, "/console/rooms/:room/calibration/rollback", access.Configure, h.RollBack},
	}
}
