package chat

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"usher/e2e/harness"
	"usher/engine/sim"
)

const (
	chatBots     = `"bots": [{"handle": "helper", "description": "Product questions"}, {"handle": "Помощник"}]`
	chatEnforced = `"decisions": {"shouldRespond": {"mode": "calibrated"}, "routeModel": {"mode": "enforce"},
		"notifyTriage": {"mode": "enforce"}, "autoSummon": {"mode": "enforce"}, "nlPolicy": {"mode": "enforce"}}`
	enforcedChatRoom = `{"profiles": ["gpu"], "nlPolicy": "Never promise a refund.", ` + chatBots + `, ` + chatEnforced + `}`
)

// chatLine is a message. author is kind:id, and more holds further JSON members.
func chatLine(author, text string, more ...string) string {
	kind, id, _ := strings.Cut(author, ":")
	return "{" + strings.Join(append(more, fmt.Sprintf(`"text": %s, "author": {"id": %q, "kind": %q}`, harness.JSON(text), id, kind)), ", ") + "}"
}

func say(c harness.Client, room, author, text string, more ...string) harness.Reply {
	return c.Post("/rooms/"+room+"/messages", chatLine(author, text, more...)).OK()
}

func chatHistory(lines ...string) string { return `"history": [` + strings.Join(lines, ", ") + `]` }

// choosing scripts a clear choice of each option.
func choosing(options ...string) (script sim.Script) {
	for _, option := range options {
		script.Rules = append(script.Rules, sim.Rule{Choice: option, P: 0.9})
	}
	return script
}

func TestAMessagesQuestionsTravelInOneRequestPerCascadeStep(t *testing.T) {
	t.Parallel()
	s := harness.StartWith(t, harness.Options{Env: []string{"ROOM_LLM_SMALL_MODEL=tiny-1"}})
	first, second := s.Connect("gpu", choosing("speak", "small", "helper")), s.Connect("jev", choosing("skip"))
	admin := s.Admin()
	admin.Put("/rooms/chat", enforcedChatRoom).OK()
	admin.Put("/rooms/chat", `{"profiles": ["gpu", "jev"]}`).OK()

	say(admin, "chat", "user:u", "The export is slow.").WantField("decisions.@keys.#", "4").
		WantField("decisions.shouldRespond.verdict", "speak").WantField("decisions.shouldRespond.options", `["silence","speak"]`).
		WantField("decisions.routeModel.result", `{"reply":null,"maxTokens":256,"model":"tiny-1"}`).
		WantField("decisions.notifyTriage.verdict", "skip").
		WantField("decisions.autoSummon.result.bot", "helper").WantField("decisions.autoSummon.options", `["helper","Помощник","silence"]`)
	if first.Requests() != 1 || second.Requests() != 0 {
		t.Fatalf("a clear answer took %d and %d requests", first.Requests(), second.Requests())
	}

	first.SetScript(sim.Script{Rules: []sim.Rule{{Choice: "small", P: 0.36}, {P: 0.9}}})
	say(admin, "chat", "agent:helper", "Here is your refund.").
		WantField("decisions.routeModel.result.reply", "OK.").WantField("decisions.routeModel.cascadedFrom", "gpu").
		WantField("decisions.nlPolicy.verdict", "block").WantField("decisions.nlPolicy.profile", "gpu")
	if first.Requests() != 2 || second.Requests() != 1 {
		t.Fatalf("an unclear answer made it %d and %d requests", first.Requests(), second.Requests())
	}
	if asked := gjson.Get(first.Bodies()[1], "questions.breaks_policy.instructions").Str; !strings.HasSuffix(asked, "Never promise a refund.") {
		t.Errorf("the model was not given the policy: %q", asked)
	}
}

func TestShadowAnswersWithoutTheModelAndScoresAfterwards(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	model, admin := s.Connect("gpu", choosing("speak", "skip", "helper")), s.Admin()
	admin.Put("/rooms/chat", `{"profiles": ["gpu"], `+chatBots+`, "decisions": {"shouldRespond": {"shadow": true}}}`).OK()
	say(admin, "chat", "user:u", "thanks").WantField("decisions.shouldRespond.mode", "keyword").
		WantField("decisions.@values.#(checked==true)#|#", "0").WantField("decisions.@values.#.verdict", `["silence","push","large","silence"]`)
	harness.Eventually(t, "all four to differ from enforce", func() bool {
		return admin.Get("/rooms/chat/system-one-decisions?differs=true").Field("decisions.#").Int() == 4
	})
	admin.Get("/rooms/chat/system-one-decisions?kind=shouldRespond").WantField("decisions.0.choice", "speak").WantField("decisions.0.verdict", "silence")
	admin.Get("/rooms/chat/feed").WantField("feed", "[]")
	if model.Requests() != 1 {
		t.Errorf("shadow made %d requests", model.Requests())
	}
}

