package chat

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"usher/e2e/harness"
	"usher/engine/sim"
	"usher/store/storetest"
)

const (
	floorVerdict = "decisions.shouldRespond.verdict"
	floorInvoke  = "decisions.shouldRespond.result.invoke"
	floorReason  = "decisions.shouldRespond.reasons.0.code"
	keywordRoom  = `{` + chatBots + `, "ambientPolicies": [{"keyword": "export", "bot": "helper"}]}`
)

// twoReplicas starts two servers on one database, which both know the room.
func twoReplicas(t *testing.T, room string) [2]*harness.Server {
	first := harness.Start(t)
	first.Admin().Put("/rooms/chat", room).OK()
	return [...]*harness.Server{first, harness.StartWith(t, harness.Options{DatabaseURL: first.DatabaseURL})}
}

func TestEachFloorModeSpeaksWhenItShould(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Connect("gpu", sim.Script{Rules: []sim.Rule{{Choice: "speak", Contains: []string{"maybe"}, P: 0.55}, {Choice: "speak", P: 0.9}}})
	lines := [][2]string{
		{"user:u", "hello"}, {"user:u", "EXPORT broke"}, {"user:u", "@ana export"}, {"user:u", "maybe export, ana@example.com"},
		{"agent:x", "@ana export"}, {"user:u", "@ПОМОЩНИК export"},
	}
	for mode, want := range map[string]string{
		"keyword":     "- helper helper helper - Помощник+helper",
		"invoke_only": "- - helper - - Помощник+helper",
		"calibrated":  "- helper helper - - Помощник",
		"silent":      "- - - - - Помощник",
	} {
		s.Admin().Put("/rooms/"+mode, `{"profiles": ["gpu"], `+chatBots+`, "decisions": {"shouldRespond": {"mode": "`+mode+`"}},
			"ambientPolicies": [{"keyword": "export", "bot": "helper", "cooldownSeconds": 0}]}`).OK()
		var got []string
		for _, line := range lines {
			reply := say(s.Admin(), mode, line[0], line[1])
			if reply.Field(floorVerdict).Str == "silence" {
				got = append(got, "-")
				reply.WantField(floorInvoke, "[]")
			} else {
				got = append(got, strings.Join(harness.Decode[[]string](t, reply.Field(floorInvoke).Raw), "+"))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", mode, got, want)
		}
	}
}

func TestACooldownHoldsAcrossReplicasAndRestartsAndThenEnds(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t, keywordRoom)
	var spoke atomic.Int32
	var racers sync.WaitGroup
	for i := range 10 {
		racers.Go(func() {
			reply, err := replicas[i%2].Admin().Try("POST", "/rooms/chat/messages", chatLine("user:u", "export"))
			if err != nil {
				t.Error(err)
			} else if reply.Field(floorVerdict).Str == "speak" {
				spoke.Add(1)
			}
		})
	}
	if racers.Wait(); spoke.Load() != 1 {
		t.Fatalf("%d racing messages woke the bot", spoke.Load())
	}
	s := replicas[0]
	s.Stop()
	s.StartAgain()
	say(s.Admin(), "chat", "user:u", "export").WantField(floorReason, "cooldown")
	say(s.Admin(), "chat", "user:u", "@helper export").WantField(floorInvoke, `["helper"]`)

	s.Admin().Put("/rooms/chat", `{"ambientPolicies": [{"keyword": "import", "cooldownSeconds": 1}]}`).OK()
	say(s.Admin(), "chat", "user:u", "import").WantField(floorVerdict, "speak")
	harness.Eventually(t, "the cooldown to end", func() bool { return say(s.Admin(), "chat", "user:u", "import").Field(floorVerdict).Str == "speak" })
}

func TestTwoBotsThatMentionEachOtherStop(t *testing.T) {
	t.Parallel()
	replicas := twoReplicas(t, keywordRoom)
	bots := [...]string{"helper", "Помощник"}
	converse := func() (turns int) {
		for ; turns < 20; turns++ {
			reply := say(replicas[turns%2].Admin(), "chat", "agent:"+bots[turns%2], "over to you, @"+bots[(turns+1)%2], fmt.Sprintf(`"sessionId": "run-%d"`, turns))
			if reply.Field(floorVerdict).Str == "silence" {
				reply.WantField(floorReason, "chain_capped").WantField(floorInvoke, "[]")
				break
			}
		}
		return turns
	}
	if turns := converse(); turns != 3 {
		t.Fatalf("the bots took %d turns", turns)
	}
	replicas[0].Stop()
	replicas[0].StartAgain()
	if turns := converse(); turns != 0 {
		t.Fatalf("a restart gave them %d more", turns)
	}
	admin := replicas[0].Admin()
	say(admin, "chat", "user:u", "hello")
	say(admin, "chat", "agent:helper", "I am @helper").WantField(floorVerdict, "silence")
	turn := chatLine("agent:x", "@helper")
	say(admin, "chat", "agent:x", "@helper", chatHistory(turn, turn, turn)).WantField(floorReason, "chain_capped")
	if turns := converse(); turns != 3 {
		t.Fatalf("after a person wrote, they took %d turns", turns)
	}
}

func TestWhatCannotBeStoredWakesNoBotButAPersonsMentionStillDoes(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	s.Connect("gpu", choosing("helper"))
	admin := s.Admin()
	admin.Put("/rooms/chat", keywordRoom).OK()
	admin.Put("/rooms/chat", `{"profiles": ["gpu"], "decisions": {"autoSummon": {"mode": "enforce"}}}`).OK()
	refuse := func(tables ...string) {
		for _, table := range tables {
			if _, err := storetest.Connect(t, s.DatabaseURL).Exec(`ALTER TABLE ` + table + ` ADD CHECK (false) NOT VALID`); err != nil {
				t.Fatal(err)
			}
		}
	}
	refuse("chat_marks", "feed", "sessions")
	say(admin, "chat", "user:u", "export").WantField(floorReason, "not_counted").WantField(floorVerdict, "silence").
		WantField("decisions.autoSummon.reasons.0.code", "not_written").WantField("decisions.autoSummon.verdict", "silence")
	say(admin, "chat", "agent:x", "@helper").WantField(floorReason, "not_counted").WantField(floorInvoke, "[]")
	say(admin, "chat", "guest:g", "@helper").WantField("decisions.shouldRespond.reasons.#.code", `["mentioned","untrusted_not_stored"]`)
	admin.Post("/rooms/chat/decisions/approveTool", `{"tool": "send_email", "input": {}}`).WantField("twoKey", "true")

	refuse("decisions")
	say(admin, "chat", "user:u", "@helper").WantField("decisions.shouldRespond.recorded", "false").
		WantField(floorInvoke, `["helper"]`).WantField("decisions.notifyTriage.verdict", "push")
}
