package oversight

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"usher/e2e/harness"
	"usher/engine/kind"
	"usher/engine/rules"
	"usher/engine/sim"
	"usher/store/storetest"
)

const (
	eventsPath  = "/rooms/arena/events"
	playerEvent = `{"game": "arena", "feature": "player", "event": "knocked_out", "data": {"cause": "persimmon"}}`
	askIfDead   = `{"type": "systemOne", "stateTemplate": "{{data}}", "questions": {"dead": {"type": "noul", "instructions": "Dead?"}}, "matches": [%s]}`
)

// arena is a room with a model, and the agent that posts its events.
type arena struct {
	*harness.Server
	model *harness.Endpoint
	agent harness.Client
}

func answering(p float64) sim.Script { return sim.Script{Rules: []sim.Rule{{P: p}}} }

func startArena(t *testing.T) arena {
	t.Parallel()
	s := harness.Start(t)
	a := arena{s, s.Connect("gpu", answering(0.9)), s.As("agent-1")}
	s.Admin().Put("/rooms/arena", `{"profiles": ["gpu"], "members": [{"user": "agent-1", "role": "agent"}, {"user": "mod-1", "role": "mod"}]}`).OK()
	return a
}

func (a arena) rule(name, format string, args ...any) harness.Reply {
	return a.Admin().Put("/rooms/arena/rules/"+name, fmt.Sprintf(format, args...)).OK()
}

// modelRule asks the model about each player event, and writes its own name to the feed.
func (a arena) modelRule(name, matches, more string) {
	a.rule(name, `{"trigger": {"feature": "player"}, "conditions": [`+askIfDead+`], "actions": [{"type": "feed", "text": %q}]%s}`, matches, name, more)
}

// awaitAttempts takes more than n too, since a busy machine can miss the moment at which there are exactly n.
func (a arena) awaitAttempts(t *testing.T, connection string, n int64) {
	harness.Eventually(t, "attempts to deliver", func() bool {
		return a.Admin().Get("/webhooks/"+connection+"/deliveries").Field("deliveries.0.attempts").Int() >= n
	})
}

func (a arena) feed() harness.Reply { return a.Admin().Get("/rooms/arena/feed") }

func TestTheDeathRuleMatchesFromItsBoundAndAlwaysAnnouncesTheAnswer(t *testing.T) {
	a := startArena(t)
	saved := a.rule("player-died", "%s", kind.Result(rules.Starters()[0].Rule))
	a.rule("player-died", "%s", saved.Body).Want(http.StatusOK, saved.Body)
	a.rule("listener", `{"trigger": {"source": "System One (LLM)", "feature": "decision", "event": "player-died"},
		"actions": [{"type": "emit", "event": "heard", "data": "{{data}}"}]}`)
	for p, matched := range map[float64]string{0.8: `["listener","player-died"]`, 0.79: `["listener"]`, 0.1: `["listener"]`} {
		a.model.SetScript(answering(p))
		a.agent.Post(eventsPath, playerEvent).WantField("matched", matched).
			WantField("activity.1.actions.0.filled.answers.is_death.noul", fmt.Sprint(p)).WantField("activity.1.actions.0.filled.profileId", "gpu").
			WantField("activity.1.actions.0.filled.input", `{"source":"arena","feature":"player","event":"knocked_out"}`).Want(http.StatusOK, "input_tokens")
	}
	if got := gjson.Get(a.model.Bodies()[0], "state").Raw; got != `{"event":"knocked_out","feature":"player","data":{"cause":"persimmon"}}` {
		t.Errorf("the endpoint received the state %s", got)
	}
	a.feed().WantField("feed.#.text", `["The player died (knocked_out)."]`)
	a.Admin().Get("/rooms/arena/activity?rule=player-died&outcome=not_matched").WantField("activity.#", "2")
}

