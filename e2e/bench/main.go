// Bench measures Usher's speed targets, each beside its baseline in the same run.
//
// Rows run as Go tests, so that they share the end-to-end harness. A wrong answer
// fails the run. A missed target is only reported: timings depend on the machine.
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"
)

type row struct {
	name, summary string
	run           func(*bench)
}

// rows lists every row, each of which has a file of its name.
func rows() []row {
	return []row{
		{"gate", "Static gate over HTTP, each record committed, beside OPA", benchGate},
		{"latency", "Time added to a model-scored decision with a session, one client", benchLatency},
		{"hook", "The whole hook process, beside cc-safety-net", benchHook},
		{"analysis", "Static analysis of everyday commands", benchAnalysis},
		{"message", "One message: every kind enforced, and the shadow defaults", benchMessage},
		{"scan", "Scanning files against a 50 ms endpoint, beside what its concurrency allows", benchScan},
		{"compact", "Compacting a transcript against a 50 ms endpoint", benchCompact},
		{"export", "Export of a million decisions, beside COPY", benchExport},
		{"rules", "One event in a room with 1,000 rules, beside a room with one", benchRules},
		{"log", "Pages of a large log, beside those of a small one", benchLog},
		{"calibration", "The calibration page at 100,000 labels", benchCalibration},
	}
}

func main() {
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	duration := flags.Duration("duration", 5*time.Second, "the length of one round of load")
	rounds := flags.Int("rounds", 3, "how often each side runs, in turn; the median round is reported")
	largeLog := flags.Int("decisions", 5_000_000, "the size of the log row's large log, at about 1.2 GB a million")
	flags.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: make bench ARGS='[flags] [row ...]'")
		flags.PrintDefaults()
		for _, r := range rows() {
			fmt.Fprintf(os.Stderr, "  %-10s %s\n", r.name, r.summary)
		}
	}
	_ = flags.Parse(os.Args[1:]) // An error exits.
	for _, name := range flags.Args() {
		if !slices.ContainsFunc(rows(), func(r row) bool { return r.name == name }) {
			fmt.Fprintf(os.Stderr, "There is no row %q.\n", name)
			flags.Usage()
			os.Exit(2)
		}
	}

	memory := new(memoryPeak)
	var tests []testing.InternalTest
	add := func(r row) {
		tests = append(tests, testing.InternalTest{Name: r.name, F: func(t *testing.T) {
			fmt.Printf("\n%s: %s\n", r.name, r.summary)
			r.run(&bench{T: t, duration: *duration, rounds: max(1, *rounds), largeLog: *largeLog, memory: memory})
		}})
	}
	for _, r := range rows() {
		if flags.NArg() == 0 || slices.Contains(flags.Args(), r.name) {
			add(r)
		}
	}
	add(row{"memory", "Peak memory of the servers above, PostgreSQL apart", benchMemory})

	fmt.Printf("%s/%s, %d cores shared by the servers and the load, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	os.Args = os.Args[:1]
	testing.Main(func(_, _ string) (bool, error) { return true, nil }, tests, nil, nil)
}
