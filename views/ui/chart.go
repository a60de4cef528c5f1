package ui

import (
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// Chart is series of values over evenly spaced slots, such as hours or bins.
type Chart struct {
	Label  string   // what it shows, for screen readers
	Slots  []string // a label for each slot
	Series []Series
	Max    float64              // top of the scale; zero fits it to the values
	Format func(float64) string // writes a value; nil writes counts
	Tall   bool
}

// Series has a value for each slot of its chart. NaN is a gap.
type Series struct {
	Name   string
	Tone   Tone
	Values []float64
	Dashed bool // a reference line
}

// TimeSlots labels n slots of the given length, in UTC.
func TimeSlots(first time.Time, step time.Duration, n int) []string {
	layout := "15:04"
	if step >= 24*time.Hour {
		layout = "2 Jan"
	} else if step*time.Duration(n) > 24*time.Hour {
		layout = "2 Jan 15:04"
	}
	slots := make([]string, n)
	for i := range slots {
		slots[i] = first.UTC().Add(step * time.Duration(i)).Format(layout)
	}
	return slots
}

func (s Series) at(slot int) (float64, bool) {
	if slot < 0 || slot >= len(s.Values) || math.IsNaN(s.Values[slot]) {
		return 0, false
	}
	return s.Values[slot], true
}

func (s Series) total() (sum float64) {
	for slot := range s.Values {
		value, _ := s.at(slot)
		sum += value
	}
	return sum
}

func (c Chart) write(value float64) string {
	if c.Format != nil {
		return c.Format(value)
	}
	return Count(int64(math.Round(value)))
}

// scaled sets Max to a round number above the values, whose half is round too.
func (c Chart) scaled(stacked bool) Chart {
	if c.Max > 0 {
		return c
	}
	var peak float64
	for slot := range c.Slots {
		var sum float64
		for _, s := range c.Series {
			value, _ := s.at(slot)
			if sum += value; stacked {
				value = sum
			}
			peak = max(peak, value)
		}
	}
	if peak == 0 || c.Format == nil {
		peak = max(peak, 2)
	}
	unit := math.Pow10(int(math.Floor(math.Log10(peak / 2))))
	c.Max = 2 * unit * math.Ceil(peak/2/unit)
	return c
}

// x is the position of a point within a slot, from 0 at its left edge to 1 at its right.
func (c Chart) x(slot int, within float64) string {
	return along((float64(slot) + within) / float64(len(c.Slots)))
}

func (c Chart) y(value float64) string { return along(1 - value/c.Max) }

// labelled picks the slots to name under the chart: few enough for a phone.
func (c Chart) labelled() []int {
	var slots []int
	most := 4
	if slices.ContainsFunc(c.Slots, func(label string) bool { return utf8.RuneCountInString(label) > 8 }) {
		most = 3
	} else if len(c.Slots) <= 6 {
		most = 6
	}
	step := (len(c.Slots) + most - 1) / most
	for slot := step / 2; slot < len(c.Slots); slot += step {
		slots = append(slots, slot)
	}
	return slots
}

func (c Chart) tooltip(slot int) string {
	lines := []string{c.Slots[slot]}
	for _, s := range c.Series {
		if value, ok := s.at(slot); ok {
			lines = append(lines, s.Name+": "+c.write(value))
		}
	}
	return strings.Join(lines, "\n")
}

type block struct {
	tone      Tone
	y, height string
}

// stack is the blocks of one slot's bar, from the bottom up.
func (c Chart) stack(slot int) []block {
	var blocks []block
	var top float64
	for _, s := range c.Series {
		if value, _ := s.at(slot); value > 0 {
			top += value
			blocks = append(blocks, block{s.Tone, c.y(top), along(value / c.Max)})
		}
	}
	return blocks
}
