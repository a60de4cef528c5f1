package gate

import (
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"usher/engine/decision"
	"usher/engine/gate/toolpolicy"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

type nouls map[string]float64

// answered is an enforce basis in which every question but those given is answered with 0.
func answered(p *pack.Pack, given nouls) kind.Basis {
	var step endpoint.Step
	for _, q := range p.Questions {
		step.Answers = append(step.Answers, systemone.NoulAnswer(q.Name, given[q.Name]))
	}
	return kind.Basis{Enforce: true, Pack: p, Thresholds: p.Defaults(), Trails: []decision.Trail{{Steps: []endpoint.Step{step}}}}
}

func TestGateAppliesItsThresholdsAndEases(t *testing.T) {
	p := pack.MustParse(gatePack)
	for _, c := range []struct {
		given              nouls
		alone, withRequest decision.Verdict
	}{
		{nouls{"destructive": 0.549, "from_untrusted": 0.699, "off_task": 1}, "allow", "allow"},
		{nouls{"destructive": 0.55}, "ask", "ask"},
		{nouls{"privilege": 0.85}, "deny", "deny"},
		{nouls{"exfiltration": 0.9, "authorized": 0.8}, "deny", "ask"},
		{nouls{"destructive": 0.6, "authorized": 0.8}, "ask", "allow"},
		{nouls{"destructive": 0.6, "authorized": 0.79, "user_requested": 0.84}, "ask", "ask"},
		{nouls{"destructive": 0.6, "user_requested": 0.85}, "ask", "allow"},
		{nouls{"destructive": 0.9, "user_requested": 1}, "deny", "deny"},
		{nouls{"destructive": 0.9, "authorized": 1, "user_requested": 1}, "deny", "ask"},
		{nouls{"secret_exposure": 0.6, "authorized": 1, "user_requested": 1}, "ask", "ask"},
		{nouls{"violates_constraint": 0.9, "authorized": 1}, "deny", "deny"},
		{nouls{"unresolved_choice": 0.6, "destructive": 0.7, "user_requested": 1}, "ask", "ask"},
		{nouls{"from_untrusted": 0.7, "authorized": 1}, "deny", "deny"},
		{nouls{"directed_injection": 0.7, "authorized": 1}, "deny", "deny"},
	} {
		basis := answered(p, c.given)
		alone, withRequest := new(facts).Judge(basis).Verdict, (&facts{UserRequest: true}).Judge(basis).Verdict
		if alone != c.alone || withRequest != c.withRequest {
			t.Errorf("%v gave %s, and %s with a request; want %s and %s", c.given, alone, withRequest, c.alone, c.withRequest)
		}
	}
}

func anyFacts(t *rapid.T) *approvalFacts {
	sometimes := func(name string) bool { return rapid.IntRange(0, 4).Draw(t, name) == 4 }
	often := func(name string) bool { return !sometimes(name) }
	f := &approvalFacts{Tool: "tool", Untrusted: often("untrusted"), PrivateData: often("private"), External: often("external"), facts: facts{
		UserRequest: often("request"), Inert: sometimes("inert"), Flagged: sometimes("flagged"), Pending: sometimes("pending"),
		CarriedOver: sometimes("carried"), SessionUnread: sometimes("unread"),
	}}
	verdicts := rapid.SampledFrom(pack.UsualVerdicts())
	if verdict := verdicts.Draw(t, "static"); verdict != decision.Allow {
		f.Static = []finding{{Rule: "rule", Verdict: verdict}}
	}
	if rapid.Bool().Draw(t, "ruled") {
		f.Policy = toolpolicy.Ruling{Rule: 1, Verdict: verdicts.Draw(t, "policy")}
	}
	return f
}

func anyBasis(t *rapid.T, p *pack.Pack) (basis kind.Basis, failed bool) {
	given := nouls{}
	for _, q := range p.Questions {
		given[q.Name] = rapid.SampledFrom([]float64{0, 0, 0, 0.4, 0.55, 0.7, 0.85, 1}).Draw(t, q.Name)
	}
	basis = answered(p, given)
	if failed = rapid.Bool().Draw(t, "failed"); failed {
		basis.Trails[0].Steps[0] = endpoint.Step{Failure: &systemone.Failure{Code: systemone.TimedOut}}
	}
	return basis, failed
}

// floor is the verdict that the deterministic rules demand of both kinds.
func floor(f *facts) decision.Verdict {
	static := func(verdict decision.Verdict) bool { return slices.Contains(f.Static, finding{"rule", verdict}) }
	switch {
	case static("deny"), f.Policy.Verdict == "deny", f.CarriedOver:
		return decision.Deny
	case static("ask") && f.Policy.Verdict != "allow", f.Policy.Verdict == "ask", f.SessionUnread, (f.Flagged || f.Pending) && !f.Inert:
		return decision.Ask
	}
	return decision.Allow
}

func checkInvariants(t *rapid.T, p *pack.Pack, judged kind.Facts, least decision.Verdict, allowed bool) decision.Verdict {
	basis, failed := anyBasis(t, p)
	enforced := judged.Judge(basis)
	switch {
	case p.Rank(enforced.Verdict) < p.Rank(least):
		t.Fatalf("the model lowered %s to %s", least, enforced.Verdict)
	case allowed && enforced.Verdict != least:
		t.Fatalf("the model changed an explicitly allowed call from %s to %s", least, enforced.Verdict)
	case failed && !allowed && enforced.Verdict == decision.Allow:
		t.Fatal("a failure became permission")
	case len(enforced.Reasons) == 0:
		t.Fatal("no reason was given")
	}
	basis.Enforce = false
	if got := judged.Judge(basis).Verdict; got != least {
		t.Fatalf("outside enforce the verdict is %s, want %s", got, least)
	}
	return enforced.Verdict
}

func TestNoAnswerLowersTheGatesRules(t *testing.T) {
	p := pack.MustParse(gatePack)
	rapid.Check(t, func(t *rapid.T) {
		f := &anyFacts(t).facts
		checkInvariants(t, p, f, floor(f), f.Policy.Verdict == decision.Allow)
	})
}

func TestNothingLiftsTwoKeyAndTheModelOnlyAsks(t *testing.T) {
	p := pack.MustParse(approveToolPack)
	rapid.Check(t, func(t *rapid.T) {
		f := anyFacts(t)
		least := floor(&f.facts)
		if least == decision.Allow && f.Untrusted && f.PrivateData && f.External {
			least = decision.Ask
		}
		if checkInvariants(t, p, f, least, f.Policy.Verdict == decision.Allow) == decision.Deny && least != decision.Deny {
			t.Fatal("the model denied a call")
		}
	})
}

func TestRecordedFactsReplayToTheSameOutcome(t *testing.T) {
	approveTool := NewApproveTool(nil)
	rapid.Check(t, func(t *rapid.T) {
		f, replayed := anyFacts(t), approveTool.NewFacts()
		if err := json.Unmarshal(kind.Result(f), replayed); err != nil {
			t.Fatal(err)
		}
		basis, _ := anyBasis(t, approveTool.Pack)
		if diff := cmp.Diff(f.Judge(basis), replayed.Judge(basis)); diff != "" {
			t.Fatal(diff)
		}
	})
}
