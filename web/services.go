package web

import (
	"usher/engine"
	"usher/engine/access"
	"usher/engine/access/account"
	"usher/engine/approval"
	"usher/engine/calibrate/label"
	"usher/engine/calibrate/review"
	"usher/engine/chat"
	"usher/engine/decision/audit"
	"usher/engine/decision/export"
	"usher/engine/decision/idempotency"
	"usher/engine/gate/session"
	"usher/engine/pack/shelf"
	"usher/engine/room/config"
	"usher/engine/rules"
	"usher/engine/rules/webhook"
	"usher/engine/support/quota"
	"usher/engine/systemone/callstats"
	"usher/store"
	"usher/web/observe"
)

// Services is all that the handlers work with.
type Services struct {
	Version string
	// PublicURL is where people reach the server, with no trailing slash.
	PublicURL string
	// CORSOrigins are the browser origins that may call the API.
	CORSOrigins []string
	// Command and SessionCookie are as in console.Site.
	Command, SessionCookie string

	Store  *store.Store
	Engine *engine.Engine

	Verifier    *access.Verifier
	Accounts    *account.Service
	Intake      *quota.Quota
	Idempotency *idempotency.Keys

	Chat   *chat.Chat
	Ledger *session.Ledger
	Packs  *shelf.Keeper
	Rules  *rules.Service

	Approvals *approval.Service
	Labels    *label.Service
	Review    *review.Service
	Webhooks  *webhook.Service

	Exports *export.Service
	Config  *config.Service
	Chain   *audit.Chain
	Calls   *callstats.Recorder
	Metrics *observe.Metrics
}
