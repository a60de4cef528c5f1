package engine

import (
	"github.com/go-json-experiment/json"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/systemone/endpoint"
)

// job is one case on its way through the pipeline.
type job struct {
	kind.Draft
	stance decision.Mode
	trails []decision.Trail
	// profiles, if set, are asked in place of the room's cascade.
	profiles []endpoint.Profile
}

// judge sets the outcome that the mode calls for, and scores what is known of enforce's.
func (j *job) judge() {
	setup := j.Case.Setup
	if j.stance == decision.Enforce {
		j.Outcome = j.score()
		return
	}
	j.Outcome = j.Case.Facts.Judge(setup.Basis(false, nil))
	if j.stance == decision.Shadow && (len(j.trails) > 0 || !j.Case.AsksModel()) {
		j.score()
	}
}

// score judges as enforce does, and puts the grounds in the record.
func (j *job) score() kind.Outcome {
	basis := j.Case.Setup.Basis(true, j.trails)
	outcome := kind.Judge(j.Case.Facts, basis)
	shadow := j.stance != decision.Enforce
	if len(j.trails) == 0 && outcome.Choice == "" && (!shadow || outcome.Verdict == j.Outcome.Verdict) {
		return outcome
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
	return outcome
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
			Code: "not_recorded", Message: "The decision could not be recorded in time. Check Usher's database, then try again.",
		})
	}
	d := j.Record.Decision()
	d.Recorded, d.Verdict, d.Reasons, d.Result = recorded, j.Outcome.Verdict, j.Outcome.Reasons, j.Outcome.Result
	if j.Case.Reply != nil {
		d.Result = j.Case.Reply(j.Outcome)
	}
	return Decided{Decision: d, Record: j.Record}
}