func TestAFailedRequestMatchesNothingAndNoPayloadIsKept(t *testing.T) {
	a := startArena(t)
	a.modelRule("not-dead", `{"question": "dead", "operator": "neq", "value": true}`, "")
	a.modelRule("anything", "", "")
	a.rule("by-field", `{"conditions": [{"path": "data.cause", "value": "fall"}]}`)
	a.rule("by-label", `{"conditions": [{"stateTemplate": "x", "questions": {"q": {"type": "score", "criteria": ["{{data.cause}}", "{{data.cause}}!"]}},
		"matches": [{"question": "q", "operator": "contains", "value": "z"}]}]}`)
	a.agent.Post(eventsPath, playerEvent).WantField("matched", `["anything"]`).Want(http.StatusOK, `"got":"persimmon`)
	for _, fault := range []sim.Fault{sim.Echo, sim.Omit, sim.NaN} {
		a.model.SetScript(sim.Script{Fault: fault})
		a.agent.Post(eventsPath, playerEvent).WantField("matched", "[]").WantField("activity.#.outcome", `["failed","not_matched","failed","failed"]`)
	}
	a.Admin().Get("/rooms/arena/activity?outcome=failed").WantField("activity.#", "9")
	if seen := a.Dump() + a.Output(); strings.Contains(seen, "persimmon") || strings.Contains(seen, `input_tokens"`) {
		t.Error("the payload or the usage is in the database or the log")
	}
}

func TestAnEventNamedFromAPayloadIsStoredAsItsRuleNamesIt(t *testing.T) {
	a := startArena(t)
	a.rule("name", `{"trigger": {"event": "knocked_out"}, "actions": [{"type": "emit", "event": "by_{{data.cause}}"}, {"type": "emit", "event": "{{event}}_seen"}]}`)
	a.rule("open", `{}`)
	a.agent.Post(eventsPath, playerEvent).Want(http.StatusOK, `"by_persimmon"`)
	a.Admin().Get("/rooms/arena/activity").Want(http.StatusOK, `"by_{{data.cause}}"`, `"knocked_out_seen"`)
	if strings.Contains(a.Dump(), "persimmon") {
		t.Error("the payload is in the database")
	}
}

func TestIdenticalRequestsShareOneCallWithinTheRoomsCap(t *testing.T) {
	a := startArena(t)
	a.Admin().Put("/rooms/arena", `{"events": {"modelCallsPerMinute": 2}}`).OK()
	a.modelRule("first", "", "")
	a.modelRule("second", `{"question": "dead", "value": true}`, "")
	a.rule("spared", `{"conditions": [`+strings.Replace(askIfDead, "Dead?", "Other?", 1)+`, {"path": "data.boss", "operator": "exists"}]}`, "")
	for range 2 {
		a.agent.Post(eventsPath, playerEvent).WantField("matched", `["first","second"]`)
	}
	a.agent.Post(eventsPath, playerEvent).WantField("matched", "[]").WantField("activity.0.conditions.0.failure.code", "call_cap")
	if calls := a.model.Requests(); calls != 2 {
		t.Errorf("the model was called %d times", calls)
	}
}

func TestRacingEventsOnTwoReplicasMatchOnceInACooldown(t *testing.T) {
	a := startArena(t)
	other := harness.StartWith(t, harness.Options{DatabaseURL: a.DatabaseURL})
	a.modelRule("rare", "", `, "cooldownSeconds": 3600`)
	harness.Eventually(t, "the other replica to have the rule", func() bool { return other.Admin().Get("/rooms/arena/rules/rare").Status == http.StatusOK })
	var senders sync.WaitGroup
	for i := range 12 {
		senders.Go(func() {
			if reply, err := []*harness.Server{a.Server, other}[i%2].As("agent-1").Try(http.MethodPost, eventsPath, playerEvent); err != nil || reply.Status != http.StatusOK {
				t.Errorf("%v %s", err, reply.Body)
			}
		})
	}
	senders.Wait()
	a.feed().WantField("feed.#", "1")
	before := a.model.Requests()
	a.agent.Post(eventsPath, playerEvent).WantField("activity.0.outcome", "skipped")
	if a.model.Requests() != before {
		t.Error("a resting rule asked the model")
	}
}

