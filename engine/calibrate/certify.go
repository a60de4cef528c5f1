package calibrate

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat/distuv"
)

// mostLabels is past what anyone would label.
const mostLabels = 10_000_000

// starts are the shares of the sample at which a run of tests begins. Each has an equal part of the risk.
var starts = [...]float64{0.1, 0.3, 0.55, 0.8}

// Trial is one labelled decision that can be made automatically: it is, at any threshold up to Score.
type Trial struct {
	Score float64
	Wrong bool
}

// Cut is one threshold, with the trials that it takes in.
type Cut struct {
	Threshold float64
	N, Errors int
	// Certified says that the cut's error rate is within the bound.
	Certified bool
}

// Cuts run from the strictest threshold to the laxest.
type Cuts []Cut

// Trials scores each point by its probability.
func Trials(points []Point) []Trial {
	trials := make([]Trial, len(points))
	for i, p := range points {
		trials[i] = Trial{p.Probability, p.wrong()}
	}
	return trials
}

// Certify finds the thresholds whose error rate is at most maxError. With probability Confidence, that is true of every one it finds.
//
// Thresholds get exact binomial tests from strict to lax. Each starting point adds its part of the risk to the level of
// the test, a test that passes hands its level on, and one that fails forfeits it. This is the fallback procedure for
// ordered hypotheses, which bounds the chance of any false pass. The order and the starts depend on scores alone, never on labels.
func Certify(trials []Trial, maxError float64) Cuts {
	var cuts Cuts
	var errors int
	sorted := slices.SortedFunc(slices.Values(trials), func(a, b Trial) int { return cmp.Compare(b.Score, a.Score) })
	for i, trial := range sorted {
		if trial.Wrong {
			errors++
		}
		// No threshold can part equal scores.
		if i+1 == len(sorted) || sorted[i+1].Score != trial.Score {
			cuts = append(cuts, Cut{Threshold: trial.Score, N: i + 1, Errors: errors})
		}
	}
	cuts.test(maxError, 1, func(i int) bool {
		cuts[i].Certified = true
		return true
	})
	return cuts
}

// test calls passed, for as long as that returns true, with each cut that would pass if the sample were scale times as large.
func (cuts Cuts) test(maxError, scale float64, passed func(i int) bool) {
	if len(cuts) == 0 {
		return
	}
	const part = risk / float64(len(starts))
	// A start with fewer trials than this would fail even with no error, so it moves on.
	fewest := math.Log(part) / math.Log1p(-maxError)
	size := func(i int) float64 { return math.Round(float64(cuts[i].N) * scale) }
	last, next, level := len(cuts)-1, 0, 0.0
	for i, cut := range cuts {
		for ; next < len(starts) && (i == last || size(i) >= max(fewest, starts[next]*size(last))); next++ {
			level += part
		}
		if level == 0 {
			continue
		}
		if (distuv.Binomial{N: size(i), P: maxError}).CDF(math.Round(float64(cut.Errors)*scale)) > level {
			level = 0
		} else if !passed(i) {
			return
		}
	}
}

// Best is the certified cut with the most coverage.
func (cuts Cuts) Best() (Cut, bool) {
	for _, cut := range slices.Backward(cuts) {
		if cut.Certified {
			return cut, true
		}
	}
	return Cut{}, false
}

// At is the cut that a threshold makes. It is zero if the threshold takes in nothing.
func (cuts Cuts) At(threshold float64) Cut {
	if taken := sort.Search(len(cuts), func(i int) bool { return cuts[i].Threshold < threshold }); taken > 0 {
		return cuts[taken-1]
	}
	return Cut{}
}

// Needed estimates how many more labels would certify a threshold, if they were like the labelled ones
// that gave these cuts. It returns nil if errors are too common for more labels to help.
func (cuts Cuts) Needed(labelled int, maxError float64) *int {
	if labelled == 0 {
		// The fewest that could do, if none showed an error.
		return new(int(math.Ceil(math.Log(risk) / math.Log1p(-maxError))))
	}
	more := sort.Search(mostLabels, func(more int) (enough bool) {
		cuts.test(maxError, float64(labelled+more)/float64(labelled), func(int) bool {
			enough = true
			return false
		})
		return enough
	})
	if more == mostLabels {
		return nil
	}
	return new(more)
}
