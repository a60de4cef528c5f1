package trial

import (
	"fmt"
	"strconv"
	"strings"
)

// Measure is one line of a report for people, with a value for each profile.
type Measure struct {
	Name   string
	Values []string
}

// Measures sets the profiles side by side. Agreement comes first.
func (r *Report) Measures() []Measure {
	measure := func(name string, value func(Score) string) Measure {
		m := Measure{Name: name}
		for _, score := range r.Profiles {
			m.Values = append(m.Values, value(score))
		}
		return m
	}
	return []Measure{
		measure("Agreement", func(s Score) string {
			return fmt.Sprintf("%d of %d (%d%%)", s.Agreed, len(r.Cases), 100*s.Agreed/len(r.Cases))
		}),
		measure("95% interval", func(s Score) string { return fmt.Sprintf("%.0f–%.0f%%", 100*s.AgreementLow, 100*s.AgreementHigh) }),
		measure("Too lenient", func(s Score) string { return strconv.Itoa(s.TooLenient) }),
		measure("Too strict", func(s Score) string { return strconv.Itoa(s.TooStrict) }),
		measure("Other choice", func(s Score) string { return strconv.Itoa(s.OtherChoice) }),
		measure("Unscored", func(s Score) string { return strconv.Itoa(s.Unscored) }),
		measure("Median latency", func(s Score) string { return millis(s.MedianMs) }),
		measure("95th percentile", func(s Score) string { return millis(s.P95Ms) }),
		measure("Tokens in, out", func(s Score) string { return fmt.Sprintf("%d, %d", s.InputTokens, s.OutputTokens) }),
		measure("Model", func(s Score) string { return s.Model }),
	}
}

func millis(ms *float64) string {
	if ms == nil {
		return "-"
	}
	return fmt.Sprintf("%.0f ms", *ms)
}

// Expected is the verdict that the case expects, with its choice if it names one.
func (r Row) Expected() string { return strings.TrimSpace(string(r.Verdict) + " " + string(r.Choice)) }

// Got is an answer in the terms of Expected.
func (r Row) Got(a Answer) string {
	switch {
	case a.Standing == Unscored:
		return "unscored"
	case r.Choice == "" || string(a.Choice) == string(a.Verdict):
		return string(a.Verdict)
	}
	return string(a.Verdict) + " " + string(a.Choice)
}