func TestAnEventThatWasNotStoredStartsNoCooldown(t *testing.T) {
	a := startArena(t)
	a.rule("twice", `{"trigger": {"feature": "player", "event": "knocked_out"}, "actions": [{"type": "emit", "event": "down"}, {"type": "emit", "event": "down"}]}`)
	a.rule("rare", `{"trigger": {"event": "down"}, "cooldownSeconds": 3600, "actions": [{"type": "feed", "text": "Down"}]}`)
	alterFeed := func(change string) {
		if _, err := storetest.Connect(t, a.DatabaseURL).Exec(`ALTER TABLE feed ` + change); err != nil {
			t.Fatal(err)
		}
	}
	alterFeed(`ADD CONSTRAINT refused CHECK (false)`)
	a.agent.Post(eventsPath, playerEvent).Want(http.StatusInternalServerError)
	alterFeed(`DROP CONSTRAINT refused`)
	a.agent.Post(eventsPath, playerEvent).WantField("activity.#.outcome", `["matched","matched","skipped"]`)
	a.feed().WantField("feed.#.text", `["Down"]`)
}

func TestRulesThatTriggerEachOtherStop(t *testing.T) {
	a := startArena(t)
	a.rule("ping", `{"trigger": {"event": "ping"}, "actions": [{"type": "emit", "event": "pong"}]}`)
	a.rule("pong", `{"trigger": {"event": "pong"}, "actions": [{"type": "emit", "event": "ping"}]}`)
	a.agent.Post(eventsPath, `{"event": "ping"}`).WantField("activity.#", "6").Want(http.StatusOK, "5 deep")

	a.rule("bomb", `{"trigger": {"event": "tick"}, "actions": [%s{"type": "emit", "event": "tick"}]}`, strings.Repeat(`{"type": "emit", "event": "tick"},`, 15))
	a.agent.Post(eventsPath, `{"event": "tick"}`).WantField("activity.#", "101")

	a.rule("open", `{"conditions": [`+askIfDead+`]}`, "")
	a.rule("on-answers", `{"trigger": {"source": "System One (LLM)"}, "conditions": [`+strings.Replace(askIfDead, "Dead?", "Again?", 1)+`]}`, "")
	a.agent.Post(eventsPath, `{"event": "once"}`).WantField("activity.#.outcome", `["matched","skipped"]`)
	a.agent.Post(eventsPath, `{"source": "System One (LLM)", "feature": "decision", "event": "open"}`).WantField("matched", "[]")
	if calls := a.model.Requests(); calls != 1 {
		t.Errorf("the model was called %d times", calls)
	}
}

func TestADryRunAsksTheModelAndCausesNoActionAtAnyRemove(t *testing.T) {
	a := startArena(t)
	a.rule("listener", `{"trigger": {"feature": "decision"}, "cooldownSeconds": 3600, "actions": [{"type": "feed", "text": "heard"}]}`)
	rehearse := func(event string) {
		a.agent.Post(eventsPath, event).WantField("activity.#.actions.0.status", `["dry_run","dry_run"]`).Want(http.StatusOK, "really asked")
	}
	a.modelRule("asks", "", `, "dryRun": true`)
	rehearse(playerEvent)
	a.modelRule("asks", "", "")
	rehearse(`{"feature": "player", "event": "x", "dryRun": true}`)
	a.Admin().Put("/rooms/arena", `{"events": {"dryRun": true}}`).OK()
	rehearse(playerEvent)
	a.feed().WantField("feed.#", "0")
	if calls := a.model.Requests(); calls != 3 {
		t.Errorf("the model was called %d times", calls)
	}
	a.Admin().Put("/rooms/arena", `{"events": null}`).OK()
	a.agent.Post(eventsPath, playerEvent).OK()
	a.feed().WantField("feed.#.text", `["heard","asks"]`)
}

