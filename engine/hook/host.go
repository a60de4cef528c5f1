package hook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/check/passage"
	"usher/engine/client/guard"
	"usher/engine/decision"
)

// Host is a program that calls hooks, and its contract.
type Host struct {
	// Name is the value of --client.
	Name, Title string
	// AfterInstall says what the user must still do.
	AfterInstall string

	triggers                             []trigger
	eventField, resultField, answerField string
	// adjust reads what the host sends differently from the rest.
	adjust func(e *event, name string, doc gjson.Result)

	// carryOn raises no objection, and grants nothing beyond the host's own permissions.
	carryOn func(event) []byte
	stop    func(verdict decision.Verdict, why string) []byte
	// replace puts readable in the place of a result, which is nil if it could not be read.
	replace func(result jsontext.Value, readable, why string) []byte
	// At the end of a turn, sendBack makes the agent carry on, and warn tells the user.
	sendBack, warn func(why string) []byte

	layout layout
}

// trigger is one of a host's events.
type trigger struct {
	name   string
	stage  stage
	canAsk bool
}

// trigger takes an unknown event for a tool call, the case in which a wrong guess is safe.
func (h *Host) trigger(name string) (trigger, bool) {
	at := slices.IndexFunc(h.triggers, func(t trigger) bool { return t.name == name })
	return h.triggers[max(at, 0)], at >= 0
}

// Hosts lists the coding agents that Usher has an adapter for.
func Hosts() []*Host { return []*Host{claude, codex, gemini, cursor} }

// Find returns a host by its name, or Usher's own contract for no name.
func Find(name string) (*Host, error) {
	if name == "" {
		return own, nil
	}
	for _, host := range Hosts() {
		if strings.EqualFold(host.Name, name) {
			return host, nil
		}
	}
	return nil, fmt.Errorf("there is no client %q: use claude, codex, gemini or cursor", name)
}

// own is Usher's own contract, which answers with the decision itself.
var own = &Host{
	triggers:   []trigger{{"pre_tool", beforeTool, true}, {"post_result", afterTool, false}, {"pre_answer", turnEnd, false}},
	eventField: "event", resultField: "result", answerField: "answer",
	adjust: func(e *event, _ string, doc gjson.Result) {
		e.call.UserRequest = guard.Sendable(doc.Get("user_request").Str)
		e.source = passage.Plain(doc.Get("source"))
	},
}

// plainAnswer is the form that Claude Code, Codex and Gemini CLI share.
type plainAnswer struct {
	Decision string `json:"decision"`
	Reason   string `json:"reason"`
}

func blockStop(why string) []byte { return encode(plainAnswer{"block", why}) }

func systemMessage(text string) []byte {
	return encode(struct {
		Message string `json:"systemMessage"`
	}{text})
}

// encode writes an answer on one line.
func encode[T any](answer T) []byte {
	line, err := json.Marshal(answer, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	if err != nil {
		panic(err) // Answers are made of strings and checked JSON. Run contains a panic.
	}
	return append(line, '\n')
}
