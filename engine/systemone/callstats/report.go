package callstats

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"
)

// bucketRatio is how much longer each bucket's calls are than the one before. A percentile is
// therefore right to within 5%.
const bucketRatio = 1.1

func bucketOf(latency time.Duration) int {
	return int(math.Round(math.Log(float64(max(latency.Microseconds(), 1))) / math.Log(bucketRatio)))
}

// Period sums up the calls of a stretch of time.
type Period struct {
	Answered, Cached, Failed  int64
	InputTokens, OutputTokens int64
	latencies                 map[int]int64
}

// Calls counts every call, cached ones included.
func (p Period) Calls() int64 { return p.Answered + p.Cached + p.Failed }

// PercentileMs returns the time within which that share of the answered calls ended, or NaN if there were none.
func (p Period) PercentileMs(share float64) float64 {
	var seen int64
	for _, bucket := range slices.Sorted(maps.Keys(p.latencies)) {
		if seen += p.latencies[bucket]; float64(seen) >= share*float64(p.Answered) {
			return math.Pow(bucketRatio, float64(bucket)) / 1000
		}
	}
	return math.NaN()
}

func (p *Period) add(count Count) {
	p.InputTokens, p.OutputTokens = p.InputTokens+count.InputTokens, p.OutputTokens+count.OutputTokens
	switch count.Outcome {
	case Answered:
		if p.latencies == nil {
			p.latencies = map[int]int64{}
		}
		p.Answered += count.Calls
		p.latencies[count.Bucket] += count.Calls
	case Cached:
		p.Cached += count.Calls
	default:
		p.Failed += count.Calls
	}
}

// Tally counts the calls that share a failure's code or a model version.
type Tally struct {
	Name  string
	Calls int64
	// First and Last are the hours in which it was seen.
	First, Last time.Time
}

type tallies map[string]Tally

func (t tallies) add(name string, count Count) {
	tally, known := t[name]
	if !known || count.Hour.Before(tally.First) {
		tally.First = count.Hour
	}
	if count.Hour.After(tally.Last) {
		tally.Last = count.Hour
	}
	tally.Name, tally.Calls = name, tally.Calls+count.Calls
	t[name] = tally
}

// Report is a profile's calls over a window.
type Report struct {
	Whole Period
	Slots []Period
	// Failures are by code, the commonest first. Versions are the most recently seen first.
	Failures, Versions []Tally
}

func newReport(counts []Count, since time.Time, slot time.Duration, n int) Report {
	report := Report{Slots: make([]Period, n)}
	failures, versions := tallies{}, tallies{}
	for _, count := range counts {
		report.Whole.add(count)
		report.Slots[min(int(count.Hour.Sub(since)/slot), n-1)].add(count) // Another replica's clock can run ahead.
		switch {
		case count.Outcome != Answered && count.Outcome != Cached:
			failures.add(count.Outcome, count)
		case count.ModelVersion != "":
			versions.add(count.ModelVersion, count)
		}
	}
	report.Failures = slices.SortedFunc(maps.Values(failures), func(a, b Tally) int { return cmp.Or(cmp.Compare(b.Calls, a.Calls), cmp.Compare(a.Name, b.Name)) })
	report.Versions = slices.SortedFunc(maps.Values(versions), func(a, b Tally) int {
		return cmp.Or(b.Last.Compare(a.Last), b.First.Compare(a.First), cmp.Compare(a.Name, b.Name))
	})
	return report
}
