package web

import (
	"usher/handlers/console"
	"usher/handlers/console/hooks"
)

// hookPages has no page of its own: its card is on a room's Agents tab.
func (s *Services) hookPages(site *console.Site) []page {
	site.Slots.Agents = append(site.Slots.Agents, hooks.Handler{Store: s.Store}.Card)
	return nil
}
