package web

import (
	"net/http"

	"usher/engine/access"
	"usher/engine/pack/shelf"
	"usher/handlers/console"
	"usher/handlers/console/packs"
	"usher/handlers/console/playground"
)

func (s *Services) packPages(site *console.Site, keeper *shelf.Keeper) []page {
	h := packs.Handler{Engine: s.Engine, Keeper: keeper}
	play := playground.Handler{Engine: s.Engine, Keeper: keeper}
	site.Slots.Kind = append(site.Slots.Kind, h.KindPanel)
	site.Slots.KindOptions = append(site.Slots.KindOptions, h.KindOptions())
	site.Slots.Decision = append(site.Slots.Decision, h.DecisionPanel)
	return []page{
		{http.MethodGet, "/console/packs", access.Administer, h.ListPage},
		{http.MethodPost, "/console/packs", access.Administer, h.Upload},
		{http.MethodGet, "/console/packs/~new", access.Administer, h.EditorPage},
		{http.MethodPost, "/console/packs/~new", access.Administer, h.Save},
		{http.MethodGet, "/console/packs/:pack", access.Administer, h.PackPage},
		{http.MethodGet, "/console/packs/:pack/download", access.Administer, h.Download},
		{http.MethodGet, "/console/packs/:pack/edit", access.Administer, h.EditorPage},
		{http.MethodPost, "/console/packs/:pack/edit", access.Administer, h.Save},
		{http.MethodPost, "/console/packs/:pack/test", access.Administer, h.Test},
		{http.MethodPost, "/console/packs/:pack/pin", access.Administer, h.Pin},
		{http.MethodPost, "/console/packs/:pack/delete", access.Administer, h.Delete},
		{http.MethodGet, "/console/playground", access.Configure, play.Page},
		{http.MethodPost, "/console/playground", access.Configure, play.Run},
	}
}
