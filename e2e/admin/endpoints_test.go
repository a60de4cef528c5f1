package admin

import (
	"fmt"
	"strings"
	"testing"

	"usher/e2e/harness"
	"usher/engine/sim"
)

func gateScript(s *harness.Server, room string, n int) harness.Reply {
	return s.As("agent-1").Post("/rooms/"+room+"/decisions/gate", harness.ShellCall(fmt.Sprintf("./report --page %d", n)))
}

// How long each of these takes is tested in engine/systemone/endpoint, on a clock that a busy machine cannot move.
func TestAGateNeverAllowsOnABrokenEndpoint(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	for fault, code := range map[sim.Fault]string{
		sim.Hang: "timeout", sim.Drip: "timeout", sim.Reset: "connection_lost", sim.Redirect: "redirected", sim.Flood: "reply_too_large",
		sim.Omit: "missing_answer", sim.NaN: "bad_answer", sim.Zeros: "bad_answer", sim.HTML: "not_system_one",
	} {
		name := string(fault)
		model := s.Connect(name, sim.Script{})
		roomAsking(s, name, name)
		const enoughToFit = 5
		for n := range enoughToFit {
			gateScript(s, name, n).WantField("verdict", "allow")
		}
		model.SetScript(sim.Script{Fault: fault})
		gateScript(s, name, enoughToFit).WantField("verdict", "ask").WantField("checked", "false").WantField("reasons.0.code", code)
	}
	s.Connect("no-risk", sim.Script{Rules: []sim.Rule{{P: 0}}})
	roomAsking(s, "no-risk", "no-risk")
	gateScript(s, "no-risk", 0).WantField("verdict", "ask").WantField("reasons.0.code", "bad_answer")
}

func TestALargeToolInputReachesTheModelWhole(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	model := s.Connect("slow", sim.Script{DelayPerKBMs: 11})
	roomAsking(s, "team", "slow")
	for n := range 6 {
		gateScript(s, "team", n).WantField("verdict", "allow")
	}
	content := strings.Repeat("twenty bytes a line ", 10_000)
	s.As("agent-1").Post("/rooms/team/decisions/gate", `{"tool": "save_note", "input": {"content": "`+content+`"}}`).WantField("checked", "true")
	if bodies := model.Bodies(); !strings.Contains(bodies[len(bodies)-1], content) {
		t.Error("the model did not get the whole input")
	}
}

func TestAProfilesPageShowsItsCallsAfterARestart(t *testing.T) {
	t.Parallel()
	s := harness.Start(t)
	model := s.Connect("local", sim.Script{DelayMs: 20})
	roomAsking(s, "team", "local")
	p := s.SetUpOwner(s.NewPage())
	p.Visit("/console/connections/llms/local")
	p.See("No calls in the last 24 hours")

	for _, n := range []int{1, 2, 3, 4, 5, 6, 6} {
		gateScript(s, "team", n).OK()
	}
	model.SetScript(sim.Script{Fault: sim.Omit})
	gateScript(s, "team", 7).OK()
	p.Follow("7 days")
	p.See("1 answered from the cache", "Missing answer", "Model versions seen", "From the last 6 calls", "Median time")
	p.Audit("profile-calls")

	s.Stop()
	s.StartAgain()
	p.Visit("/console/connections/llms/local")
	p.See("1 answered from the cache", "Missing answer", "Too few recent calls")
}
