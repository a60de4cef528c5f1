package engine

import (
	"context"
	"log/slog"
	"slices"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

// share asks the questions of several jobs in one request, and gives each job its own part of every step.
func (a *asker) share(ctx context.Context, needed, riders []*job) {
	call := a.call
	var portions []*portion
	for i, j := range slices.Concat(needed, riders) {
		request, err := j.Case.Request()
		if err != nil {
			slog.ErrorContext(ctx, "model request not built", "kind", j.Record.Kind)
			unbuilt := endpoint.Step{Failure: systemone.Fail(systemone.NotAsked, "The request for the model could not be built.")}
			j.trails = []decision.Trail{{Steps: []endpoint.Step{unbuilt}}}
			continue
		}
		p := &portion{job: j, questions: request.Questions, rider: i >= len(needed)}
		if portions = append(portions, p); len(portions) == 1 {
			call.Request = request
		} else {
			call.Request.Questions = slices.Concat(call.Request.Questions, request.Questions)
		}
		if p.rider {
			for _, question := range request.Questions {
				call.Optional = append(call.Optional, question.Name)
			}
		}
	}
	if len(portions) == 0 {
		return
	}
	steps := a.pool.Cascade(ctx, a.cascade, call, func(answers systemone.Answers) bool {
		for _, p := range portions {
			p.heard = p.heard || p.rider || p.settledBy(p.of(endpoint.Step{Answers: answers}))
		}
		return !slices.ContainsFunc(portions, func(p *portion) bool { return !p.heard })
	})
	for _, p := range portions {
		p.job.trails = []decision.Trail{p.trail(steps)}
	}
}

// portion is one job's questions within a shared request.
type portion struct {
	job       *job
	questions systemone.Questions
	rider     bool
	// heard is set once the job needs no further step.
	heard bool
}

// trail ends at the first step that settled this job, although others may have needed more.
func (p *portion) trail(steps []endpoint.Step) (trail decision.Trail) {
	for i, step := range steps {
		own := p.of(step)
		if trail.Steps = append(trail.Steps, own); i == len(steps)-1 || p.settledBy(own) {
			break
		}
	}
	return trail
}

// of narrows a step to the job's own answers. One that is missing fails it.
func (p *portion) of(step endpoint.Step) endpoint.Step {
	if step.Failure != nil {
		return step
	}
	own := make(systemone.Answers, 0, len(p.questions))
	for _, question := range p.questions {
		answer, ok := step.Answers.Get(question.Name)
		if !ok {
			step.Answers, step.Failure = nil, question.Fail(systemone.MissingAnswer, "The model gave no usable answer to", ".")
			return step
		}
		own = append(own, answer)
	}
	step.Answers = own
	return step
}

// settledBy reports whether the answer that would decide has enough margin.
func (p *portion) settledBy(own endpoint.Step) bool {
	return kind.Settles(p.job.Case.Facts, p.job.Case.Setup.Basis(true, nil))(own)
}
