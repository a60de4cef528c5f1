package approval

import (
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestNoOrderOfEventsSpendsMoreThanOneTimelyGrant(t *testing.T) {
	const lifetime = 30 * time.Minute
	rapid.Check(t, func(t *rapid.T) {
		now := time.Unix(0, 0)
		a := &Approval{Status: Pending, Requester: "requester", Call: []byte("{}"), Preview: "call", ExpiresAt: now.Add(lifetime)}
		var resolved, escalated, spent bool
		var grantedAt *time.Time
		t.Repeat(map[string]func(*rapid.T){
			"wait":  func(t *rapid.T) { now = now.Add(time.Duration(rapid.IntRange(0, 15).Draw(t, "minutes")) * time.Minute) },
			"sweep": func(*rapid.T) { a.expire(now) },
			"answer": func(t *rapid.T) {
				word := rapid.SampledFrom([]Status{Approved, Denied, Escalated}).Draw(t, "word")
				by := rapid.SampledFrom([]string{"requester", "mod", "admin"}).Draw(t, "by")
				want := by != "requester" && !resolved && now.Before(time.Unix(0, 0).Add(lifetime)) && (!escalated || by == "admin" && word != Escalated)
				if err := a.answer(Answer{Decision: word}, by, by != "mod", now, lifetime); (err == nil) != want {
					t.Fatalf("%s by %s gave %v", word, by, err)
				}
				if want {
					escalated, resolved = word == Escalated, word != Escalated
				}
				if want && word == Approved {
					grantedAt = new(now)
				}
			},
			"spend": func(t *rapid.T) {
				want := grantedAt != nil && !spent && now.Sub(*grantedAt) < lifetime
				if got := a.spend(now); got != want {
					t.Fatalf("spend gave %t", got)
				}
				spent = spent || want
			},
			"": func(t *rapid.T) {
				if a.Status.Open() != (a.Call != nil) || a.Status.Open() != (a.Preview != "") {
					t.Fatalf("a %s approval holds %q and %q", a.Status, a.Call, a.Preview)
				}
			},
		})
	})
}
