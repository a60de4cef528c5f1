package web

import (
	"slices"

	"usher/handlers/console"
	"usher/handlers/console/hooks"
	"usher/handlers/console/modelstats"
)

// consolePages lists every area's routes. An area that fills a slot or a counter takes the site.
func (s *Services) consolePages(site *console.Site) []page {
	site.Slots.Profile = append(site.Slots.Profile, modelstats.Handler{Calls: s.Calls, Pool: s.Engine.Pool}.Panel)
	site.Slots.Agents = append(site.Slots.Agents, hooks.Handler{Store: s.Store}.Card)
	return slices.Concat(
		s.accountPages(),
		s.overviewPages(),
		s.llmPages(),
		s.roomPages(),
		s.decisionPages(),
		s.eventPages(),
		s.operationPages(),
		s.toolPages(site),
		s.chatPages(site),
		s.packPages(site, s.Packs),
		s.oversightPages(site),
		portabilityPages(site, s.Portability),
	)
}
