package main

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"usher/e2e/harness"
)

// bench is what a row works with.
type bench struct {
	*testing.T
	duration time.Duration
	rounds   int
	// largeLog is the number of decisions in the larger of the log row's two logs.
	largeLog int
	memory   *memoryPeak
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// startServer starts Usher on its own PostgreSQL, with durable commits, and counts its memory.
func (b *bench) startServer() *harness.Server {
	b.Helper()
	// The temporary folder may be held in memory, where a commit costs nothing.
	dir, err := os.MkdirTemp("/var/tmp", "usher-bench-")
	b.must(err)
	b.Cleanup(func() { _ = os.RemoveAll(dir) })
	server := harness.StartWith(b, harness.Options{Embedded: true, DataDir: dir})
	b.Cleanup(func() { b.memory.note(b.Name(), server.PID()) })
	return server
}

// note prints a figure that has no target of its own.
func (*bench) note(format string, args ...any) {
	fmt.Printf("  "+format+"\n", args...)
}

// atLeast prints a figure against a target that it should reach.
func (b *bench) atLeast(what string, got, target float64, unit string) {
	b.judge(what, got, "≥", target, unit, got >= target)
}

// atMost prints a figure against a target that it should stay within.
func (b *bench) atMost(what string, got, target float64, unit string) {
	b.judge(what, got, "≤", target, unit, got <= target)
}

func (b *bench) judge(what string, got float64, relation string, target float64, unit string, met bool) {
	outcome := "MISSED"
	if met {
		outcome = "met"
	}
	b.note("%-6s  %s: %.2f%s (target %s %g%s)", outcome, what, got, unit, relation, target, unit)
}

// timings are how long each of some operations took.
type timings []time.Duration

// ms is the time, in milliseconds, that a share of the operations stayed within.
func (t timings) ms(share float64) float64 {
	slices.Sort(t)
	return float64(t[int(share*float64(len(t)-1))]) / float64(time.Millisecond)
}

// inTurn times the operations alternately, so that a change in the machine's speed touches all alike.
// Each is given a number that it never gets twice, to make its input distinct.
func inTurn(times int, operations ...func(n int)) []timings {
	warmUp := times / 10
	all := make([]timings, len(operations))
	for n := range warmUp + times {
		for i, operation := range operations {
			start := time.Now()
			operation(n)
			if n >= warmUp {
				all[i] = append(all[i], time.Since(start))
			}
		}
	}
	return all
}
