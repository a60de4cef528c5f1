package engine

import (
	"context"
	"slices"

	"github.com/go-json-experiment/json"

	"usher/engine/decision"
	"usher/engine/kind"
)

// job is one case on its way through the pipeline.
type job struct {
	kind.Draft
	stance decision.Mode
	trails []decision.Trail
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

// shares reports whether the job's questions can travel in one request with those of others.
func (j *job) shares() bool { return j.Case.Request != nil && j.Case.Consult == nil }

// judge sets the outcome that the mode calls for, and scores what is known of enforce's.
func (j *job) judge() {
	if j.stance == decision.Enforce {
		j.Basis, j.Outcome = j.score()
		return
	}
	j.Basis = j.Case.Setup.Basis(false, nil)
	j.Outcome = j.Case.Facts.Judge(j.Basis)
	if j.stance == decision.Shadow && (len(j.trails) > 0 || !j.Case.AsksModel()) {
		j.score()
	}
}

// score judges as enforce does, and puts the grounds in the record.
func (j *job) score() (kind.Basis, kind.Outcome) {
	basis := j.Case.Setup.Basis(true, j.trails)
	outcome := kind.Judge(j.Case.Facts, basis)
	shadow := j.stance != decision.Enforce
	if len(j.trails) == 0 && outcome.Choice == "" && (!shadow || outcome.Verdict == j.Outcome.Verdict) {
		return basis, outcome
	}
	score := &decision.Score{
		Trails: j.trails, Checked: len(j.trails) > 0, Choice: outcome.Choice, Deciding: outcome.Deciding,
		Thresholds: basis.Thresholds, MarginMin: basis.MarginMin,
	}
	for _, trail := range j.trails {
		score.Checked = score.Checked && trail.Last().Failure == nil
	}
	if shadow {
		score.Would, score.WouldReasons = outcome.Verdict, outcome.Reasons
	}
	j.Record.Score = score
	return basis, outcome
}

// apply makes the outcome take effect. The case and each stage may amend it.
func (j *job) apply(ctx context.Context, stages []Stage) {
	if j.Case.Apply != nil {
		j.Case.Apply(ctx, &j.Draft)
	}
	j.Outcome.Reasons = append(slices.Clip(j.Outcome.Reasons), j.Case.Caveats...)
	for _, stage := range stages {
		stage(ctx, &j.Draft)
	}
}

// complete copies the outcome into the record.
func (j *job) complete() {
	r := j.Record
	r.Verdict, r.Reasons, r.Result, r.TwoKey = j.Outcome.Verdict, j.Outcome.Reasons, j.Outcome.Result, j.Outcome.TwoKey
	r.LatencyMs = j.Input.ElapsedMs()
	// Facts are plain structs, so this cannot fail.
	r.Facts, _ = json.Marshal(j.Case.Facts)
}

// answer makes the reply. Without a confirmed record nothing is allowed.
func (j *job) answer(recorded bool) Decided {
	setup := j.Case.Setup
	if j.Recorded = recorded; !recorded && !j.Input.DryRun {
		least := setup.Kind.Unrecorded
		if j.Outcome.Promised {
			least = j.Outcome.Verdict
		}
		if setup.Pack.Rank(least) > setup.Pack.Rank(j.Outcome.Verdict) {
			j.Outcome.Reasons, j.Outcome.Result = nil, nil
		}
		j.Outcome.Raise(setup.Pack, least, decision.Reason{
			Code: decision.NotRecorded, Message: "The decision could not be recorded in time. Check Usher's database, then try again.",
		})
	}
	d := j.Record.Decision()
	d.Recorded, d.Verdict, d.Reasons, d.Result = recorded, j.Outcome.Verdict, j.Outcome.Reasons, j.Outcome.Result
	if j.Case.Reply != nil {
		d.Result = j.Case.Reply(j.Outcome)
	}
	return Decided{Decision: d, Record: j.Record}
}
