package provider

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/systemone"
)

// reply is a successful reply with its envelope removed.
type reply struct {
	// root has the model and usage, which every format spells alike.
	root gjson.Result
	// answers holds each answer's JSON by question name.
	answers map[string]gjson.Result
	// parse reads one answer.
	parse func(answer gjson.Result) (systemone.Reported, error)
}

func (t Target) read(body []byte, questions systemone.Questions, optional []string) Result {
	if !jsontext.Value(body).IsValid() {
		if bytes.Contains(body, []byte(`"answers"`)) && (bytes.Contains(body, []byte("NaN")) || bytes.Contains(body, []byte("Infinity"))) {
			return Result{Failure: systemone.Fail(systemone.BadAnswer, "The model answered with something that is not a number. Update its server, or load the model again.")}
		}
		return Result{Failure: notSystemOne()}
	}
	decoded, failure := formatOf(t.Provider).decode(string(body))
	if failure != nil {
		return Result{Failure: failure}
	}
	usage := decoded.root.Get("usage")
	result := Result{
		Model: t.version(decoded.root.Get("model").Str),
		Usage: systemone.Usage{InputTokens: tokenCount(usage.Get("input_tokens")), OutputTokens: tokenCount(usage.Get("output_tokens"))},
	}
	if usage.Get("truncated").Bool() {
		result.Failure = systemone.Fail(systemone.InputTooLarge, "The endpoint cut the input short, so its answers are not used. Send less, or add a larger model to the room's cascade.")
		return result
	}
	result.Answers, result.Failure = decoded.accept(questions, optional)
	return result
}

func (r reply) accept(questions systemone.Questions, optional []string) (systemone.Answers, *systemone.Failure) {
	answers := make(systemone.Answers, 0, len(questions))
	var skipped *systemone.Failure
	for _, q := range questions {
		answer, failure := r.answerTo(q)
		switch {
		case failure == nil:
			answers = append(answers, answer)
		case slices.Contains(optional, q.Name):
			skipped = failure
		default:
			return nil, failure
		}
	}
	if len(answers) == 0 {
		return nil, skipped
	}
	return answers, nil
}

func (r reply) answerTo(q systemone.Question) (systemone.Answer, *systemone.Failure) {
	raw := r.answers[q.Name]
	if raw.Type == gjson.Null {
		return systemone.Answer{}, q.Fail(systemone.MissingAnswer, "The reply has no answer to", ". Check that the model is a decision model and its server is up to date.")
	}
	reported, err := r.parse(raw)
	if reported.Type == "refusal" {
		return systemone.Answer{}, q.Fail(systemone.Refused, "The model declined to answer", ". Reword the question, or add another model to the room's cascade.")
	}
	if err != nil {
		return systemone.Answer{}, q.BadAnswer("is not in the protocol's shape")
	}
	reported.Type = cmp.Or(reported.Type, q.Type)
	return q.Accept(reported)
}

// version returns the model that a reply names. It is the only text of an endpoint's that is
// recorded, so anything that does not look like a name is dropped.
func (t Target) version(name string) string {
	odd := func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"'<>{}`, r) }
	const shortestKey = 8 // Local servers get stand-in keys such as "x" or "ollama".
	if len(name) > 128 || strings.ContainsFunc(name, odd) || (len(t.Key) >= shortestKey && strings.Contains(name, t.Key)) {
		return ""
	}
	return strings.Clone(name) // Otherwise it would keep the whole reply in memory.
}

func tokenCount(value gjson.Result) int64 { return min(max(value.Int(), 0), unlimited) }

func notSystemOne() *systemone.Failure {
	return systemone.Fail(systemone.NotSystemOne, "The reply is not a System One answer. Check the profile's base URL and provider: the address may belong to another service.")
}
