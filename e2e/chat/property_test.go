package chat

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"usher/e2e/harness"
	"usher/engine/sim"
)

// anyChatModel draws any answers to a message's questions, or a failure that does not take long.
func anyChatModel(t *rapid.T) (script sim.Script) {
	for _, options := range [][]string{{"speak", "silence"}, {"skip", "small", "large"}, {"helper", "Помощник"}, {""}} {
		script.Rules = append(script.Rules, sim.Rule{Choice: rapid.SampledFrom(options).Draw(t, "choice"), P: float64(rapid.IntRange(0, 20).Draw(t, "p")) / 20})
	}
	if rapid.IntRange(0, 3).Draw(t, "fails") == 3 {
		script.Fault = rapid.SampledFrom([]sim.Fault{sim.Omit, sim.NaN, sim.Zeros, sim.HTML, sim.Echo, sim.Redirect}).Draw(t, "fault")
	}
	return script
}

func TestMessagesKeepTheirPromisesWhateverTheModelSays(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	model, admin := s.Connect("gpu", sim.Script{}), s.Admin()
	const members = `[{"user":"mod-1","role":"mod"}]`
	modes := []string{"off", "shadow", "warn", "enforce"}
	for _, mode := range modes {
		floor := map[string]string{"off": `{}`, "enforce": `{"mode": "calibrated"}`}[mode]
		if floor == "" {
			floor = `{"shadow": true}`
		}
		admin.Put("/rooms/"+mode, fmt.Sprintf(`{"profiles": ["gpu"], "members": %s, %s, "nlPolicy": "No refunds.",
			"ambientPolicies": [{"keyword": "export", "bot": "helper", "cooldownSeconds": 0}],
			"decisions": {"shouldRespond": %s, "routeModel": {"mode": %[4]q}, "notifyTriage": {"mode": %[4]q}, "autoSummon": {"mode": %[4]q}, "nlPolicy": {"mode": %[4]q}}}`,
			members, chatBots, floor, mode)).OK()
	}
	// With one kind enforced, the others' questions share its request and their answers arrive in time to do harm.
	admin.Put("/rooms/warn", `{"decisions": {"autoSummon": {"mode": "enforce"}}}`).OK()

	round := 0
	rapid.Check(t, func(t *rapid.T) {
		model.SetScript(anyChatModel(t))
		round++
		// A profile of a new model name has no cached answers, and no memory of earlier failures.
		admin.Put("/profiles/gpu", fmt.Sprintf(`{"model": "round-%d"}`, round)).OK()
		author := rapid.SampledFrom([]string{"user", "guest", "webhook", "agent"}).Draw(t, "author")
		parts := rapid.SliceOfN(rapid.SampledFrom([]string{"export", "thanks", "urgent", "why?", "@ana", "@HELPER", "a@helper.io", "你好"}), 0, 4).Draw(t, "words")
		var more []string
		if rapid.Bool().Draw(t, "hasPriority") {
			more = append(more, fmt.Sprint(`"priority": `, rapid.IntRange(-5, 20).Draw(t, "priority")))
		}
		replies := map[string]harness.Reply{}
		for _, mode := range modes {
			replies[mode] = say(admin, mode, author+":x", strings.Join(parts, " "), more...)
		}

		for _, kind := range []string{"shouldRespond", "routeModel", "notifyTriage", "autoSummon", "nlPolicy"} {
			effect := "decisions." + kind + ".[verdict,result,reasons]"
			for _, mode := range []string{"shadow", "warn"} {
				if got, want := replies[mode].Field(effect).Raw, replies["off"].Field(effect).Raw; got != want && mode+kind != "warnautoSummon" {
					t.Fatalf("%s of %s gives %s, and off %s", mode, kind, got, want)
				}
			}
		}
		for mode, reply := range replies {
			mentionsBot := slices.Contains(parts, "@HELPER")
			if (mentionsBot || slices.Contains(parts, "@ana")) && reply.Field("decisions.notifyTriage.verdict").Str != "push" {
				t.Fatalf("in %s a mention did not push", mode)
			}
			if mentionsBot && reply.Field(floorInvoke+".0").Str != "helper" && reply.Field(floorReason).Str != "chain_capped" {
				t.Fatalf("in %s a mention did not invoke", mode)
			}
			if author != "agent" && reply.Field(floorReason).Str == "chain_capped" {
				t.Fatalf("in %s the chain's cap held back a %s", mode, author)
			}
		}
		held := admin.Post("/rooms/enforce/decisions/nlPolicy", chatLine(author+":x", "A refund.")).OK()
		if replaced := held.Field("result.replacement").Str != ""; replaced != (author == "agent" && held.Field("verdict").Str == "block") {
			t.Fatalf("a %s's text: %s", author, held.Body)
		}
	})
	for _, mode := range modes {
		admin.Get("/rooms/"+mode).WantField("members", members)
	}
	admin.Get("/rooms/enforce/feed").WantField("feed.0.type", "suggestion")
	admin.Get("/rooms/shadow/feed").WantField("feed", "[]")
}
