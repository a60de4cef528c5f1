package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"usher/engine/calibrate"
	"usher/engine/calibrate/label"
)

type calibrateCommand struct {
	File     string `arg:"" help:"A label export, or CSV or JSON lines with label, prediction and probability. - is standard input."`
	MaxError string `help:"The share of automatic decisions that may be wrong, such as 0.02 or 2%." default:"0.05" placeholder:"SHARE"`
	Kind     string `help:"In a label export, use only this kind." placeholder:"KIND"`
	Model    string `help:"In a label export, use only this model version." placeholder:"NAME"`
	Pack     string `help:"In a label export, use only this pack version." placeholder:"NAME@N"`
	output
}

func (*calibrateCommand) Help() string {
	return `It needs no server. probability is that of the prediction, and the rows must be a random sample.
It finds the lowest probability at which acting on a prediction keeps errors within --max-error, at 95% confidence.

    usher calibrate labels.csv --max-error 2%`
}

// calibration is the command's JSON.
type calibration struct {
	N        int     `json:"n"`
	Accuracy float64 `json:"accuracy"`
	Brier    float64 `json:"brier"`
	ECE      float64 `json:"ece"`

	MaxError   float64 `json:"maxError"`
	Confidence float64 `json:"confidence"`
	// Threshold is nil if none can be certified, and nothing is then covered.
	Threshold    *float64 `json:"threshold"`
	Coverage     float64  `json:"coverage"`
	Errors       int      `json:"errors"`
	LabelsNeeded *int     `json:"labelsNeeded"`
	// Biased says that an export holds no random sample, so that the figures describe its rows and certify nothing.
	Biased  bool              `json:"biased"`
	Figures calibrate.Figures `json:"figures"`
}

func (c *calibrateCommand) Run() error {
	maxError, err := calibrate.ParseShare(c.MaxError)
	if err != nil || maxError == 0 || maxError == 1 {
		return fmt.Errorf("--max-error takes a share above 0 and below 1, such as 0.02 or 2%%, not %q", c.MaxError)
	}
	rows, err := c.read()
	if err != nil {
		return err
	}
	if rows, err = c.narrow(rows); err != nil {
		return err
	}
	points, biased := randomSample(rows)
	figures := calibrate.Describe(points)
	result := calibration{
		N: len(points), Accuracy: figures.Accuracy.Value, Brier: figures.Brier.Value, ECE: figures.ECE.Value,
		MaxError: maxError, Confidence: calibrate.Confidence, Biased: biased, Figures: figures,
	}
	if biased {
		points = nil
	}
	cuts := calibrate.Certify(calibrate.Trials(points), maxError)
	if best, ok := cuts.Best(); ok {
		result.Threshold, result.Coverage, result.Errors = &best.Threshold, float64(best.N)/float64(len(points)), best.Errors
	} else {
		result.LabelsNeeded = cuts.Needed(len(points), maxError)
	}
	if c.JSON {
		return printJSON(result)
	}
	return result.print()
}

func (c *calibrateCommand) read() (rows []calibrate.Row, err error) {
	file := os.Stdin
	if c.File != "-" {
		if file, err = os.Open(c.File); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	rows, skipped, err := calibrate.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name(), err)
	}
	if skipped > 0 {
		warn("left out %d rows that have no label or no prediction", skipped)
	}
	classes := map[string]bool{}
	for _, row := range rows {
		classes[row.Label], classes[row.Prediction] = true, true
	}
	if len(classes) == 2 && slices.ContainsFunc(rows, func(row calibrate.Row) bool { return row.Probability < 0.5 }) {
		warn("some predictions of two classes have a probability below 0.5; give that of the prediction, not that of one class")
	}
	return rows, nil
}

// narrow keeps the chosen rows, and refuses to pool an export's kinds, models or packs.
func (c *calibrateCommand) narrow(rows []calibrate.Row) ([]calibrate.Row, error) {
	for _, filter := range []struct {
		flag, want string
		of         func(calibrate.Row) string
	}{
		{"kind", c.Kind, func(r calibrate.Row) string { return r.Kind }},
		{"model", c.Model, func(r calibrate.Row) string { return r.Model }},
		{"pack", c.Pack, func(r calibrate.Row) string { return r.Pack }},
	} {
		values := make([]string, len(rows))
		for i, row := range rows {
			values[i] = filter.of(row)
		}
		slices.Sort(values)
		values = slices.Compact(values)
		switch {
		case filter.want == "" && (len(values) == 1 || !label.Source(rows[0].Source).Valid()):
		case slices.Contains(values, filter.want) && filter.want != "":
			rows = slices.DeleteFunc(rows, func(row calibrate.Row) bool { return filter.of(row) != filter.want })
		default:
			return nil, fmt.Errorf("choose one %s with --%[1]s; the file has %q", filter.flag, values[:min(len(values), 20)])
		}
	}
	return rows, nil
}

// randomSample leaves out the labels of an export that are no fair sample, unless it has no others.
func randomSample(rows []calibrate.Row) (points []calibrate.Point, biased bool) {
	var others []calibrate.Point
	for _, row := range rows {
		if source := label.Source(row.Source); source.Valid() && source != label.FromRandomReview {
			others = append(others, row.Point)
		} else {
			points = append(points, row.Point)
		}
	}
	if len(points) == 0 {
		return others, true
	}
	if len(others) > 0 {
		warn("left out %d labels that are not from the review queue's random sample", len(others))
	}
	return points, false
}

func (r calibration) print() error {
	share := func(e calibrate.Estimate) string {
		if e.N == 0 {
			return "-\t"
		}
		return fmt.Sprintf("%.1f%%\t%.1f to %.1f%%", 100*e.Value, 100*e.Low, 100*e.High)
	}
	fmt.Printf("%s\n\n", bold.on(r.conclusion()))
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%d labels\tValue\t95%% interval\nAccuracy\t%s\n", r.N, share(r.Figures.Accuracy))
	fmt.Fprintf(table, "Brier score\t%.4f\t%.4f to %.4f\n", r.Brier, r.Figures.Brier.Low, r.Figures.Brier.High)
	fmt.Fprintf(table, "Calibration error\t%.4f\t%.4f to %.4f\n", r.ECE, r.Figures.ECE.Low, r.Figures.ECE.High)
	fmt.Fprint(table, "\nProbability from\tCoverage\tErrors\tError rate\t95% interval\n")
	for _, t := range r.Figures.TradeOffs {
		fmt.Fprintf(table, "%g\t%.1f%%\t%d\t%s\n", t.Threshold, 100*t.Coverage.Value, t.Errors, share(t.ErrorRate))
	}
	return table.Flush()
}

func (r calibration) conclusion() string {
	bound := fmt.Sprintf("%.4g%%", 100*r.MaxError)
	switch {
	case r.Biased:
		return "These labels are no random sample, so they certify nothing and the figures are biased. Label some under Advanced → Calibration → Review."
	case r.Threshold != nil:
		return strings.Join([]string{
			fmt.Sprintf("Act on a probability of %g or more: that covers %.1f%%, and at most %s of those are wrong.", *r.Threshold, 100*r.Coverage, bound),
			"This holds at 95% confidence for this one certification, and for data like this sample.",
		}, "\n")
	case r.LabelsNeeded != nil:
		return fmt.Sprintf("No threshold can be certified for %s of errors yet. About %d more labels like these would do.", bound, *r.LabelsNeeded)
	}
	return fmt.Sprintf("No threshold can be certified for %s of errors, and more labels are unlikely to help: errors are too common.", bound)
}
