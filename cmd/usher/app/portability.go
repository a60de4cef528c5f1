package app

import (
	"usher/engine/decision/export"
	"usher/engine/room/config"
	"usher/web"
)

// newPortability wires exports, and the import of settings.
func newPortability(s *web.Services) web.Portability {
	return web.Portability{
		Exports: export.New(s.Store, s.Labels, s.Engine.Catalog),
		Config:  &config.Service{Store: s.Store, Directory: s.Engine.Directory, Catalog: s.Engine.Catalog, Rules: s.Rules, Packs: s.Packs},
	}
}
