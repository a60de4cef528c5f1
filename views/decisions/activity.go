// Package decisions draws the log, its figures, the kinds' cards and the page of one decision.
package decisions

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"usher/engine/decision"
	"usher/engine/room"
	"usher/engine/systemone/endpoint"
	"usher/views/ui"
)

// Window is a stretch of time up to now, cut into slots.
type Window struct {
	// Name is its value in a URL.
	Name, Label string
	Step        time.Duration
	Slots       int
}

// Day is the default window.
func Day() Window { return Window{"", "24 hours", time.Hour, 24} }

// Week is the window of the kinds' cards.
func Week() Window { return Window{"7d", "7 days", 6 * time.Hour, 28} }

// Windows lists the windows to choose from.
func Windows() []Window { return []Window{Day(), Week(), {"30d", "30 days", 24 * time.Hour, 30}} }

// Start is the beginning of the first slot, when the last one holds now.
func (w Window) Start(now time.Time) time.Time {
	return now.UTC().Truncate(w.Step).Add(-w.Step * time.Duration(w.Slots-1))
}

// Activity is the counts of the decisions in a window.
type Activity struct {
	Window
	Since  time.Time
	Counts []decision.Count
}

// Of narrows the activity to one kind. The empty kind is all of them.
func (a Activity) Of(kind string) Activity {
	a.Counts = slices.DeleteFunc(slices.Clone(a.Counts), func(c decision.Count) bool { return kind != "" && c.Kind != kind })
	return a
}

func (a Activity) sum(keep func(decision.Count) bool) (total int64) {
	for _, c := range a.Counts {
		if keep(c) {
			total += c.Count
		}
	}
	return total
}

// Total counts the decisions.
func (a Activity) Total() int64 { return a.sum(func(c decision.Count) bool { return !c.Late }) }

// Differing counts the decisions that enforce would have answered otherwise.
func (a Activity) Differing() int64 {
	return a.sum(func(c decision.Count) bool { return c.Would != "" })
}

// Href is a room's log over this window, for one kind: all of its decisions, or only those that enforce would have changed.
func (a Activity) Href(r *room.Room, kind string, differing bool) string {
	href := ui.WithQuery(LogHref(r), "kind", kind, "window", a.Name, "since", a.Since.Format(time.RFC3339))
	if differing {
		return ui.WithQuery(href, "differs", "true")
	}
	return href
}

// Simulated reports whether any of the answers came from the scripted endpoint.
func (a Activity) Simulated() bool {
	return slices.ContainsFunc(a.Counts, func(c decision.Count) bool {
		return endpoint.Step{Model: c.Model, ModelVersion: c.ModelVersion}.Simulated()
	})
}

type modelCount struct {
	model string
	// versions are what the replies called it, where that is something else.
	versions []string
	count    int64
}

// models counts the answers of each model, the busiest first.
func (a Activity) models() []modelCount {
	byName := map[string]modelCount{}
	for _, c := range a.Counts {
		m := byName[c.Model]
		m.model, m.count = c.Model, m.count+c.Count
		if c.ModelVersion != "" && c.ModelVersion != c.Model && !slices.Contains(m.versions, c.ModelVersion) {
			m.versions = append(m.versions, c.ModelVersion)
		}
		byName[c.Model] = m
	}
	delete(byName, "")
	return slices.SortedFunc(maps.Values(byName), func(a, b modelCount) int {
		return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(a.model, b.model))
	})
}

// group is verdicts that are counted together.
type group struct {
	name string
	tone ui.Tone
}

// groupOf sorts the verdicts of every kind into four groups, since each kind has words of its own.
func groupOf(verdict decision.Verdict) group {
	tone, _ := ui.VerdictLook(verdict)
	groups := groups()
	if i := slices.IndexFunc(groups, func(g group) bool { return g.tone == tone }); i >= 0 {
		return groups[i]
	}
	return groups[len(groups)-1]
}

func groups() []group {
	return []group{{"Let through", ui.Good}, {"Held or flagged", ui.Warn}, {"Stopped", ui.Bad}, {"Chat and other", ui.Accent}}
}

// chart has a series for each of the given verdicts, or without any, for each group that occurs.
func (a Activity) chart(verdicts []decision.Verdict) ui.Chart {
	chart := ui.Chart{Label: "Decisions by verdict over the last " + a.Label, Slots: ui.TimeSlots(a.Since, a.Step, a.Slots)}
	add := func(name string, tone ui.Tone, keep func(decision.Verdict) bool) {
		series, occurs := ui.Series{Name: name, Tone: tone, Values: make([]float64, a.Slots)}, false
		for _, c := range a.Counts {
			// A replica's clock can run ahead of this one.
			if slot := min(int(c.Period.Sub(a.Since)/a.Step), a.Slots-1); !c.Late && keep(c.Verdict) {
				series.Values[slot], occurs = series.Values[slot]+float64(c.Count), true
			}
		}
		if occurs {
			chart.Series = append(chart.Series, series)
		}
	}
	for _, verdict := range verdicts {
		tone, _ := ui.VerdictLook(verdict)
		add(ui.Words(verdict), tone, func(v decision.Verdict) bool { return v == verdict })
	}
	if len(verdicts) == 0 {
		for _, g := range groups() {
			add(g.name, g.tone, func(v decision.Verdict) bool { return groupOf(v) == g })
		}
	}
	return chart
}

func (a Activity) stats() []ui.Stat {
	total := a.Total()
	stats := []ui.Stat{{Label: "Decisions", Value: ui.Count(total), Note: "last " + a.Label}}
	for _, g := range groups() {
		n := a.sum(func(c decision.Count) bool { return !c.Late && groupOf(c.Verdict) == g })
		if n == 0 && g.tone == ui.Accent {
			continue // A room of coding agents has no chat.
		}
		stats = append(stats, ui.Stat{Label: g.name, Tone: g.tone, Value: ui.Count(n), Note: ui.Percent(float64(n)/float64(max(total, 1))) + " of all"})
	}
	return stats
}
