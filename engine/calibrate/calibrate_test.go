package calibrate_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"usher/engine/calibrate"
)

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestRealAnswersGiveTheirPublishedFigures(t *testing.T) {
	data := os.Getenv("USHER_TEST_DATA")
	if data == "" {
		t.Skip("USHER_TEST_DATA does not name the folder of outside test data")
	}
	file, err := os.Open(filepath.Join(data, "calibration", "jev-sms-spam.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, _, err := calibrate.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var points []calibrate.Point
	for _, row := range rows {
		points = append(points, row.Point)
	}
	figures := calibrate.Describe(points)
	near(t, "accuracy", figures.Accuracy.Value, 0.986, 1e-9)
	near(t, "the Brier score", figures.Brier.Value, 0.0363, 5e-5)
	near(t, "the calibration error", figures.ECE.Value, 0.0580, 5e-5)
	for i, coverage := range []float64{0.964, 0.916, 0.806, 0.654} {
		near(t, "coverage", figures.TradeOffs[i+2].Coverage.Value, coverage, 1e-9)
		near(t, "the count of errors", float64(figures.TradeOffs[i+2].Errors), float64(3-i), 0)
	}
}

func TestFiguresMatchWorkDoneOnPaper(t *testing.T) {
	// 0.7 belongs to the bin below it, with 0.65.
	figures := calibrate.Describe([]calibrate.Point{{"a", "a", 0.7}, {"a", "b", 0.65}, {"b", "b", 1}, {"b", "b", 0.71}})
	near(t, "the calibration error", figures.ECE.Value, (0.35+0.29)/4, 1e-12)
	near(t, "the Brier score", figures.Brier.Value, 2*(0.09+0.4225+0.0841)/4, 1e-12)
	near(t, "the limit after no error in 20", calibrate.Share(0, 20).High, 1-math.Pow(0.025, 1.0/20), 1e-9)
	near(t, "the limit after 20 of 20", calibrate.Share(20, 20).Low, math.Pow(0.025, 1.0/20), 1e-9)
	near(t, "McNemar's p for 1 against 9", calibrate.Paired{BothRight: 500, OnlyFirst: 1, OnlySecond: 9}.PValue(), 22.0/1024, 1e-12)
}

// world draws scores evenly from 50 rounded values, so that many tie, and knows each one's true error rate.
type world func(score float64) float64

func stepAt(edge, above, below float64) world {
	return func(score float64) float64 {
		if score > edge {
			return above
		}
		return below
	}
}

func (w world) draw(random *rand.Rand, n int) []calibrate.Trial {
	trials := make([]calibrate.Trial, n)
	for i := range trials {
		score := float64(51+random.IntN(50)) / 100
		trials[i] = calibrate.Trial{Score: score, Wrong: random.Float64() < w(score)}
	}
	return trials
}

func (w world) truth(threshold float64) (errorRate, coverage float64) {
	for hundredths := 100; float64(hundredths)/100 >= threshold && hundredths > 50; hundredths-- {
		errorRate, coverage = errorRate+w(float64(hundredths)/100), coverage+1
	}
	return errorRate / coverage, coverage / 50
}

func TestTheGuaranteeFailsNoMoreOftenThanItSays(t *testing.T) {
	const runs, maxError = 1000, 0.05
	for name, w := range map[string]world{
		"calibrated":                func(score float64) float64 { return 1 - score },
		"always just over":          stepAt(0, maxError+0.0001, 0),
		"just over past the best":   stepAt(0.6, 0.02, 0.171),
		"surest where it errs most": stepAt(0.95, 0.2, 0.03),
	} {
		random, failures := rand.New(rand.NewPCG(8, 8)), 0
		for range runs {
			if slices.ContainsFunc(calibrate.Certify(w.draw(random, 600), maxError), func(cut calibrate.Cut) bool {
				errorRate, _ := w.truth(cut.Threshold)
				return cut.Certified && errorRate > maxError
			}) {
				failures++
			}
		}
		t.Logf("%s: %d failures in %d", name, failures, runs)
		if float64(failures) > 0.05*runs+2*math.Sqrt(runs*0.05*0.95) {
			t.Errorf("%s: the guarantee failed in %d of %d runs", name, failures, runs)
		}
	}
}

func TestAmpleLabelsComeCloseToTheBestCoverage(t *testing.T) {
	const maxError = 0.05
	for name, w := range map[string]world{
		"calibrated": func(score float64) float64 { return 1 - score },
		"steep":      func(score float64) float64 { return 4 * (1 - score) * (1 - score) * (1 - score) },
		"flat":       stepAt(0, 0.04, 0),
	} {
		var best, worst float64
		for hundredths := 100; hundredths > 50; hundredths-- {
			if errorRate, coverage := w.truth(float64(hundredths) / 100); errorRate <= maxError {
				best = coverage
			}
		}
		random := rand.New(rand.NewPCG(8, 8))
		for range 20 {
			cut, _ := calibrate.Certify(w.draw(random, 20_000), maxError).Best()
			worst = max(worst, best-float64(cut.N)/20_000)
		}
		t.Logf("%s: at worst %.3f short of %.2f", name, worst, best)
		near(t, name+": the shortfall", worst, 0, 0.1)
	}
}

func TestTooFewLabelsSayHowManyMoreWouldDo(t *testing.T) {
	flawless := func(n int) calibrate.Cuts {
		return calibrate.Certify(stepAt(0, 0, 0).draw(rand.New(rand.NewPCG(1, 1)), n), 0.05)
	}
	// 0.95^59 is the first power below 5%.
	for _, n := range []int{0, 1, 30, 58} {
		if _, ok := flawless(n).Best(); ok || *flawless(n).Needed(n, 0.05) != 59-n {
			t.Errorf("%d labels: certified is %t, and %d more are asked for", n, ok, *flawless(n).Needed(n, 0.05))
		}
	}
	if best, _ := flawless(59).Best(); best.N != 59 {
		t.Errorf("59 labels with no error cover %d", best.N)
	}
	hopeless := calibrate.Certify(slices.Repeat([]calibrate.Trial{{0.9, true}, {0.9, false}}, 50), 0.05)
	if more := hopeless.Needed(100, 0.05); more != nil {
		t.Errorf("%d more labels are asked for where half are wrong", *more)
	}
}

func TestTheOrderOfTiedRowsChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		trials := stepAt(0.7, 0.01, 0.3).draw(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), 200)
		if diff := cmp.Diff(calibrate.Certify(trials, 0.1), calibrate.Certify(rapid.Permutation(trials).Draw(t, "order"), 0.1)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestOnlyALargeAndCertainShiftIsDrift(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	draw := func(n int, shift float64) (values []float64) {
		for range n {
			values = append(values, math.Round(100*random.Float64())/100+shift)
		}
		return slices.Sorted(slices.Values(values))
	}
	if calibrate.Drifted(draw(500, 0), draw(500, 0)) || calibrate.Drifted(draw(500, 0), draw(10, 0.3)) || !calibrate.Drifted(draw(500, 0), draw(500, 0.3)) {
		t.Error("drift was misjudged")
	}
}
