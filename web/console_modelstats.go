package web

import (
	"usher/handlers/console"
	"usher/handlers/console/modelstats"
)

// modelStatsPages has no page of its own: its panel is on a profile's page.
func (s *Services) modelStatsPages(site *console.Site) []page {
	site.Slots.Profile = append(site.Slots.Profile, modelstats.Handler{Calls: s.Calls, Pool: s.Engine.Pool}.Panel)
	return nil
}
