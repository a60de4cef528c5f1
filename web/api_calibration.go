package web

import (
	"net/http"

	"usher/engine/access"
	"usher/handlers/api"
)

func (s *Services) calibrationRoutes() []route {
	calibration := api.Calibration{Service: s.Review}
	return []route{
		{http.MethodGet, "/rooms/:id/calibration/:kind", access.Approve, calibration.Report},
		{http.MethodGet, "/rooms/:id/calibration/:kind/next", access.Approve, calibration.Next},
		{http.MethodPost, "/rooms/:id/system-one-decisions/:decision/review", access.Approve, calibration.Label},
		{http.MethodPost, "/rooms/:id/calibration/:kind/replay", access.Approve, calibration.Replay},
		{http.MethodPost, "/rooms/:id/calibration/:kind/promote", access.Configure, calibration.Promote},
		{http.MethodPost, "/rooms/:id/calibration/:kind/rollback", access.Configure, calibration.RollBack},
	}
}
