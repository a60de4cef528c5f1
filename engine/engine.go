// Package engine is the one pipeline that every kind of decision runs through:
// request, facts, questions, answers, verdict, record.
package engine

import (
	"context"
	"log/slog"
	"time"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/room/directory"
	"usher/engine/systemone/endpoint"
)

// recordTimeout is how long an answer waits for its record to be committed.
const recordTimeout = 2 * time.Second

// Log keeps records. Each method returns once the commit is confirmed, or ctx ends.
type Log interface {
	Append(ctx context.Context, records ...*decision.Record) error
	// AppendScores adds the shadow Score of records that were appended without one.
	AppendScores(ctx context.Context, records ...*decision.Record) error
	// AppendChallenges adds a challenger's Score beside records that are in the log.
	AppendChallenges(ctx context.Context, records ...*decision.Record) error
}

// Stage acts on every decision that is not a dry run.
type Stage func(context.Context, *kind.Draft)

// Options are the parts of an Engine.
type Options struct {
	Catalog   *kind.Catalog
	Directory *directory.Directory
	Pool      *endpoint.Pool
	Log       Log
	// Strained reports whether the server is so busy that shadow calls should be shed.
	Strained func() bool
	// BeforeRecord stages may amend the outcome. AfterRecord stages see the decision as it is answered.
	BeforeRecord, AfterRecord []Stage
}

// Engine makes decisions. It is safe for concurrent use.
type Engine struct {
	Options
	shadows *shadowQueue
}

// New returns an engine. Close it to let its shadow calls finish.
func New(options Options) *Engine {
	return &Engine{Options: options, shadows: newShadowQueue(options.Strained)}
}

// Close waits for shadow calls until ctx ends, and then abandons them.
func (e *Engine) Close(ctx context.Context) { e.shadows.close(ctx) }

// Decided is a decision with its record, which still has what a noTrain room does not keep.
type Decided struct {
	Decision decision.Decision
	Record   *decision.Record
}

// Decide makes one decision of a kind, as Catalog.Setup gives it. An error means that the request was at fault.
func (e *Engine) Decide(ctx context.Context, in *kind.Input, setup *kind.Setup) (Decided, error) {
	c, err := setup.Kind.Prepare(ctx, in, setup)
	if err != nil {
		return Decided{}, err
	}
	return e.Run(ctx, in, c)[0], nil
}

// Run decides cases that were prepared from one input, with one model request per
// cascade step between them. Whatever fails on the way, each gets a safe verdict.
func (e *Engine) Run(ctx context.Context, in *kind.Input, cases ...*kind.Case) []Decided {
	r := e.plan(in, cases)
	r.consult(ctx, r.cascade, r.awaited, r.riders)

	// From here on the decision is made and recorded, even if the caller has gone.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTimeout)
	defer cancel()
	for _, j := range r.jobs {
		// The ID is drawn this late so that rows commit in nearly the order of their IDs.
		j.Record.ID = decision.NewID()
		j.judge()
		if !in.DryRun {
			j.apply(ctx, e.BeforeRecord)
		}
		j.complete()
	}
	r.admitLate()
	recorded := !in.DryRun && r.record(ctx, r.jobs, e.Log.Append)

	decided := make([]Decided, len(cases))
	for i, j := range r.jobs {
		decided[i] = j.answer(recorded)
		if !in.DryRun {
			for _, stage := range e.AfterRecord {
				stage(ctx, &j.Draft)
			}
		}
	}
	// Only now, since a case's Consult may write what its Reply reads.
	r.scoreLate(recorded)
	if recorded {
		r.challenge()
	}
	return decided
}

// appender is one of Log's methods.
type appender func(context.Context, ...*decision.Record) error

// record writes what the room may keep of the jobs' records, and reports whether the commit was confirmed.
func (r *run) record(ctx context.Context, jobs []*job, write appender) bool {
	records := make([]*decision.Record, len(jobs))
	for i, j := range jobs {
		if records[i] = j.Record; r.cascade.NoTrain() {
			records[i] = j.Record.VerdictOnly()
		}
	}
	err := write(ctx, records...)
	if err != nil {
		slog.ErrorContext(ctx, "record not confirmed", "room", r.in.Room.ID, "decision", records[0].ID, "error", err)
	}
	return err == nil
}
