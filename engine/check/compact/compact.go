// Package compact removes stale tool traffic from a transcript. It only ever drops whole messages, and writes none.
package compact

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/check/passage"
	"usher/engine/check/spread"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/systemone"
	"usher/engine/text/decode"
)

// Name is the kind's name.
const Name = "compact"

const (
	// stale names the pack's question, and its threshold.
	stale       = "stale"
	maxMessages = 20_000
	maxGoal     = 4000
)

// Request is a transcript in OpenAI's or Anthropic's message form.
type Request struct {
	Messages []jsontext.Value `json:"messages"`
	Goal     string           `json:"goal"`
	// MaxChars is the size to get within, as characters of the messages' JSON.
	MaxChars *int `json:"maxChars,omitzero"`
}

// Result is what is left of a transcript. The record has no Messages.
type Result struct {
	Messages []jsontext.Value `json:"messages,omitzero"`
	// Removed has the positions of the messages that went, from 0.
	Removed     []int `json:"removed"`
	CharsBefore int   `json:"charsBefore"`
	CharsAfter  int   `json:"charsAfter"`
}

// Fits reports why a pack cannot drive compaction.
func Fits(p *pack.Pack) error {
	question, _ := p.Questions.Get(stale)
	if _, ok := p.Defaults()[stale]; !ok || question.Type != systemone.Noul {
		return fault.Field("questions", "Compaction needs a noul and a threshold that are both called %s.", stale)
	}
	return nil
}

// NewFacts is the kind's NewFacts.
func NewFacts() kind.Facts { return new(facts) }

// Prepare is the kind's Prepare.
func Prepare(_ context.Context, in *kind.Input, setup *kind.Setup) (*kind.Case, error) {
	var request Request
	if err := decode.Request(in.Body, &request); err != nil {
		return nil, err
	}
	messages, err := request.read()
	if err != nil {
		return nil, err
	}
	f := &facts{Chars: chars(messages), Exchanges: removable(messages), MaxChars: request.MaxChars}
	c := &kind.Case{Setup: setup, Facts: f, Reply: func(outcome kind.Outcome) jsontext.Value { return f.reply(request.Messages, outcome) }}
	if len(f.Exchanges) > 0 {
		c.Consult = func(ctx context.Context, asker kind.Asker) {
			consult(ctx, asker, setup.Basis(true, nil), request.Goal, messages, f.Exchanges)
		}
	}
	return c, nil
}

func (r Request) read() ([]gjson.Result, error) {
	switch {
	case r.Messages == nil || len(r.Messages) > maxMessages:
		return nil, fault.Field("messages", "Give the transcript as a list of at most %d messages, in OpenAI's or Anthropic's form.", maxMessages)
	case strings.TrimSpace(r.Goal) == "" || utf8.RuneCountInString(r.Goal) > maxGoal:
		return nil, fault.Field("goal", "Give a goal: what the agent is working on, in at most %d characters.", maxGoal)
	case r.MaxChars != nil && *r.MaxChars < 1:
		return nil, fault.Field("maxChars", "Give a number from 1, or leave it out.")
	}
	messages := make([]gjson.Result, len(r.Messages))
	for i, message := range r.Messages {
		_ = message.Compact() // It was read as JSON. Indentation must not count towards maxChars.
		r.Messages[i], messages[i] = message, gjson.ParseBytes(message)
		if !messages[i].IsObject() || messages[i].Get("role").Str == "" {
			return nil, fault.Field("messages."+strconv.Itoa(i), "A message is an object with a role.")
		}
	}
	return messages, nil
}

func chars(messages []gjson.Result) (count int) {
	for _, message := range messages {
		count += utf8.RuneCountInString(message.Raw) + len(",")
	}
	return count
}

// state is all that the model sees: one exchange, or a chunk of a long one.
type state struct {
	Goal        string `json:"goal"`
	ToolTraffic string `json:"toolTraffic"`
	// RepeatedLater says that the agent made the same calls again.
	RepeatedLater bool `json:"repeatedLater"`
}

func (e exchange) part() string { return fmt.Sprintf("messages %d-%d", e.Start+1, e.End) }

// signature is a message's calls without their IDs.
func signature(message gjson.Result) string {
	return message.Get(`[function_call,tool_calls.#.function,content.#(type=="tool_use")#.[name,input]]`).Raw
}

