package web

import (
	"cmp"

	"usher/engine/access"
	"usher/handlers/console"
	"usher/handlers/console/accounts"
	"usher/handlers/console/approvals"
	"usher/handlers/console/audit"
	"usher/handlers/console/calibration"
	"usher/handlers/console/chat"
	"usher/handlers/console/decisions"
	"usher/handlers/console/events"
	"usher/handlers/console/evidence"
	"usher/handlers/console/exports"
	"usher/handlers/console/hooks"
	"usher/handlers/console/llms"
	"usher/handlers/console/modelstats"
	"usher/handlers/console/overview"
	"usher/handlers/console/packs"
	"usher/handlers/console/playground"
	"usher/handlers/console/rooms"
	"usher/handlers/console/search"
	"usher/handlers/console/sessions"
	"usher/handlers/console/tools"
	"usher/handlers/console/webhooks"
	"usher/static"
)

// areas holds the handler of each area of the console.
type areas struct {
	accounts    accounts.Handler
	approvals   approvals.Handler
	audit       audit.Handler
	calibration calibration.Handler
	chat        chat.Handler
	decisions   decisions.Handler
	events      events.Handler
	evidence    evidence.Handler
	exports     exports.Handler
	hooks       hooks.Handler
	llms        llms.Handler
	modelstats  modelstats.Handler
	overview    overview.Handler
	packs       packs.Handler
	playground  playground.Handler
	rooms       rooms.Handler
	search      search.Handler
	sessions    sessions.Handler
	tools       tools.Handler
	webhooks    webhooks.Handler
}

func (s *Services) areas() areas {
	log := decisions.Handler{Engine: s.Engine, Store: s.Store}
	front := overview.Handler{Engine: s.Engine, Store: s.Store, Review: s.Review}
	return areas{
		accounts:    accounts.Handler{Accounts: s.Accounts},
		approvals:   approvals.Handler{Approvals: s.Approvals, Engine: s.Engine, Store: s.Store},
		audit:       audit.Handler{Chain: s.Chain},
		calibration: calibration.Handler{Review: s.Review},
		chat:        chat.Handler{Engine: s.Engine, Chat: s.Chat, Store: s.Store},
		decisions:   log,
		events:      events.Handler{Rules: s.Rules, Directory: s.Engine.Directory, Store: s.Store},
		evidence:    evidence.Handler{Labels: s.Labels, Engine: s.Engine, DecisionPage: log.DecisionPage},
		exports:     exports.Handler{Exports: s.Exports, Config: s.Config},
		hooks:       hooks.Handler{Engine: s.Engine, Store: s.Store},
		llms:        llms.New(s.Engine.Directory, s.Engine.Pool),
		modelstats:  modelstats.Handler{Calls: s.Calls, Pool: s.Engine.Pool},
		overview:    front,
		packs:       packs.Handler{Engine: s.Engine, Keeper: s.Packs},
		playground:  playground.Handler{Engine: s.Engine, Keeper: s.Packs},
		rooms:       rooms.Handler{Engine: s.Engine, Store: s.Store, StartPage: front.Page},
		search:      search.Handler{Engine: s.Engine, Store: s.Store, Packs: s.Packs, Rules: s.Rules, Approvals: s.Approvals},
		sessions:    sessions.Handler{Engine: s.Engine, Ledger: s.Ledger, Store: s.Store},
		tools:       tools.Handler{},
		webhooks:    webhooks.Handler{Webhooks: s.Webhooks, Directory: s.Engine.Directory, Store: s.Store},
	}
}

// site lists what each area adds to the pages of others, in the order in which it is shown.
func (s *Services) site(h areas) *console.Site {
	site := &console.Site{
		PublicURL: s.PublicURL, Assets: static.Prefix(), Directory: s.Engine.Directory,
		Command: s.Command, SessionCookie: cmp.Or(s.SessionCookie, "usher_session"),
		Pages:    map[string]access.Permission{},
		Counters: map[string]console.Counter{"/console/approvals": h.approvals.Count},
	}
	slots := &site.Slots
	slots.Overview = append(slots.Overview, h.approvals.Waiting, h.calibration.Lapses)
	slots.Profile = append(slots.Profile, h.modelstats.Panel)
	slots.Agents = append(slots.Agents, h.hooks.Card)
	slots.Log = append(slots.Log, h.exports.LogButton)
	slots.Kind = append(slots.Kind, tools.KindPanel, h.chat.KindPanel, h.packs.KindPanel, h.evidence.ShadowNote, h.calibration.KindNote)
	slots.KindOptions = append(slots.KindOptions, tools.KindOptions(), chat.KindOptions(), h.packs.KindOptions())
	slots.Decision = append(slots.Decision, tools.OfferClasses, h.chat.ResultPanel, h.packs.DecisionPanel, h.approvals.Link, h.evidence.Panel)
	return site
}