func TestARulesWebhookSurvivesAKill(t *testing.T) {
	a := startArena(t)
	hooks := startReceiver(t, http.StatusServiceUnavailable)
	secret := a.Admin().Put("/webhooks/app", `{"url": "`+hooks.URL+`"}`).Field("secret").Str
	a.rule("tell", `{"actions": [{"type": "webhook", "connection": "app", "body": {"cause": "{{data.cause}}"}}, {"type": "feed", "text": "{{data.absent}}"}]}`)
	a.agent.Post(eventsPath, playerEvent).WantField("activity.0.actions.#.status", `["done","failed"]`).Want(http.StatusOK, "nothing at {{data.absent}}")
	// The pause after the second refusal keeps the kill from falling within an attempt, which is retried only much later.
	a.awaitAttempts(t, "app", 2)
	a.Kill()
	refused := len(hooks.await(1))
	hooks.status.Store(http.StatusOK)
	a.StartAgain()
	got := hooks.await(refused + 1)[refused]
	if err := got.verify(secret); err != nil || got.body != `{"cause":"persimmon"}` {
		t.Errorf("%v in %s", err, got.body)
	}
	awaitDelivery(t, a.Server, "status", "delivered")
	if strings.Contains(a.Dump(), "persimmon") {
		t.Error("the body outlives its delivery")
	}
}

func TestRulesReactToTheRoomsOwnDecisionsAndApprovals(t *testing.T) {
	a := startArena(t)
	a.rule("denied-call", "%s", kind.Result(rules.Starters()[3].Rule))
	a.rule("approvals", `{"trigger": {"source": "Usher", "feature": "approval"}, "actions": [{"type": "feed", "text": "{{data.toolName}} {{event}}"}]}`)
	a.rule("open", `{"actions": [{"type": "feed", "text": "an open trigger saw {{source}}"}]}`)
	awaitFeed := func(n int64, latest string) {
		harness.Eventually(t, latest, func() bool {
			feed := a.feed()
			return feed.Field("feed.#").Int() == n && strings.HasPrefix(feed.Field("feed.0.text").Str, latest)
		})
	}
	a.agent.Post("/rooms/arena/decisions/gate", harness.ShellCall("git push --force origin main")).WantField("verdict", "deny")
	awaitFeed(1, "agent-1 was denied Bash: ")
	id := a.agent.Post("/rooms/arena/decisions/approveTool", harness.ShellCall("git reset --hard")).WantField("verdict", "ask").Field("approvalId").Str
	awaitFeed(2, "Bash requested")
	a.As("mod-1").Post("/approvals/"+id+"/decision", `{"decision": "approved"}`).OK()
	awaitFeed(3, "Bash approved")
	a.agent.Post(eventsPath, `{"source": "Usher", "feature": "approval", "event": "approved"}`).Want(http.StatusBadRequest, "is kept for")
}

func TestBadEventsAreRefusedByNameAndTheCommandSendsGoodOnes(t *testing.T) {
	a := startArena(t)
	for body, want := range map[string]string{
		`{"source": "arena"}`:                        "event: Give the event's name",
		`{"event": "a", "source": "b", "game": "c"}`: "game: This is another word",
		`{"event": "a", "data": "\u0000"}`:           "NUL",
		`{"event": 5}`:                               "event",
	} {
		a.agent.Post(eventsPath, body).Want(http.StatusBadRequest, want)
	}
	a.agent.Post(eventsPath, `{"event": "a", "data": "`+strings.Repeat("x", rules.MaxEventBytes)+`"}`).Want(http.StatusRequestEntityTooLarge)
	a.Admin().Put("/rooms/arena/rules/typo", `{"trigger": {"evnt": "a"}}`).Want(http.StatusBadRequest, "trigger.evnt")

	a.rule("big", `{"trigger": {"game": "ci"}, "conditions": [{"path": "data.n", "operator": "gt", "value": 1}], "actions": [{"type": "feed", "text": "{{data.who}}"}]}`)
	send := func(data string) harness.Result {
		return harness.Run(t, harness.Command{Args: []string{"event", "built", "--source", "ci", "--data", "-"}, Stdin: data, Env: a.agent.Env("arena")})
	}
	send("\ufeff{\"n\": 2,\r\n\"who\": \"me\"}").Want(0, "matched big", "feed: done")
	send(`{"n": 1}`).Want(0, "not matched big", "data.n is above 1")
	send(`{"n": 2}`).Want(2, "nothing at {{data.who}}")
	send(`{n: 2}`).Want(2, "not valid JSON")
	a.Admin().Do(http.MethodDelete, "/rooms/arena/rules/big", "").OK()
	send(`{}`).Want(0, "no rule")
}