func TestWithoutAModelEnforceGivesEachKindsCautiousVerdict(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Connect("gpu", sim.Script{}).Stop()
	s.Admin().Put("/rooms/chat", enforcedChatRoom).OK()
	for kind, want := range map[string]string{"shouldRespond": "silence", "routeModel": "large", "autoSummon": "silence", "nlPolicy": "warn"} {
		s.Admin().Post("/rooms/chat/decisions/"+kind, `{"text": "thanks"}`).WantField("verdict", want).WantField("checked", "false")
	}
}

func TestAQuestionAMentionOrAReplyToAnAgentIsNeverSkipped(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Connect("gpu", choosing("skip"))
	admin := s.Admin()
	admin.Put("/rooms/chat", enforcedChatRoom).OK()
	const verdict = "decisions.routeModel.verdict"
	asked := chatLine("agent:helper", "Shall I deploy?")
	say(admin, "chat", "user:u", "yes").WantField(verdict, "skip")
	say(admin, "chat", "user:u", "准备好了？").WantField(verdict, "large").WantField("decisions.routeModel.choice", "skip")
	say(admin, "chat", "user:u", "thanks @stranger").WantField(verdict, "large")
	say(admin, "chat", "user:u", "yes", chatHistory(asked, chatLine("user:other", "hm"))).WantField(verdict, "large")
	say(admin, "chat", "user:u", "thanks", chatHistory(asked, chatLine("user:u", "yes"))).WantField(verdict, "skip")

	admin.Post("/rooms/chat/messages", asked).OK()
	s.Stop()
	s.StartAgain()
	say(admin, "chat", "user:u", "yes").WantField(verdict, "large")
	say(admin, "chat", "user:u", "thanks").WantField(verdict, "skip")
}

func TestPriorityAddsUpAndOnlyLowIsSkipped(t *testing.T) {
	t.Parallel()
	admin := harness.Start(t).Admin()
	admin.Put("/rooms/chat", `{"decisions": {"notifyTriage": {"mode": "enforce"}}}`).OK()
	check := func(body, want string) {
		t.Helper()
		admin.Post("/rooms/chat/decisions/notifyTriage", body).WantField("[verdict,result.priority,result.level]", want)
	}
	check(`{"text": "mail ana@example.com about the insurgent"}`, `["skip",2,"low"]`)
	check(`{"text": "lunch?"}`, `["push",5,"normal"]`)
	check(`{"text": "СРОЧНО"}`, `["push",10,"normal"]`)
	check(`{"text": "@everyone lunch"}`, `["push",10,"normal"]`)
	check(`{"text": "@ana"}`, `["push",12,"high"]`)
	check(`{"text": "@here @ana urgent?"}`, `["push",31,"high"]`)
	check(`{"text": "urgent", "priority": 4}`, `["skip",4,"low"]`)
	check(`{"text": "@ana", "priority": 0}`, `["push",0,"low"]`)
	admin.Put("/rooms/chat", `{"decisions": {"notifyTriage": {"low": 5, "urgentWords": ["Sev1"], "urgentPoints": 20}}}`).OK()
	check(`{"text": "urgent?"}`, `["skip",5,"low"]`)
	check(`{"text": "SEV1"}`, `["push",22,"high"]`)
}

func TestThePolicysThresholdsAreInclusive(t *testing.T) {
	t.Parallel()
	s := harness.StartWith(t, harness.Options{Env: []string{"ROOM_NL_POLICY=No prices.", "ROOM_NL_POLICY_MODE=enforce", "SYSTEM_ONE_CASCADE=gpu"}})
	model := s.Connect("gpu", sim.Script{})
	s.Admin().Put("/rooms/chat", `{}`).OK()
	for p, want := range map[float64]string{0.449: "ok", 0.45: "warn", 0.699: "warn", 0.7: "block"} {
		model.SetScript(sim.Script{Rules: []sim.Rule{{P: p}}})
		reply := say(s.Admin(), "chat", "agent:helper", fmt.Sprint("It costs ", p)).WantField("decisions.nlPolicy.verdict", want)
		if replaced := reply.Field("decisions.nlPolicy.result.replacement").Str != ""; replaced != (want == "block") {
			t.Errorf("at %v: %s", p, reply.Body)
		}
	}
}

func TestTheFeedIsPagedNewestFirst(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Connect("gpu", choosing("helper"))
	admin := s.Admin()
	admin.Put("/rooms/chat", enforcedChatRoom).OK()
	admin.Put("/rooms/other", `{}`).OK()
	var ids []string
	for i := range 3 {
		ids = append(ids, say(admin, "chat", "user:u", fmt.Sprint("help ", i)).Field("decisions.autoSummon.id").Str)
	}
	page := admin.Get("/rooms/chat/feed?limit=2").WantField("feed.#.decisionId", harness.JSON([]string{ids[2], ids[1]})).WantField("feed.0.bot", "helper")
	admin.Get("/rooms/chat/feed?limit=1&cursor="+page.Field("nextCursor").Str).WantField("feed.0.decisionId", ids[0]).WantField("nextCursor", "")
	admin.Get("/rooms/chat/feed?after="+page.Field("feed.1.id").Str).WantField("feed.#.decisionId", harness.JSON(ids[2:]))
	admin.Get("/rooms/chat/feed?cursor=2").Want(http.StatusBadRequest, "nextCursor")
	admin.Get("/rooms/other/feed").WantField("feed", "[]")
}

