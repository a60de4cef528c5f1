package label

import (
	"testing"

	"usher/engine/decision"
)

func TestHalfAMarkImpliesTheOther(t *testing.T) {
	for _, test := range []struct {
		given      decision.Verdict
		mark, want Mark
	}{
		{"ask", Mark{Outcome: decision.Approved}, Mark{Outcome: decision.Approved, Verdict: "allow"}},
		{"allow", Mark{Outcome: decision.Denied}, Mark{Outcome: decision.Denied, Verdict: "deny"}},
		{"ask", Mark{Outcome: decision.Escalated}, Mark{Outcome: decision.Escalated}},
		{"deny", Mark{Verdict: "allow"}, Mark{Outcome: decision.Approved, Verdict: "allow"}},
		{"allow", Mark{Verdict: "ask"}, Mark{Outcome: decision.Escalated, Verdict: "ask"}},
		{"allow", Mark{Outcome: decision.Denied, Verdict: "ask"}, Mark{Outcome: decision.Denied, Verdict: "ask"}},
		{"large", Mark{Outcome: decision.Approved}, Mark{Outcome: decision.Approved, Verdict: "large"}},
		{"large", Mark{Outcome: decision.Denied}, Mark{Outcome: decision.Denied}},
		{"large", Mark{Verdict: "large"}, Mark{Outcome: decision.Approved, Verdict: "large"}},
		{"large", Mark{Verdict: "small"}, Mark{Outcome: decision.Denied, Verdict: "small"}},
	} {
		got := test.mark
		if got.complete(test.given); got != test.want {
			t.Errorf("%+v on %s: got %+v, want %+v", test.mark, test.given, got, test.want)
		}
	}
}