// consult stops at the first failure, after which nothing is removed anyway.
func consult(ctx context.Context, asker kind.Asker, basis kind.Basis, goal string, messages []gjson.Result, exchanges []exchange) {
	ctx, cancel := context.WithTimeout(ctx, spread.TimeLimit)
	defer cancel()
	failed, fail := context.WithCancel(context.Background())
	defer fail()
	last := map[string]int{}
	for i, message := range messages {
		last[signature(message)] = i
	}
	question, _ := basis.Pack.Questions.Get(stale)
	spread.Each(asker, exchanges, func(_ int, e exchange) {
		repeated := last[signature(messages[e.Start])] > e.Start
		request := func(text string) systemone.Request {
			return systemone.Request{State: kind.Result(state{goal, text, repeated}), Questions: systemone.Questions{question}}
		}
		var text strings.Builder
		for _, message := range messages[e.Start:e.End] {
			text.WriteString(passage.Plain(message))
		}
		pieces := spread.Chunks(asker, text.String(), request)
		for i, piece := range pieces {
			if failed.Err() != nil {
				return
			}
			part := fmt.Sprintf("%s: chunk %d of %d", e.part(), i+1, len(pieces))
			answers, failure := asker.Ask(ctx, part, request(piece.Text), func(answers systemone.Answers) bool { return basis.Clear(answers, stale) })
			if failure != nil {
				fail()
			} else if !isStale(basis, answers) {
				return
			}
		}
	})
}

func isStale(basis kind.Basis, answers systemone.Answers) bool {
	answer, ok := answers.Get(stale)
	return ok && answer.Noul >= basis.Thresholds[stale]
}

type facts struct {
	Chars     int        `json:"chars"`
	MaxChars  *int       `json:"maxChars,omitzero"`
	Exchanges []exchange `json:"exchanges,omitempty"`
}

// Judge removes an exchange only if every chunk of it is stale, and nothing at all after a failure.
func (f *facts) Judge(basis kind.Basis) kind.Outcome {
	outcome := kind.Outcome{Verdict: decision.Allow, Reasons: []decision.Reason{{Code: "nothing_removed", Message: "The transcript comes back whole."}}}
	result := Result{CharsBefore: f.Chars, CharsAfter: f.Chars}
	if i := slices.IndexFunc(basis.Trails, func(t decision.Trail) bool { return t.Last().Failure != nil }); i >= 0 {
		outcome.Raise(basis.Pack, decision.Ask, kind.Unscored(basis.Trails[i].Last().Failure))
	} else if len(basis.Trails) > 0 {
		f.remove(basis, &result)
		outcome.Choice, outcome.Deciding = "keep", decision.Pointer{Part: basis.Trails[0].Part, Question: stale}
	}
	if len(result.Removed) > 0 {
		outcome.Choice = "remove"
		outcome.Reasons = []decision.Reason{{Code: "compacted", Message: "Stale tool calls were removed, with their results."}}
	}
	if f.MaxChars != nil && result.CharsAfter > *f.MaxChars {
		outcome.Raise(basis.Pack, decision.Ask, decision.Reason{Code: "over_max_chars", Message: "What has to stay is longer than maxChars. Raise it, or summarise the rest."})
	}
	outcome.Result = kind.Result(result)
	return outcome
}

func (f *facts) remove(basis kind.Basis, result *Result) {
	// left counts an exchange's chunks that have not been found stale.
	left := map[string]int{}
	for _, trail := range basis.Trails {
		part, chunk, _ := strings.Cut(trail.Part, ": ")
		if _, seen := left[part]; !seen {
			left[part], _ = strconv.Atoi(chunk[strings.LastIndexByte(chunk, ' ')+1:])
		}
		if isStale(basis, trail.Last().Answers) {
			left[part]--
		}
	}
	for _, e := range f.Exchanges {
		if count, asked := left[e.part()]; asked && count == 0 {
			for position := e.Start; position < e.End; position++ {
				result.Removed = append(result.Removed, position)
			}
			result.CharsAfter -= e.Chars
		}
	}
}

func (f *facts) reply(messages []jsontext.Value, outcome kind.Outcome) jsontext.Value {
	result := Result{CharsBefore: f.Chars, CharsAfter: f.Chars, Messages: make([]jsontext.Value, 0, len(messages))}
	if outcome.Result != nil {
		_ = json.Unmarshal(outcome.Result, &result) // Judge wrote it. An unrecorded decision has none, and removes nothing.
	}
	for position, message := range messages {
		if _, removed := slices.BinarySearch(result.Removed, position); !removed {
			result.Messages = append(result.Messages, message)
		}
	}
	return kind.Result(result)
}
