package trial

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/stat"

	"usher/engine"
	"usher/engine/calibrate"
	"usher/engine/decision"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/support/crash"
)

// Limits on one run. Cases that its time does not reach are unscored.
const (
	MaxProfiles = 8
	TimeLimit   = 15 * time.Minute
)

// Order asks for a pack's cases to be run.
type Order struct {
	// Pack is a pack's name or a version's Ref. Source, the YAML of a pack that need not be saved, can stand in its place.
	Pack     string   `json:"pack,omitzero"`
	Source   string   `json:"source,omitzero"`
	Profiles []string `json:"profiles"`
}

// Report is how each profile did on a pack's cases.
type Report struct {
	Pack     string  `json:"pack"`
	Profiles []Score `json:"profiles"`
	Cases    []Row   `json:"cases"`
}

// Row is a case with an Answer for each of the report's profiles.
type Row struct {
	Name    string           `json:"name"`
	Verdict decision.Verdict `json:"verdict"`
	Choice  decision.Text    `json:"choice"`
	Answers []Answer         `json:"answers"`
}

// Agreed reports whether every profile gave what the case expects.
func (r Row) Agreed() bool {
	return !slices.ContainsFunc(r.Answers, func(a Answer) bool { return a.Standing != Agreed })
}

// Standing is how an answer compares with what its case expects.
type Standing string

// The standings. An unscored case never agrees, although its fallback verdict may be the one expected.
const (
	Agreed      Standing = "agreed"
	TooLenient  Standing = "tooLenient"
	TooStrict   Standing = "tooStrict"
	OtherChoice Standing = "otherChoice"
	Unscored    Standing = "unscored"
)

// Answer is what one profile made of one case.
type Answer struct {
	Standing Standing         `json:"standing"`
	Verdict  decision.Verdict `json:"verdict"`
	Choice   decision.Text    `json:"choice"`
	// Why is the decision's first reason, or the failure that left it unscored.
	Why       string  `json:"why"`
	LatencyMs float64 `json:"latencyMs"`
}

// Score is one profile's totals.
type Score struct {
	Profile   string `json:"profile"`
	Model     string `json:"model"`
	Simulated bool   `json:"simulated"`
	// Agreement is Agreed as a share of all the cases, with its 95% interval.
	Agreement     float64 `json:"agreement"`
	AgreementLow  float64 `json:"agreementLow"`
	AgreementHigh float64 `json:"agreementHigh"`
	Agreed        int     `json:"agreed"`
	TooLenient    int     `json:"tooLenient"`
	TooStrict     int     `json:"tooStrict"`
	OtherChoice   int     `json:"otherChoice"`
	Unscored      int     `json:"unscored"`
	// The latencies are those of the cases that the model scored, and null if there were none.
	MedianMs     *float64 `json:"medianMs"`
	P95Ms        *float64 `json:"p95Ms"`
	InputTokens  int64    `json:"inputTokens"`
	OutputTokens int64    `json:"outputTokens"`
}

// Eval runs the cases of a kind's pack against each profile. A profile gets one case at a time, so that its latency is its own.
func Eval(ctx context.Context, e *engine.Engine, k *kind.Kind, profiles []string) (*Report, error) {
	switch {
	case len(k.Pack.Cases) == 0:
		return nil, fault.New(fault.ClassInvalid, "no_cases", "%s has no cases. Add some under `cases`, each with a name, a request and a verdict.", k.Pack.Name)
	case len(profiles) == 0 || len(profiles) > MaxProfiles:
		return nil, fault.Field("profiles", "Choose 1 to %d profiles.", MaxProfiles)
	}
	if err := checkProfiles(e, "profiles", profiles...); err != nil {
		return nil, err
	}
	report := &Report{Pack: k.Pack.Ref(), Profiles: make([]Score, len(profiles))}
	for _, c := range k.Pack.Cases {
		report.Cases = append(report.Cases, Row{Name: c.Name, Verdict: c.Verdict, Choice: decision.Text(c.Choice), Answers: make([]Answer, len(profiles))})
	}
	ctx, cancel := context.WithTimeout(ctx, TimeLimit)
	defer cancel()
	var running errgroup.Group
	for column, name := range profiles {
		profile, _ := e.Directory.Profile(name)
		report.Profiles[column] = Score{Profile: name, Model: profile.Model}
		running.Go(crash.Caught(func() error { return report.fill(ctx, e, k, column) }))
	}
	return report, running.Wait()
}

func (r *Report) fill(ctx context.Context, e *engine.Engine, k *kind.Kind, column int) error {
	score := &r.Profiles[column]
	var latencies []float64
	for i, c := range k.Pack.Cases {
		request, err := requestOf(k, c)
		if err != nil {
			return err
		}
		request.Profile = score.Profile
		result, err := Run(ctx, e, request)
		if err != nil {
			return err
		}
		answer := compare(k.Pack, c, result)
		r.Cases[i].Answers[column] = answer
		if score.add(answer.Standing, result); result.Decision.Checked {
			latencies = append(latencies, answer.LatencyMs)
		}
	}
	share := calibrate.Share(score.Agreed, len(r.Cases))
	score.Agreement, score.AgreementLow, score.AgreementHigh = share.Value, share.Low, share.High
	if slices.Sort(latencies); len(latencies) > 0 {
		score.MedianMs, score.P95Ms = new(stat.Quantile(0.5, stat.Empirical, latencies, nil)), new(stat.Quantile(0.95, stat.Empirical, latencies, nil))
	}
	return nil
}

func compare(p *pack.Pack, c pack.Case, result *Result) Answer {
	d := &result.Decision
	answer := Answer{Standing: Agreed, Verdict: d.Verdict, Choice: d.Choice, LatencyMs: d.LatencyMs}
	if len(d.Reasons) > 0 {
		answer.Why = d.Reasons[0].Message
	}
	for _, step := range result.Steps() {
		if step.Failure != nil {
			answer.Standing, answer.Why = Unscored, step.Failure.Message
			return answer
		}
	}
	switch {
	case p.Rank(d.Verdict) < p.Rank(c.Verdict):
		answer.Standing = TooLenient
	case p.Rank(d.Verdict) > p.Rank(c.Verdict):
		answer.Standing = TooStrict
	case c.Choice != "" && c.Choice != string(d.Choice):
		answer.Standing = OtherChoice
	}
	return answer
}

func (s *Score) add(standing Standing, result *Result) {
	counts := map[Standing]*int{Agreed: &s.Agreed, TooLenient: &s.TooLenient, TooStrict: &s.TooStrict, OtherChoice: &s.OtherChoice, Unscored: &s.Unscored}
	*counts[standing]++
	s.Simulated = s.Simulated || result.Simulated()
	for _, step := range result.Steps() {
		s.InputTokens += step.Usage.InputTokens
		s.OutputTokens += step.Usage.OutputTokens
	}
}
