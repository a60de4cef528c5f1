package web

import (
	"slices"

	"usher/handlers/console"
)

// consolePages lists every area's routes. An area that fills a slot or a counter takes the site.
func (s *Services) consolePages(site *console.Site) []page {
	return slices.Concat(
		s.accountPages(),
		s.overviewPages(),
		s.llmPages(),
		s.modelStatsPages(site),
		s.roomPages(),
		s.decisionPages(),
		s.eventPages(),
		s.toolPages(site),
		s.oversightPages(site),
		s.chatPages(site),
		s.hookPages(site),
	)
}
