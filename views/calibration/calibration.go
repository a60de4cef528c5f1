// Package calibration draws the review queue, a kind's figures, and the trial of its thresholds.
package calibration

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"usher/engine/calibrate"
	"usher/engine/calibrate/review"
	"usher/engine/kind"
	"usher/engine/room"
	"usher/engine/systemone/endpoint"
	"usher/views/ui"
)

// Place is what each of these pages is about: one kind of a room.
type Place struct {
	Heading      ui.Heading
	Room         *room.Room
	Kinds        []*kind.Setup
	Setup        *kind.Setup
	CanConfigure bool
}

// Href is a page or action of a room's kind, such as "review" or "calibration", "thresholds".
func Href(roomID, kindName string, segments ...string) string {
	return ui.WithQuery(ui.Path(append([]string{"rooms", roomID}, segments...)...), "kind", kindName)
}

func (p Place) href(segments ...string) string {
	return Href(p.Room.ID, p.Setup.Kind.Name, segments...)
}

// steps stay with the kind that is shown.
func (p Place) steps() []ui.Link {
	steps := slices.Clone(p.Heading.Steps)
	for i, step := range steps {
		steps[i].Href = ui.WithQuery(step.Href, "kind", p.Setup.Kind.Name)
	}
	return steps
}

func (p Place) kindOptions() (options []ui.Option) {
	for _, setup := range p.Kinds {
		options = append(options, ui.Option{Value: setup.Kind.Name, Label: setup.Kind.Title})
	}
	return options
}

func simulated(model string) bool { return strings.HasPrefix(model, endpoint.SimulatedModel+" ") }

// modelName leaves out the mark of the simulator, which the page shows as a notice.
func modelName(model string) string { return strings.TrimPrefix(model, endpoint.SimulatedModel+" ") }

func percent(e calibrate.Estimate) string {
	if e.N == 0 {
		return ui.OrDash("")
	}
	return fmt.Sprintf("%.1f%%", 100*e.Value)
}

func interval(e calibrate.Estimate) string {
	if e.N == 0 {
		return "no cases"
	}
	return fmt.Sprintf("%.1f–%.1f%%, of %s", 100*e.Low, 100*e.High, ui.Count(e.N))
}

func number(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// Bound writes a share as a number of percent, as in 2.5.
func Bound(share float64) string { return ui.Decimal(100*share, 4) }

// ReportPage is Advanced → Calibration.
type ReportPage struct {
	Place
	*review.Report
}

func (p ReportPage) stats() []ui.Stat {
	score := func(label string, e calibrate.Estimate) ui.Stat {
		return ui.Stat{Label: label, Value: fmt.Sprintf("%.3f", e.Value), Note: fmt.Sprintf("%.3f–%.3f, of %s", e.Low, e.High, ui.Count(e.N))}
	}
	f := p.Figures
	return []ui.Stat{
		{Label: "Random sample", Value: ui.Count(f.Accuracy.N), Note: ui.Plural(p.Progress.Uncertain+p.Progress.Other, "other label") + " left out"},
		{Label: "Accuracy", Value: percent(f.Accuracy), Note: interval(f.Accuracy)},
		score("Brier score", f.Brier), score("Calibration error", f.ECE),
	}
}

// options lists the values that the labels have, of those groups that keep accepts.
func (p ReportPage) options(of func(review.Group) string, keep func(review.Group) bool) (options []ui.Option) {
	for _, group := range p.Groups {
		if option := (ui.Option{Value: of(group), Label: modelName(of(group))}); keep(group) && option.Value != "" && !slices.Contains(options, option) {
			options = append(options, option)
		}
	}
	return options
}

func (p ReportPage) models() []ui.Option {
	return p.options(func(g review.Group) string { return g.Model }, func(g review.Group) bool { return g.Pack == p.Scope.Pack })
}

func (p ReportPage) packs() []ui.Option {
	return p.options(func(g review.Group) string { return g.Pack }, func(review.Group) bool { return true })
}

func (p ReportPage) classes() []ui.Option {
	return p.options(func(g review.Group) string { return g.Class }, func(g review.Group) bool { return g.Model == p.Scope.Model && g.Pack == p.Scope.Pack })
}

// bins leaves out the low ones that no prediction reaches.
func (p ReportPage) bins() []calibrate.Bin {
	first := slices.IndexFunc(p.Figures.Bins, func(b calibrate.Bin) bool { return b.Accuracy.N > 0 || b.UpTo > 0.5 })
	return p.Figures.Bins[first:]
}

func binName(b calibrate.Bin) string { return fmt.Sprintf("%.1f–%.1f", b.UpTo-0.1, b.UpTo) }

func (p ReportPage) reliability() ui.Chart {
	claimed, right := ui.Series{Name: "Claimed", Dashed: true}, ui.Series{Name: "Right", Tone: ui.Accent}
	chart := ui.Chart{Label: "How often the model was right, by the probability that it gave", Max: 1, Format: ui.Percent, Tall: true}
	for _, bin := range p.bins() {
		if bin.Accuracy.N == 0 {
			bin.Probability, bin.Accuracy.Value = bin.UpTo-0.05, math.NaN()
		}
		chart.Slots = append(chart.Slots, binName(bin))
		claimed.Values, right.Values = append(claimed.Values, bin.Probability), append(right.Values, bin.Accuracy.Value)
	}
	chart.Series = []ui.Series{right, claimed}
	return chart
}

func asked(t calibrate.TradeOff) calibrate.Estimate {
	return calibrate.Estimate{Value: 1 - t.Coverage.Value, Low: 1 - t.Coverage.High, High: 1 - t.Coverage.Low, N: t.Coverage.N}
}

func (p ReportPage) tradeOff() ui.Chart {
	asks, errors := ui.Series{Name: "Asked about", Tone: ui.Warn}, ui.Series{Name: "Wrong among the rest", Tone: ui.Bad}
	chart := ui.Chart{Label: "Asks and errors, by the least probability that is acted on", Format: ui.Percent, Tall: true}
	for _, t := range p.Figures.TradeOffs {
		if t.ErrorRate.N == 0 {
			t.ErrorRate.Value = math.NaN()
		}
		chart.Slots = append(chart.Slots, number(t.Threshold))
		asks.Values, errors.Values = append(asks.Values, asked(t).Value), append(errors.Values, t.ErrorRate.Value)
	}
	chart.Series = []ui.Series{asks, errors}
	return chart
}

// outcomes are the rows and columns of the confusion matrix.
func (p ReportPage) outcomes() (names []string) {
	for _, cell := range p.Figures.Confusion {
		names = append(names, cell.Label, cell.Prediction)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (p ReportPage) confusionColumns() []string {
	columns := []string{"Right answer"}
	for _, name := range p.outcomes() {
		columns = append(columns, ">Said "+name)
	}
	return columns
}

// confused counts the predictions of one class among the labels of another, and gives their share of those.
func (p ReportPage) confused(label, prediction string) (count int, share calibrate.Estimate) {
	var total int
	for _, cell := range p.Figures.Confusion {
		if cell.Label != label {
			continue
		}
		if total += cell.Count; cell.Prediction == prediction {
			count = cell.Count
		}
	}
	return count, calibrate.Share(count, total)
}

func (p ReportPage) verdictOn(c review.Comparison) string {
	switch {
	case !c.Differ():
		return "These labels cannot tell the two apart"
	case c.OnlyFirst > c.OnlySecond:
		return modelName(p.Scope.Model) + " is right more often"
	}
	return modelName(c.Rival) + " is right more often"
}
