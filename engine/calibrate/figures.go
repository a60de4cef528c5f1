// Package calibrate holds the statistics of a model's answers against people's labels. It is pure.
package calibrate

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// Confidence is that of every interval and guarantee.
	Confidence = 0.95
	risk       = 0.05
	binCount   = 10
)

// Point is one labelled prediction. Probability is that of Prediction.
type Point struct {
	Label, Prediction string
	Probability       float64
}

func (p Point) wrong() bool { return p.Label != p.Prediction }

// Estimate is a figure from N cases, with its interval.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	N     int     `json:"n"`
}

// Share is k of n with its exact (Clopper–Pearson) interval. Of no cases, nothing is known.
func Share(k, n int) Estimate {
	e := Estimate{High: 1, N: n}
	if k > 0 {
		e.Value = float64(k) / float64(n)
		e.Low = distuv.Beta{Alpha: float64(k), Beta: float64(n - k + 1)}.Quantile(risk / 2)
	}
	if k < n {
		e.High = distuv.Beta{Alpha: float64(k + 1), Beta: float64(n - k)}.Quantile(1 - risk/2)
	}
	return e
}

// mean has Student's interval, within 0 and most.
func mean(values []float64, most float64) Estimate {
	e := Estimate{High: most, N: len(values)}
	if e.N == 0 {
		return e
	}
	var deviation float64
	if e.Value, deviation = stat.MeanStdDev(values, nil); e.N > 1 {
		reach := distuv.StudentsT{Sigma: 1, Nu: float64(e.N - 1)}.Quantile(1-risk/2) * stat.StdErr(deviation, float64(e.N))
		e.Low, e.High = max(e.Value-reach, 0), min(e.Value+reach, most)
	}
	return e
}

// Bin is a tenth of the probabilities, open below and closed above.
type Bin struct {
	UpTo        float64  `json:"upTo"`
	Probability float64  `json:"probability"`
	Accuracy    Estimate `json:"accuracy"`
}

// Cell is one entry of a confusion matrix.
type Cell struct {
	Label      string `json:"label"`
	Prediction string `json:"prediction"`
	Count      int    `json:"count"`
}

// TradeOff is what comes of acting on predictions of at least Threshold, and asking about the rest.
type TradeOff struct {
	Threshold float64  `json:"threshold"`
	Coverage  Estimate `json:"coverage"`
	Errors    int      `json:"errors"`
	ErrorRate Estimate `json:"errorRate"`
}

// Figures describe a set of points.
type Figures struct {
	Accuracy Estimate `json:"accuracy"`
	// Brier is summed over two outcomes, the prediction and anything else, so it runs from 0 to 2.
	Brier Estimate `json:"brier"`
	// ECE is the expected calibration error. Its interval is approximate, and a small sample overstates it.
	ECE       Estimate   `json:"ece"`
	Bins      []Bin      `json:"bins"`
	Confusion []Cell     `json:"confusion"`
	TradeOffs []TradeOff `json:"tradeOffs"`
}

func binOf(probability float64) (bin int) {
	for bin < binCount-1 && probability > float64(bin+1)/binCount {
		bin++
	}
	return bin
}

// Describe works out the figures.
func Describe(points []Point) Figures {
	var bins [binCount]struct {
		n, right int
		sum      float64
	}
	// A surprise is the outcome, 1 or 0, less the probability that was given to it.
	surprises, squares, right := make([]float64, len(points)), make([]float64, len(points)), 0
	for i, p := range points {
		bin := &bins[binOf(p.Probability)]
		bin.n, bin.sum, surprises[i] = bin.n+1, bin.sum+p.Probability, -p.Probability
		if !p.wrong() {
			right, bin.right, surprises[i] = right+1, bin.right+1, 1-p.Probability
		}
		squares[i] = 2 * surprises[i] * surprises[i]
	}
	// With each surprise turned the way that its bin leans, their mean is the calibration error.
	for i, p := range points {
		bin := bins[binOf(p.Probability)]
		surprises[i] *= math.Copysign(1, float64(bin.right)-bin.sum)
	}
	f := Figures{Accuracy: Share(right, len(points)), Brier: mean(squares, 2), ECE: mean(surprises, 1), Confusion: confusion(points), TradeOffs: tradeOffs(points)}
	for i, bin := range bins {
		f.Bins = append(f.Bins, Bin{UpTo: float64(i+1) / binCount, Probability: bin.sum / float64(max(bin.n, 1)), Accuracy: Share(bin.right, bin.n)})
	}
	return f
}

func confusion(points []Point) (cells []Cell) {
	counts := map[Cell]int{}
	for _, p := range points {
		counts[Cell{Label: p.Label, Prediction: p.Prediction}]++
	}
	for cell, count := range counts {
		cells = append(cells, Cell{cell.Label, cell.Prediction, count})
	}
	slices.SortFunc(cells, func(a, b Cell) int {
		return cmp.Or(cmp.Compare(a.Label, b.Label), cmp.Compare(a.Prediction, b.Prediction))
	})
	return cells
}

func tradeOffs(points []Point) (table []TradeOff) {
	for _, threshold := range []float64{0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99} {
		var covered, errors int
		for _, p := range points {
			if p.Probability < threshold {
				continue
			}
			if covered++; p.wrong() {
				errors++
			}
		}
		table = append(table, TradeOff{threshold, Share(covered, len(points)), errors, Share(errors, covered)})
	}
	return table
}

// Paired counts how two models did on the same decisions.
type Paired struct {
	BothRight  int `json:"bothRight"`
	OnlyFirst  int `json:"onlyFirst"`
	OnlySecond int `json:"onlySecond"`
	BothWrong  int `json:"bothWrong"`
}

// N is the number of decisions.
func (p Paired) N() int { return p.BothRight + p.OnlyFirst + p.OnlySecond + p.BothWrong }

// PValue is that of McNemar's exact test, two-sided, of whether the two are right equally often.
func (p Paired) PValue() float64 {
	if p.OnlyFirst == p.OnlySecond {
		return 1
	}
	split := distuv.Binomial{N: float64(p.OnlyFirst + p.OnlySecond), P: 0.5}
	return min(1, 2*split.CDF(float64(min(p.OnlyFirst, p.OnlySecond))))
}

// Differ reports whether the difference is more than chance would explain.
func (p Paired) Differ() bool { return p.PValue() <= risk }

const (
	// driftRisk is small because the test is repeated for as long as a calibration stands.
	driftRisk = 1e-6
	// leastDrift keeps a shift that is certain but slight from counting.
	leastDrift = 0.15
)

// Drifted reports whether two sorted samples of answers differ, by the Kolmogorov–Smirnov test.
func Drifted(before, after []float64) bool {
	if len(before) == 0 || len(after) == 0 {
		return false
	}
	n, m := float64(len(before)), float64(len(after))
	critical := math.Sqrt(-math.Log(driftRisk/2) / 2 * (n + m) / (n * m))
	return stat.KolmogorovSmirnov(before, nil, after, nil) > max(critical, leastDrift)
}
