package jobs

import (
	"context"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
)

const periodicTimeout = 10 * time.Minute

// Every runs a task on one replica, at the start and then at each interval. A failure is logged, and waits for the next round.
func Every(name string, interval time.Duration, task func(context.Context) error) Job {
	return func(s *setup) {
		s.periodic.tasks[name] = task
		s.PeriodicJobs = append(s.PeriodicJobs, river.NewPeriodicJob(
			river.PeriodicInterval(interval),
			func() (river.JobArgs, *river.InsertOpts) {
				return periodicArgs{name}, &river.InsertOpts{Queue: periodicQueue, MaxAttempts: 1}
			},
			&river.PeriodicJobOpts{RunOnStart: true},
		))
	}
}

type periodicArgs struct {
	Task string `json:"task"`
}

func (periodicArgs) Kind() string { return "periodic" }

type periodicWorker struct {
	river.WorkerDefaults[periodicArgs]
	tasks map[string]func(context.Context) error
}

func (*periodicWorker) Timeout(*river.Job[periodicArgs]) time.Duration { return periodicTimeout }

func (w *periodicWorker) Work(ctx context.Context, job *river.Job[periodicArgs]) error {
	task, known := w.tasks[job.Args.Task]
	if !known {
		// During an upgrade, another replica can have tasks that this one lacks.
		return nil
	}
	err := task(ctx)
	if err != nil && ctx.Err() == nil {
		slog.WarnContext(ctx, "periodic job failed", "task", job.Args.Task, "error", err)
	}
	return err
}
