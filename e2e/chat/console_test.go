package chat

import (
	"testing"

	"github.com/playwright-community/playwright-go"

	"usher/e2e/harness"
)

func TestAnAdminSetsUpChatTriesAMessageAndReadsTheFeed(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Connect("gpu", choosing("small", "helper"))
	admin := s.Admin()
	admin.Put("/rooms/chat", `{"profiles": ["gpu"], "decisions": {"autoSummon": {"mode": "enforce"}}}`).OK()
	p := s.SetUpOwner(s.NewPage())
	inDialog := func(label string) playwright.Locator {
		return p.Locator("dialog[open]").GetByLabel(label)
	}
	p.Visit("/console/rooms/chat/feed")
	p.Follow("Add bots")
	p.Audit("chat-empty")

	p.Submit("Add bot")
	p.Must(inDialog("Handle").Fill("two words"))
	p.Must(inDialog("Good for").Fill("Product <b>questions</b>"))
	p.Submit("Add")
	p.See("letters of any script")
	p.Must(inDialog("Handle").Fill("@aide"))
	p.Submit("Add")
	p.See("Bot saved")
	p.Submit("Add keyword")
	p.Must(inDialog("Keyword").Fill("/exports?/"))
	_, err := inDialog("Invokes").SelectOption(playwright.SelectOptionValues{Labels: &[]string{"@aide"}})
	p.Must(err)
	p.Submit("Add")
	p.See("Keyword saved")
	p.Submit("Edit @aide")
	p.Must(inDialog("Handle").Fill("helper"))
	p.Submit("Save bot")
	p.See("@helper")
	p.Enter("Policy text", "Never promise\na refund.")
	p.Submit("Save policy")
	p.See("Policy saved")
	admin.Get("/rooms/chat").WantField("bots", `[{"handle":"helper","description":"Product <b>questions</b>"}]`).
		WantField("ambientPolicies.0.bot", "helper").WantField("nlPolicy", "Never promise\na refund.")

	p.Enter("Message", "My export is stuck")
	p.Pick("Guest")
	p.Submit("Try it")
	p.See("holds one of the room's keywords", "a short answer will do", "simulated")
	p.Must(p.Expect(p.Field("Message")).ToHaveValue("My export is stuck"))
	p.Audit("chat-tried")
	admin.Get("/rooms/chat/system-one-decisions").WantField("decisions", "[]")
	admin.Get("/rooms/chat/feed").WantField("feed", "[]")
	say(admin, "chat", "user:u", "export").WantField(floorVerdict, "speak")

	p.Follow("Feed")
	p.Audit("feed")
	p.Follow("@helper may be able to help. Mention it to bring it in.")
	p.See("one of the room's bots could help")

	p.Visit("/console/rooms/chat/decisions")
	p.Audit("chat-cards")
	p.Submit("Edit Notifications")
	p.Must(inDialog("Low up to").Fill("2000"))
	p.Submit("Save")
	p.See("from 0 to 1000")
	p.Audit("chat-options")
	p.Must(inDialog("Low up to").Fill("6"))
	p.Submit("Save")
	p.See("Up to 6 is low")
	p.Submit("Edit Floor")
	p.Must(inDialog("Score in shadow").Check())
	p.Submit("Save")
	p.See("Scored in shadow.")
	admin.Get("/rooms/chat").WantField("decisions.notifyTriage", `{"low":6}`).WantField("decisions.shouldRespond", `{"shadow":true}`)

	p.Follow("Chat")
	p.Submit("Remove @helper")
	p.Submit("Remove bot")
	p.See("No bots yet", "No keywords yet")
}
