package engine

import (
	"math/rand/v2"

	"usher/engine/decision"
	"usher/engine/kind"
)

// plan says when each case's questions are asked.
type plan struct {
	jobs []*job
	// awaited are asked on the caller's time. riders are in shadow, and share that
	// request because it is being made anyway. late are asked after the reply.
	awaited, riders, late []*job
}

func (e *Engine) plan(in *kind.Input, cases []*kind.Case) plan {
	var p plan
	var shadowed []*job
	hasModel, sharing := len(e.Directory.Cascade(in.Room)) > 0, false
	for _, c := range cases {
		j := newJob(in, c)
		p.jobs = append(p.jobs, j)
		switch {
		case !c.AsksModel(), j.stance == decision.Off:
		case j.stance == decision.Enforce:
			p.awaited, sharing = append(p.awaited, j), sharing || c.Request != nil
		case !hasModel:
		case rand.Float64() >= c.Setup.Sample().Value:
			j.Record.Shadow = decision.ShadowNotSampled
		default:
			shadowed = append(shadowed, j)
		}
	}
	for _, j := range shadowed {
		if sharing && j.Case.Request != nil {
			p.riders = append(p.riders, j)
		} else {
			p.late = append(p.late, j)
		}
	}
	e.admitShadows(in, &p)
	return p
}

func newJob(in *kind.Input, c *kind.Case) *job {
	j := &job{stance: c.Setup.Stance(), Draft: kind.Draft{Input: in, Case: c, Record: &decision.Record{
		RoomKey: in.Room.Key, SettingsVersion: in.Room.Version, PackVersion: c.Setup.Pack.Ref(),
		Kind: c.Setup.Kind.Name, Mode: c.Setup.Mode().Value,
		Requester: in.Requester, SessionID: in.SessionID, Ref: in.Ref, ToolName: c.ToolName, Class: c.Class,
	}}}
	if in.DryRun {
		j.stance = decision.Enforce
	}
	return j
}
