package web

import (
	"net/http"
	"slices"

	"usher/engine/access"
	"usher/handlers/console"
)

func (h areas) pages() []page {
	return slices.Concat(h.serverPages(), h.connectionPages(), h.roomPages(), h.oversightPages(), h.policyPages())
}

func (h areas) serverPages() []page {
	return []page{
		{http.MethodGet, "/console/sign-in", public, h.accounts.SignInPage},
		{http.MethodPost, "/console/sign-in", public, h.accounts.SignIn},
		{http.MethodPost, "/console/sign-out", public, h.accounts.SignOut},
		{http.MethodGet, "/console/link", public, h.accounts.LinkPage},
		{http.MethodPost, "/console/link", public, h.accounts.UseLink},

		{http.MethodGet, "/console/settings/account", console.SignedIn, h.accounts.AccountPage},
		{http.MethodPost, "/console/settings/account", console.SignedIn, h.accounts.ChangePassword},
		{http.MethodPost, "/console/settings/account/theme", console.SignedIn, h.accounts.SetTheme},

		{http.MethodGet, "/console/settings/users", access.Administer, h.accounts.UsersPage},
		{http.MethodPost, "/console/settings/users", access.Administer, h.accounts.AddUser},
		{http.MethodPost, "/console/settings/users/link", access.Administer, h.accounts.IssueLink},
		{http.MethodPost, "/console/settings/users/role", access.Administer, h.accounts.SetRole},
		{http.MethodPost, "/console/settings/users/remove", access.Administer, h.accounts.RemoveUser},

		{http.MethodGet, "/console", console.SignedIn, h.overview.Page},
		{http.MethodPost, "/console", access.Administer, h.rooms.Start},
		{http.MethodGet, "/console/search", console.SignedIn, h.search.Page},

		{http.MethodGet, "/console/settings/log", access.Administer, h.audit.Page},
		{http.MethodPost, "/console/settings/log", access.Administer, h.audit.SaveRetention},

		{http.MethodGet, "/console/rooms/:room/export/decisions", access.Read, h.exports.Decisions},
		{http.MethodGet, "/console/rooms/:room/export/labels", access.Approve, h.exports.RoomLabels},
		{http.MethodGet, "/console/settings/transfer", access.Administer, h.exports.Page},
		{http.MethodGet, "/console/settings/transfer/settings", access.Administer, h.exports.Settings},
		{http.MethodGet, "/console/settings/transfer/labels", access.Administer, h.exports.Labels},
		{http.MethodPost, "/console/settings/transfer", access.Administer, h.exports.Preview},
		{http.MethodPost, "/console/settings/transfer/import", access.Administer, h.exports.Import},
	}
}

func (h areas) connectionPages() []page {
	return []page{
		{http.MethodGet, "/console/connections/llms", access.Administer, h.llms.ListPage},
		// No profile can be named ~new.
		{http.MethodGet, "/console/connections/llms/~new", access.Administer, h.llms.FormPage},
		{http.MethodPost, "/console/connections/llms/~new", access.Administer, h.llms.Submit},
		{http.MethodGet, "/console/connections/llms/:name", access.Administer, h.llms.FormPage},
		{http.MethodPost, "/console/connections/llms/:name", access.Administer, h.llms.Submit},
		{http.MethodPost, "/console/connections/llms/:name/delete", access.Administer, h.llms.Delete},

		{http.MethodGet, "/console/connections/webhooks", access.Administer, h.webhooks.ListPage},
		{http.MethodPost, "/console/connections/webhooks", access.Administer, h.webhooks.Create},
		{http.MethodGet, "/console/connections/webhooks/:name", access.Administer, h.webhooks.Page},
		{http.MethodPost, "/console/connections/webhooks/:name", access.Administer, h.webhooks.Save},
		{http.MethodPost, "/console/connections/webhooks/:name/test", access.Administer, h.webhooks.Test},
		{http.MethodPost, "/console/connections/webhooks/:name/secret", access.Administer, h.webhooks.ReplaceSecret},
		{http.MethodPost, "/console/connections/webhooks/:name/delete", access.Administer, h.webhooks.Delete},
		{http.MethodPost, "/console/connections/webhooks/:name/deliveries/:delivery/retry", access.Administer, h.webhooks.Retry},
	}
}

