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
		{"ask", Mark{Outcome: Approved}, Mark{Outcome: Approved, Verdict: "allow"}},
		{"allow", Mark{Outcome: Denied}, Mark{Outcome: Denied, Verdict: "deny"}},
		{"ask", Mark{Outcome: Escalated}, Mark{Outcome: Escalated}},
		{"deny", Mark{Verdict: "allow"}, Mark{Outcome: Approved, Verdict: "allow"}},
		{"allow", Mark{Verdict: "ask"}, Mark{Outcome: Escalated, Verdict: "ask"}},
		{"allow", Mark{Outcome: Denied, Verdict: "ask"}, Mark{Outcome: Denied, Verdict: "ask"}},
		{"large", Mark{Outcome: Approved}, Mark{Outcome: Approved, Verdict: "large"}},
		{"large", Mark{Outcome: Denied}, Mark{Outcome: Denied}},
		{"large", Mark{Verdict: "large"}, Mark{Outcome: Approved, Verdict: "large"}},
		{"large", Mark{Verdict: "small"}, Mark{Outcome: Denied, Verdict: "small"}},
	} {
		got := test.mark
		if got.complete(test.given); got != test.want {
			t.Errorf("%+v on %s: got %+v, want %+v", test.mark, test.given, got, test.want)
		}
	}
}
