// Package dropin is the kind of decision behind the room's own System One route: the caller brings
// the questions, and Usher adds the cascade, the log and labels.
package dropin

import (
	"cmp"
	"context"
	_ "embed"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/systemone"
	"usher/engine/text/decode"
)

// Name is the kind's name in the log and in settings.
const Name = "systemOne"

// The verdicts.
const (
	Answered   decision.Verdict = "answered"
	Unanswered decision.Verdict = "unanswered"
)

// MaxBody leaves room for images or audio.
const MaxBody = 16 << 20

//go:embed dropin.yaml
var source []byte

// New returns the kind.
func New() *kind.Kind {
	return &kind.Kind{
		Name: Name, Title: "System One route",
		Summary: "Answers a program's own questions through this room's models. Give its System One SDK the room's address and an agent token.",
		Pack:    pack.MustParse(source), Modes: []decision.Mode{decision.Off, decision.Enforce}, DefaultMode: decision.Enforce,
		MaxBody: MaxBody, Unrecorded: Unanswered,
		Prepare: prepare, NewFacts: func() kind.Facts { return &facts{} },
	}
}

// Reply is the protocol's reply.
type Reply struct {
	Model   string            `json:"model"`
	Answers systemone.Answers `json:"answers"`
	Usage   systemone.Usage   `json:"usage"`
}

func read(body jsontext.Value) (systemone.Request, error) {
	var request struct {
		systemone.Request
		// Other servers' names for media. Ignoring them would give answers about what no model saw.
		Assets systemone.Assets  `json:"assets"`
		Files  []systemone.Media `json:"files"`
	}
	if err := decode.Request(body, &request); err != nil {
		return request.Request, err
	}
	request.Images = append(request.Images, request.Assets.Images()...)
	for _, file := range request.Files {
		if request.Audio == nil && strings.HasPrefix(file.ContentType, "audio/") {
			request.Audio = &file
		} else {
			request.Images = append(request.Images, file)
		}
	}
	return request.Request, request.Validate()
}

func prepare(_ context.Context, in *kind.Input, setup *kind.Setup) (*kind.Case, error) {
	if setup.Stance() == decision.Off {
		return nil, fault.New(fault.ClassForbidden, "route_off", "The System One route is off in this room. A room admin can set decisions.%s.mode to enforce.", Name)
	}
	request, err := read(in.Body)
	if err != nil {
		return nil, err
	}
	f := &facts{Questions: len(request.Questions)}
	return &kind.Case{
		Setup: setup, Facts: f,
		Request: func() (systemone.Request, error) { return request, nil },
		Apply:   func(_ context.Context, d *kind.Draft) { dropLegends(d.Record.Score) },
	}, nil
}

// dropLegends keeps the text of a score's levels, which is the caller's, out of the record.
func dropLegends(score *decision.Score) {
	for _, trail := range score.Trails {
		for i := range trail.Steps {
			answers := slices.Clone(trail.Steps[i].Answers) // The cache shares them.
			for j := range answers {
				answers[j].Legend = nil
			}
			trail.Steps[i].Answers = answers
		}
	}
}

type facts struct {
	Questions int `json:"questions"`
}

// Judge takes the last answers given, however unclear: the caller sees their probabilities. The
// least clear one is the deciding answer, so that it moves the request down the cascade.
func (*facts) Judge(basis kind.Basis) kind.Outcome {
	step, _, answered := (&decision.Score{Trails: basis.Trails}).Source()
	if !answered || len(step.Answers) == 0 {
		outcome := kind.Outcome{Verdict: Unanswered}
		if _, failure := basis.Answers(""); failure != nil {
			outcome.Reasons = []decision.Reason{kind.Unscored(failure)}
		}
		return outcome
	}
	closest := slices.MinFunc(step.Answers, func(a, b systemone.Answer) int { return cmp.Compare(a.Margin(), b.Margin()) })
	return kind.Outcome{Verdict: Answered, Choice: closest.Choice, Deciding: decision.Pointer{Question: closest.Question}}
}

// NewReply returns the reply to the request behind an answered decision.
func NewReply(in *kind.Input, record *decision.Record) (Reply, error) {
	step, _, _ := record.Score.Source()
	reply := Reply{Model: cmp.Or(step.ModelVersion, step.Model), Answers: slices.Clone(step.Answers), Usage: step.Usage}
	if !slices.ContainsFunc(reply.Answers, func(a systemone.Answer) bool { return a.Type == systemone.Score }) {
		return reply, nil
	}
	var asked struct {
		Questions systemone.Questions `json:"questions"`
	}
	err := decode.Request(in.Body, &asked)
	for i, answer := range reply.Answers {
		if question, _ := asked.Questions.Get(answer.Question); question.Type == systemone.Score {
			reply.Answers[i].Legend = question.Levels()
		}
	}
	return reply, err
}