func (h areas) roomPages() []page {
	return []page{
		{http.MethodGet, "/console/rooms", console.SignedIn, h.rooms.ListPage},
		{http.MethodPost, "/console/rooms", access.Administer, h.rooms.Create},
		{http.MethodGet, "/console/rooms/:room", access.Read, h.rooms.OverviewPage},

		{http.MethodGet, "/console/rooms/:room/members", access.Configure, h.rooms.MembersPage},
		{http.MethodPost, "/console/rooms/:room/members", access.Configure, h.rooms.SetMember},
		{http.MethodPost, "/console/rooms/:room/members/remove", access.Configure, h.rooms.RemoveMember},

		{http.MethodGet, "/console/rooms/:room/agents", access.Configure, h.rooms.AgentsPage},
		{http.MethodPost, "/console/rooms/:room/agents", access.Configure, h.rooms.IssueToken},
		{http.MethodPost, "/console/rooms/:room/agents/:token/revoke", access.Configure, h.rooms.RevokeToken},

		{http.MethodGet, "/console/rooms/:room/history", access.Configure, h.rooms.HistoryPage},
		{http.MethodGet, "/console/rooms/:room/settings", access.Configure, h.rooms.SettingsPage},
		{http.MethodPost, "/console/rooms/:room/settings/general", access.Configure, h.rooms.SaveGeneral},
		{http.MethodPost, "/console/rooms/:room/settings/models", access.Configure, h.rooms.SetModels},
		{http.MethodPost, "/console/rooms/:room/settings/delete", access.Configure, h.rooms.Delete},

		{http.MethodGet, "/console/rooms/:room/decisions", access.Read, h.decisions.LogPage},
		{http.MethodGet, "/console/rooms/:room/decisions/:decision", access.Read, h.decisions.DecisionPage},
		{http.MethodPost, "/console/rooms/:room/decisions/kinds/:kind", access.Configure, h.decisions.SetKind},

		{http.MethodGet, "/console/rooms/:room/feed", access.Read, h.chat.FeedPage},
		{http.MethodGet, "/console/rooms/:room/chat", access.Configure, h.chat.Page},
		{http.MethodPost, "/console/rooms/:room/chat/try", access.Configure, h.chat.Try},
		{http.MethodPost, "/console/rooms/:room/chat/bots", access.Configure, h.chat.SaveBot},
		{http.MethodPost, "/console/rooms/:room/chat/bots/remove", access.Configure, h.chat.RemoveBot},
		{http.MethodPost, "/console/rooms/:room/chat/keywords", access.Configure, h.chat.SaveKeyword},
		{http.MethodPost, "/console/rooms/:room/chat/keywords/remove", access.Configure, h.chat.RemoveKeyword},
		{http.MethodPost, "/console/rooms/:room/chat/policy", access.Configure, h.chat.SavePolicy},

		{http.MethodGet, "/console/rooms/:room/tool-policy", access.Configure, h.tools.Page},
		{http.MethodPost, "/console/rooms/:room/tool-policy/rules", access.Configure, h.tools.AddRule},
		{http.MethodPost, "/console/rooms/:room/tool-policy/rules/:rule/:change", access.Configure, h.tools.ChangeRule},
		{http.MethodPost, "/console/rooms/:room/tool-policy/classes", access.Configure, h.tools.SetClasses},
		{http.MethodPost, "/console/rooms/:room/tool-policy/classify", access.Configure, h.tools.Classify},
		{http.MethodPost, "/console/rooms/:room/tool-policy/data", access.Configure, h.tools.SetData},

		{http.MethodGet, "/console/rooms/:room/sessions", access.Read, h.sessions.Page},
		{http.MethodPost, "/console/rooms/:room/sessions", access.Approve, h.sessions.Clear},
	}
}

