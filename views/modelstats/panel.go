// Package modelstats draws the figures on a profile's page.
package modelstats

import (
	"math"
	"slices"
	"time"

	"usher/engine/systemone/callstats"
	"usher/engine/systemone/endpoint"
	"usher/views/decisions"
	"usher/views/ui"
)

// Figures is what is known of a profile's calls in a window.
type Figures struct {
	callstats.Report
	Health endpoint.Health
	Window decisions.Window
	Since  time.Time
	// Href is the profile's page.
	Href string
}

func (f Figures) windows() (links []ui.Link) {
	for _, w := range decisions.Windows() {
		links = append(links, ui.Link{Label: w.Label, Href: ui.WithQuery(f.Href, "window", w.Name), Current: w == f.Window})
	}
	return links
}

func (f Figures) simulated() bool {
	return slices.ContainsFunc(f.Versions, func(v callstats.Tally) bool { return v.Name == endpoint.SimulatedModel })
}

func (f Figures) stats() []ui.Stat {
	whole := f.Whole
	failed := ui.Stat{Label: "Failed", Value: ui.Count(whole.Failed), Note: ui.Percent(float64(whole.Failed)/float64(whole.Calls())) + " of calls"}
	if whole.Failed > 0 {
		failed.Tone = ui.Bad
	}
	return []ui.Stat{
		{Label: "Calls", Value: ui.Count(whole.Calls()), Note: ui.Count(whole.Cached) + " answered from the cache"},
		failed,
		{Label: "Median time", Value: millis(whole.PercentileMs(0.5)), Note: "p95 " + millis(whole.PercentileMs(0.95)) + ", p99 " + millis(whole.PercentileMs(0.99))},
		{Label: "Tokens", Value: ui.Count(whole.InputTokens + whole.OutputTokens), Note: "event rules are not counted"},
	}
}

func millis(ms float64) string {
	if math.IsNaN(ms) {
		return ui.OrDash("")
	}
	return ui.Millis(ms)
}

func (f Figures) series(name string, tone ui.Tone, value func(callstats.Period) float64) ui.Series {
	series := ui.Series{Name: name, Tone: tone}
	for _, slot := range f.Slots {
		series.Values = append(series.Values, value(slot))
	}
	return series
}

func (f Figures) chart(label string, series ...ui.Series) ui.Chart {
	return ui.Chart{Label: label + " over the last " + f.Window.Label, Slots: ui.TimeSlots(f.Since, f.Window.Step, f.Window.Slots), Series: series}
}

func (f Figures) latencyChart() ui.Chart {
	percentile := func(name string, tone ui.Tone, share float64) ui.Series {
		return f.series(name, tone, func(p callstats.Period) float64 { return p.PercentileMs(share) })
	}
	chart := f.chart("Latency percentiles", percentile("p50", ui.Accent, 0.5), percentile("p95", ui.Info, 0.95), percentile("p99", ui.Warn, 0.99))
	chart.Format = ui.Millis
	return chart
}

func (f Figures) callsChart() ui.Chart {
	return f.chart("Calls by outcome",
		f.series("Answered", ui.Good, func(p callstats.Period) float64 { return float64(p.Answered) }),
		f.series("Cached", ui.Accent, func(p callstats.Period) float64 { return float64(p.Cached) }),
		f.series("Failed", ui.Bad, func(p callstats.Period) float64 { return float64(p.Failed) }),
	)
}

// hour writes the hour in which something was seen, which is all that the counts know.
func hour(t time.Time) string { return t.UTC().Format("2 Jan, 15h UTC") }
