// Package scan classifies each file of a source tree or a diff through a server, and gathers the findings.
package scan

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"usher/engine/check"
	"usher/engine/check/passage"
	"usher/engine/check/spread"
	"usher/engine/client"
	"usher/engine/decision"
	"usher/engine/pack"
	"usher/engine/systemone"
)

// Report is the outcome of a scan, in the order of the files.
type Report struct {
	Verdict  decision.Verdict `json:"verdict"`
	Scored   int              `json:"scored"`
	Findings []Finding        `json:"findings"`
	// Unscored files make the scan incomplete. Skipped ones hold no text to score.
	Unscored []Gap `json:"unscored"`
	Skipped  []Gap `json:"skipped"`
}

// Finding is one place that a rule objects to.
type Finding struct {
	File        string           `json:"file"`
	Lines       *passage.Lines   `json:"lines"`
	Question    string           `json:"question"`
	Probability float64          `json:"probability"`
	Verdict     decision.Verdict `json:"verdict"`
	Message     string           `json:"message"`
	DecisionID  string           `json:"decisionId"`
}

// Gap is a file that was not scored, and why.
type Gap struct {
	File string `json:"file"`
	decision.Reason
}

// Scanner scans files.
type Scanner struct {
	Server *client.Client
	Pack   string
	// Concurrency is that of the room's first profile.
	Concurrency int
	// Done is called after each file, never by two at once.
	Done func()
}

// Scan fails only for what would fail every file, such as a refused token or an unknown pack.
func (s Scanner) Scan(ctx context.Context, files []File) (Report, error) {
	const widest = 128
	width := min(max(s.Concurrency, 1), widest)
	// Twice the model's width keeps it busy while answers travel, and its queue short.
	turns := semaphore.NewWeighted(int64(2 * width))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2 * width)
	reports := make([]Report, len(files))
	var progress sync.Mutex
	for i, file := range files {
		group.Go(func() error {
			r := &reports[i]
			for _, h := range r.read(file) {
				weight := int64(min(spread.Requests(len(h.text)), width))
				if err := turns.Acquire(ctx, weight); err != nil {
					return err
				}
				err := s.classify(ctx, r, file.Path, h)
				if turns.Release(weight); err != nil {
					return err
				}
			}
			progress.Lock()
			defer progress.Unlock()
			s.Done()
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return Report{}, err
	}
	return join(reports), nil
}

func join(reports []Report) Report {
	all := Report{Verdict: decision.Allow}
	for _, r := range reports {
		all.raise(r.Verdict)
		all.Findings, all.Skipped = append(all.Findings, r.Findings...), append(all.Skipped, r.Skipped...)
		if len(r.Unscored) > 0 {
			all.Unscored = append(all.Unscored, r.Unscored[0])
		} else if len(r.Skipped) == 0 {
			all.Scored++
		}
	}
	return all
}

func (r *Report) raise(verdict decision.Verdict) {
	if order := pack.UsualVerdicts(); slices.Index(order, verdict) > slices.Index(order, r.Verdict) {
		r.Verdict = verdict
	}
}

func (r *Report) miss(path, code, message string) {
	r.Unscored = append(r.Unscored, Gap{strings.ToValidUTF8(path, "\uFFFD"), decision.Reason{Code: code, Message: message}})
	r.raise(decision.Ask)
}

func (r *Report) skip(path, code, message string) {
	r.Skipped = []Gap{{strings.ToValidUTF8(path, "\uFFFD"), decision.Reason{Code: code, Message: message}}}
}

// read returns the text to score, and notes why if there is none.
func (r *Report) read(file File) (hunks []hunk) {
	if file.omitted {
		r.skip(file.Path, "binary", "The diff leaves it out as binary. If it is text, make the diff with --text.")
	} else if !file.fromDiff {
		file.hunks = r.open(file.Path)
	}
	for _, h := range file.hunks {
		switch text, ok := Text([]byte(h.text)); {
		case !ok:
			r.skip(file.Path, "binary", "It is not text.")
		case len(h.text) > check.MaxText:
			r.miss(file.Path, "too_large", fmt.Sprintf("It is larger than %d MiB.", check.MaxText>>20))
		case strings.TrimSpace(text) != "":
			hunks = append(hunks, hunk{text, h.after})
		}
	}
	return hunks
}

// open follows no link, which could send a file from outside the tree to the model.
func (r *Report) open(path string) []hunk {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		r.skip(path, "not_a_file", "It is a link or a special file.")
		return nil
	}
	var content []byte
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		content, err = io.ReadAll(io.LimitReader(file, check.MaxText+1))
	}
	if err != nil {
		r.miss(path, "unreadable", "It could not be read: "+errors.Unwrap(err).Error()+".")
		return nil
	}
	return []hunk{{text: string(content)}}
}

func (s Scanner) classify(ctx context.Context, r *Report, path string, h hunk) error {
	path = strings.ToValidUTF8(path, "\uFFFD")
	checked, err := s.Server.Classify(ctx, client.ClassifyRequest{Pack: s.Pack, State: systemone.Text(h.text), Path: path})
	refusal, refused := errors.AsType[*client.Error](err)
	switch {
	case refused && (strings.HasPrefix(refusal.Message, "pack:") || refusal.Status == http.StatusUnauthorized || refusal.Status == http.StatusForbidden):
		return err
	case err != nil:
		r.miss(path, "not_checked", err.Error())
		return nil
	}
	before := len(r.Findings)
	for _, f := range checked.Detail.Findings {
		if f.Probability != nil && f.Verdict != decision.Allow {
			r.add(Finding{path, nil, f.Question, *f.Probability, f.Verdict, f.Message, checked.ID.String()}, f.Locations, h.after)
		}
	}
	switch r.raise(checked.Verdict); {
	case len(checked.Detail.Unscored) > 0:
		r.miss(path, checked.Detail.Unscored[0].Code, checked.Detail.Unscored[0].Message)
	case !checked.Detail.Complete, checked.Verdict != decision.Allow && len(r.Findings) == before:
		r.miss(path, checked.Reasons[0].Code, checked.Reasons[0].Message)
	}
	return nil
}

func (r *Report) add(f Finding, locations []passage.Lines, after int) {
	if len(locations) == 0 {
		r.Findings = append(r.Findings, f)
	}
	for _, lines := range locations {
		f.Lines = &passage.Lines{Start: after + lines.Start, End: after + lines.End}
		r.Findings = append(r.Findings, f)
	}
}