func TestNothingOfAMessageIsKept(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Connect("gpu", choosing("speak", "helper"))
	admin := s.Admin()
	admin.Put("/rooms/chat", enforcedChatRoom).OK()
	admin.Put("/rooms/chat", `{"members": [{"user": "Mod-1", "role": "mod"}], "ambientPolicies": [{"keyword": "/inc-\\w+/"}]}`).OK()
	for _, author := range []string{"guest:zebra1", "agent:zebra2"} {
		say(admin, "chat", author, "inc-zebra3 for @zebra4 and @mod-1", chatHistory(chatLine("user:u", "zebra5"))).
			WantField("decisions.notifyTriage.result.mentioned", `["zebra4","Mod-1"]`)
	}
	admin.Get("/rooms/chat/system-one-decisions?kind=notifyTriage").WantField("decisions.0.result.mentioned", `["Mod-1"]`)
	if strings.Contains(s.Dump()+s.Output(), "zebra") {
		t.Error("text of a message is in the database or the server's log")
	}
}

func TestAGuestsOrWebhooksMessageTurnsOneOfTwoKeys(t *testing.T) {
	t.Parallel()
	admin := harness.Start(t).Admin()
	admin.Put("/rooms/chat", `{}`).OK()
	for session, c := range map[string]struct{ path, message, want string }{
		"user":    {"messages", chatLine("user:u", "hi", `"sessionId": "user"`), "allow"},
		"guest":   {"messages", chatLine("guest:g", "hi", `"sessionId": "guest"`), "ask"},
		"webhook": {"decisions/notifyTriage", chatLine("webhook:w", "hi", `"sessionId": "webhook"`), "ask"},
		"history": {"messages", chatLine("user:u", "hi", `"sessionId": "history"`, chatHistory(chatLine("guest:g", "hi"))), "ask"},
	} {
		admin.Post("/rooms/chat/"+c.path, c.message).OK()
		admin.Post("/rooms/chat/decisions/approveTool", `{"tool": "send_email", "input": {}, "sessionId": "`+session+`"}`).WantField("verdict", c.want)
	}
}

func TestBadMessagesAndChatSettingsAreRefusedByName(t *testing.T) {
	t.Parallel()
	admin := harness.Start(t).Admin()
	twelve := make([]string, 12)
	for i := range twelve {
		twelve[i] = fmt.Sprintf(`{"handle": "bot-%d"}`, i)
	}
	admin.Put("/rooms/chat", `{"bots": [`+strings.Join(twelve, ",")+`]}`).OK()
	for settings, want := range map[string]string{
		`"bots": [{"handle": "one-more"},` + strings.Join(twelve, ",") + `]`: "at most 12 bots",
		`"bots": [{"handle": "ops"}, {"handle": "@OPS"}]`:                    "bots.1.handle",
		`"bots": [{"handle": "Silence"}]`:                                    "bots.0.handle",
		`"bots": [{"handle": "two words"}]`:                                  "bots.0.handle",
		`"ambientPolicies": [{"keyword": "/(a/"}]`:                           "missing closing )",
		`"ambientPolicies": [{"keyword": "a", "bot": "nobody"}]`:             "ambientPolicies.0.bot",
		`"decisions": {"shouldRespond": {"mode": "enforce"}}`:                "is not a mode of shouldRespond",
		`"decisions": {"routeModel": {"maxTokens": 0}}`:                      "decisions.routeModel.maxTokens",
		`"decisions": {"autoSummon": {"maxChain": 1}}`:                       "autoSummon has no such setting",
	} {
		admin.Put("/rooms/chat", "{"+settings+"}").Want(http.StatusBadRequest, want)
	}
	admin.Get("/rooms/chat").WantField("bots.#", "12")
	for message, want := range map[string]string{
		`{"author": {"kind": "user"}}`:                      "text: ",
		`{"text": "hi"}`:                                    "author.kind",
		chatLine("bot:b", "hi"):                             "author.kind",
		chatLine("user:u", "hi", `"priority": "high"`):      "priority: Expected a number",
		chatLine("user:u", "hi", chatHistory(`{"body":1}`)): "history.0.text",
	} {
		admin.Post("/rooms/chat/messages", message).Want(http.StatusBadRequest, want)
	}
	admin.Post("/rooms/chat/messages", chatLine("user:u", strings.Repeat("a", 300<<10))).Want(http.StatusRequestEntityTooLarge, "256 KiB")
}

func TestTheMessageCommandPrintsEachDecisionAndExitsForThePolicy(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Connect("gpu", sim.Script{Rules: []sim.Rule{{P: 0.9}}})
	s.Admin().Put("/rooms/chat", enforcedChatRoom).OK()
	env := s.Admin().Env("chat")
	harness.Run(t, harness.Command{Args: []string{"message", "@HELPER hi"}, Env: env}).Want(0, "speak", "invoke: @helper", "autoSummon")
	harness.Run(t, harness.Command{Args: []string{"message", "--kind", "agent", "-"}, Stdin: "A refund.", Env: env}).Want(1, "block", "replacement: ")
}
