package callstats

import (
	"math"
	"testing"
	"time"

	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
)

func TestAReportSumsCallsBySlotCauseAndVersion(t *testing.T) {
	since := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	recorder := NewRecorder(nil)
	for ms := 1; ms <= 1000; ms++ {
		recorder.Observe(endpoint.Observation{At: since, ModelVersion: "old", Latency: time.Duration(ms) * time.Millisecond, Usage: systemone.Usage{InputTokens: 2}})
	}
	later := since.Add(150 * time.Minute)
	recorder.Observe(endpoint.Observation{At: later, ModelVersion: "new", Latency: time.Second})
	recorder.Observe(endpoint.Observation{At: later, ModelVersion: "new", Cached: true})
	recorder.Observe(endpoint.Observation{At: later.Add(time.Hour), Failure: systemone.TimedOut, Latency: time.Minute})
	var counts []Count
	for key, totals := range recorder.pending {
		counts = append(counts, Count{key, totals})
	}

	report := newReport(counts, since, time.Hour, 3)
	for _, share := range []float64{0.5, 0.95, 0.99} {
		if got := report.Slots[0].PercentileMs(share); math.Abs(got/(1000*share)-1) > 0.05 {
			t.Errorf("the %v percentile is %v ms", share, got)
		}
	}
	if last := report.Slots[2]; !math.IsNaN(report.Slots[1].PercentileMs(0.5)) || last.Calls() != 3 || last.PercentileMs(1) > 1050 || report.Whole.InputTokens != 2000 {
		t.Errorf("the slots are %+v", report.Slots[1:])
	}
	if len(report.Failures) != 1 || len(report.Versions) != 2 || report.Versions[0].Name != "new" || report.Versions[1].Calls != 1000 {
		t.Errorf("failures are %+v, and versions %+v", report.Failures, report.Versions)
	}
}