func (h areas) oversightPages() []page {
	return []page{
		{http.MethodGet, "/console/approvals", access.Approve, h.approvals.InboxPage},
		{http.MethodGet, "/console/approvals/:approval", access.Approve, h.approvals.Page},
		{http.MethodPost, "/console/approvals/:approval", access.Approve, h.approvals.Answer},

		{http.MethodPost, "/console/rooms/:room/decisions/:decision/label", access.Approve, h.evidence.Mark},
		{http.MethodGet, "/console/rooms/:room/evidence", access.Configure, h.evidence.SettingsPage},
		{http.MethodPost, "/console/rooms/:room/evidence", access.Configure, h.evidence.SaveSettings},
		{http.MethodPost, "/console/rooms/:room/evidence/collect", access.Configure, h.evidence.Collect},

		{http.MethodGet, "/console/rooms/:room/review", access.Approve, h.calibration.ReviewPage},
		{http.MethodPost, "/console/rooms/:room/review/:decision", access.Approve, h.calibration.Label},
		{http.MethodGet, "/console/rooms/:room/calibration", access.Approve, h.calibration.ReportPage},
		{http.MethodGet, "/console/rooms/:room/calibration/thresholds", access.Approve, h.calibration.ThresholdsPage},
		{http.MethodPost, "/console/rooms/:room/calibration/promote", access.Configure, h.calibration.Promote},
		{http.MethodPost, "/console/rooms/:room/calibration/rollback", access.Configure, h.calibration.RollBack},
	}
}

func (h areas) policyPages() []page {
	return []page{
		{http.MethodGet, "/console/events/rules", access.Configure, h.events.RulesPage},
		{http.MethodPost, "/console/events/rules/:room", access.Configure, h.events.SaveLimits},
		// No rule can be named ~new.
		{http.MethodGet, "/console/events/rules/:room/~new", access.Configure, h.events.EditorPage},
		{http.MethodPost, "/console/events/rules/:room/~new", access.Configure, h.events.Edit},
		{http.MethodGet, "/console/events/rules/:room/:name", access.Configure, h.events.EditorPage},
		{http.MethodPost, "/console/events/rules/:room/:name", access.Configure, h.events.Edit},
		{http.MethodPost, "/console/events/rules/:room/:name/enabled", access.Configure, h.events.Enable},
		{http.MethodPost, "/console/events/rules/:room/:name/delete", access.Configure, h.events.Delete},

		{http.MethodGet, "/console/events/activity", access.Configure, h.events.ActivityPage},
		{http.MethodPost, "/console/events/activity/:room/deliveries/:delivery/retry", access.Configure, h.events.Retry},

		{http.MethodGet, "/console/packs", access.Administer, h.packs.ListPage},
		{http.MethodPost, "/console/packs", access.Administer, h.packs.Upload},
		{http.MethodGet, "/console/packs/~new", access.Administer, h.packs.EditorPage},
		{http.MethodPost, "/console/packs/~new", access.Administer, h.packs.Save},
		{http.MethodGet, "/console/packs/:pack", access.Administer, h.packs.PackPage},
		{http.MethodGet, "/console/packs/:pack/download", access.Administer, h.packs.Download},
		{http.MethodGet, "/console/packs/:pack/edit", access.Administer, h.packs.EditorPage},
		{http.MethodPost, "/console/packs/:pack/edit", access.Administer, h.packs.Save},
		{http.MethodPost, "/console/packs/:pack/test", access.Administer, h.packs.Test},
		{http.MethodPost, "/console/packs/:pack/pin", access.Administer, h.packs.Pin},
		{http.MethodPost, "/console/packs/:pack/delete", access.Administer, h.packs.Delete},
		{http.MethodGet, "/console/playground", access.Configure, h.playground.Page},
		{http.MethodPost, "/console/playground", access.Configure, h.playground.Run},
	}
}
