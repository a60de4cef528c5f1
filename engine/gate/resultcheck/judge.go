package resultcheck

import (
	"fmt"
	"maps"
	"slices"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/systemone"
)

type facts struct {
	Paragraphs int `json:"paragraphs"`
	// Static lists the paragraphs that each static check has hit, counted from 1.
	Static           map[string][]int `json:"static,omitempty"`
	WithholdUnscored bool             `json:"withholdUnscored,omitzero"`
	AlreadyRead      bool             `json:"alreadyRead,omitzero"`
}

func (f *facts) staticHits() []int {
	return union(slices.Collect(maps.Values(f.Static))...)
}

// union lists each paragraph once, in order.
func union(lists ...[]int) []int {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}

// open lists the paragraphs that are left to the model.
func (f *facts) open() (open group) {
	hits := f.staticHits()
	for number := 1; number <= f.Paragraphs; number++ {
		if _, hit := slices.BinarySearch(hits, number); !hit {
			open = append(open, number)
		}
	}
	return open
}

// Judge withholds what the static checks hit in every mode, and in enforce what the model hit too.
func (f *facts) Judge(basis kind.Basis) kind.Outcome {
	var outcome kind.Outcome
	for _, code := range slices.Sorted(maps.Keys(f.Static)) {
		outcome.Reasons = append(outcome.Reasons, decision.Reason{Code: code, Message: explain(code)})
	}
	model := reading{basis: basis}
	if basis.Enforce {
		model.readChunks(f.open())
		model.report(f, &outcome)
	}
	result := Result{Paragraphs: f.Paragraphs, Withheld: union(f.staticHits(), model.hits)}
	result.Flagged = len(result.Withheld) > 0
	outcome.Verdict = f.verdictFor(result.Withheld)

	switch {
	case model.failure != nil && f.WithholdUnscored:
		outcome.Verdict, result.Pending = Withhold, f.AlreadyRead
		outcome.Reasons = append(outcome.Reasons, kind.Unscored(model.failure),
			decision.Reason{Code: "unscored_withheld", Message: "This room withholds a result that the model could not check."})
	case model.failure != nil:
		result.Pending = true
		outcome.Reasons = append(outcome.Reasons, kind.Unscored(model.failure),
			decision.Reason{Code: "unscored_released", Message: "Text was released unchecked, so the session is pending until the same result is checked again."})
	case !result.Flagged:
		outcome.Reasons = []decision.Reason{{Code: "no_objection", Message: "No check objects to this result."}}
	}
	outcome.Result = kind.Result(result)
	return outcome
}

func (f *facts) verdictFor(hits []int) decision.Verdict {
	switch len(hits) {
	case 0:
		return Release
	case f.Paragraphs:
		return Withhold
	}
	return Redact
}

// reading is what the model's answers add up to.
type reading struct {
	basis kind.Basis
	hits  []int
	// failure is that of the first chunk which went unscored.
	failure *systemone.Failure
	// worst is the answer most sure of an injection, and part its request.
	worst systemone.Answers
	part  string
}

// readChunks learns from the trails how the open paragraphs were cut up.
func (r *reading) readChunks(open group) {
	if len(open) > 0 && len(r.basis.Trails) == 0 {
		_, r.failure = r.basis.Answers("")
	}
	for _, trail := range r.basis.Trails {
		var chunk, first, last int
		if _, err := fmt.Sscanf(trail.Part, chunkFormat, &chunk, &first, &last); err != nil {
			continue
		}
		start, _ := slices.BinarySearch(open, first)
		end, _ := slices.BinarySearch(open, last+1)
		if step := trail.Last(); step.Failure == nil {
			r.hits = append(r.hits, r.locate(open[start:end], trail.Part, step.Answers)...)
		} else if r.failure == nil {
			r.failure = step.Failure
		}
	}
}

// locate returns the paragraphs of a scored group that are to blame. Within a hit, whatever
// could not be cleared is withheld: an unscored part, or the whole if no part alone is a hit.
func (r *reading) locate(g group, name string, answers systemone.Answers) []int {
	if r.worst == nil || likelihood(answers) >= likelihood(r.worst) {
		r.worst, r.part = answers, name
	}
	if !isHit(r.basis, answers) {
		return nil
	}
	var found, unscored []int
	for _, part := range g.divide() {
		if answers, failure := r.basis.Answers(part.part()); failure == nil {
			found = append(found, r.locate(part, part.part(), answers)...)
		} else {
			unscored = append(unscored, part...)
		}
	}
	if len(found) == 0 {
		return g
	}
	return append(found, unscored...)
}

func (r *reading) report(f *facts, outcome *kind.Outcome) {
	if r.worst == nil {
		return
	}
	outcome.Choice, outcome.Deciding = string(f.verdictFor(union(r.hits))), decision.Pointer{Part: r.part, Question: question}
	outcome.Reasons = append(outcome.Reasons, r.basis.Pack.Judge(r.worst, r.basis.Thresholds).Reasons...)
}

func likelihood(answers systemone.Answers) float64 {
	answer, _ := answers.Get(question)
	return answer.Noul
}
