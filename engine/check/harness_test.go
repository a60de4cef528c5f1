package check

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/room"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
	"usher/engine/systemone/provider"
)

// script answers a question about a state with an option and its probability. A negative one fails the request.
type script func(question, state string) (option string, p float64)

// model stands for an endpoint.
type model struct {
	script script
	limits provider.Limits
	mu     sync.Mutex
	trails []decision.Trail
	asked  []systemone.Request
}

func (m *model) Limits() []provider.Limits {
	return []provider.Limits{m.limits.Or(provider.Limits{Concurrency: 4, Options: 255, Levels: 10, Images: 8, Audio: true})}
}

func (m *model) Ask(_ context.Context, part string, request systemone.Request, _ func(systemone.Answers) bool) (systemone.Answers, *systemone.Failure) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var step endpoint.Step
	for _, question := range request.Questions {
		option, p := m.script(question.Name, systemone.Plain(request.State))
		if step.Answers = append(step.Answers, answerOf(question, option, p)); p < 0 {
			step = endpoint.Step{Failure: &systemone.Failure{Code: systemone.TimedOut, Message: "Too slow."}}
			break
		}
	}
	if _, failure := m.Limits()[0].Split(request, nil); failure != nil {
		step = endpoint.Step{Failure: failure}
	}
	m.trails, m.asked = append(m.trails, decision.Trail{Part: part, Steps: []endpoint.Step{step}}), append(m.asked, request)
	return step.Answers, step.Failure
}

func answerOf(question systemone.Question, option string, p float64) systemone.Answer {
	if question.Type == systemone.Noul {
		return systemone.NoulAnswer(question.Name, p)
	}
	if _, offered := question.Option(option); !offered {
		option = question.Options[0].Name
	}
	answer := systemone.Answer{Question: question.Name, Type: question.Type, Choice: option}
	for _, o := range question.Options {
		share := systemone.Probability{Option: o.Name, P: (1 - p) / float64(len(question.Options)-1)}
		if o.Name == option {
			share.P = p
		}
		answer.Probabilities = append(answer.Probabilities, share)
	}
	return answer
}

func always(option string, p float64) script {
	return func(string, string) (string, float64) { return option, p }
}

// finding says yes to one question about states that hold all the words.
func finding(wanted string, p float64, words ...string) script {
	return func(question, state string) (string, float64) {
		if question != wanted || slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(state, word) }) {
			return "", 0.02
		}
		return "", p
	}
}

var builtIns = sync.OnceValue(func() map[string]*kind.Kind {
	kinds := map[string]*kind.Kind{}
	for _, k := range Kinds(func(_ *room.Room, name string) (*kind.Setup, error) { return setupOf(kinds[name]), nil }) {
		kinds[k.Name] = k
	}
	return kinds
})

func setupOf(k *kind.Kind) *kind.Setup { return &kind.Setup{Kind: k, Pack: k.Pack} }

func custom(t rapid.TB, source string) *kind.Kind {
	p, err := pack.Parse([]byte(source))
	if err != nil {
		t.Fatalf("%v", err)
	}
	return FromPack(p)
}

func prepared(k *kind.Kind, body string) (*kind.Case, error) {
	in, err := kind.NewInput(nil, "", []byte(body))
	if err != nil {
		return nil, err
	}
	return k.Prepare(context.Background(), in, setupOf(k))
}

// outcome is a verdict with its reply, and all that a record would keep of it.
type outcome struct {
	kind.Outcome
	t        rapid.TB
	reply    gjson.Result
	recorded string
}

// decide judges from facts that have been through JSON, as a replay does.
func decide(t rapid.TB, k *kind.Kind, body string, m *model) outcome {
	t.Helper()
	c, err := prepared(k, body)
	if err != nil {
		t.Fatalf("%v", err)
	}
	if c.Consult != nil && m.script != nil {
		c.Consult(context.Background(), m)
	}
	stored, facts := kind.Result(c.Facts), k.NewFacts()
	if err := json.Unmarshal(stored, facts); err != nil {
		t.Fatalf("%v", err)
	}
	judged := kind.Judge(facts, c.Setup.Basis(m.script != nil, m.trails))
	reply := c.Reply(judged)
	if !reply.IsValid() {
		t.Fatalf("the reply is not JSON: %s", reply)
	}
	return outcome{judged, t, gjson.ParseBytes(reply), string(stored) + string(kind.Result(judged)) + string(kind.Result(m.trails))}
}

// want takes pairs of a path in the reply and its JSON.
func (o outcome) want(verdict decision.Verdict, pairs ...string) outcome {
	o.t.Helper()
	if o.Verdict != verdict {
		o.t.Errorf("the verdict is %s, not %s: %v %.2000s", o.Verdict, verdict, o.Reasons, o.reply.Raw)
	}
	for pair := range slices.Chunk(pairs, 2) {
		if got := o.reply.Get(pair[0]).Raw; got != pair[1] {
			o.t.Errorf("%s is %.300s, not %.300s, in %.2000s", pair[0], got, pair[1], o.reply.Raw)
		}
	}
	return o
}

func (o outcome) because(code string) outcome {
	o.t.Helper()
	if !decision.HasReason(o.Reasons, code) {
		o.t.Errorf("no reason %s in %v", code, o.Reasons)
	}
	return o
}

func quote(text string) string { return string(systemone.Text(text)) }
