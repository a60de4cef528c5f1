package check

import (
	"cmp"
	"slices"
	"strings"

	"usher/engine/check/passage"
	"usher/engine/decision"
	"usher/engine/pack"
	"usher/engine/systemone"
)

// reading is one answered request of direct questions, judged together with the scoped answers.
type reading struct {
	place
	part    string
	answers systemone.Answers
	pack.Judgement
}

// fired is the most cautious rule that turned on a question. Its verdict is empty if none did.
func (r reading) fired(question string) pack.Fired {
	if i := slices.IndexFunc(r.Fired, func(f pack.Fired) bool { return f.Question == question }); i >= 0 {
		return r.Fired[i]
	}
	return pack.Fired{}
}

// readDirect sorts the trails of the direct questions. Only first passes bear on the verdict.
func (j *judging) readDirect() {
	var aside systemone.Answers
	var looks []reading
	j.scopedParts = map[string]string{}
	for _, trail := range j.Trails {
		last := trail.Last()
		at, unscoped := placeOf(trail.Part)
		switch {
		case !unscoped && !strings.HasPrefix(trail.Part, scopePrefix), last.Failure != nil && at.pass > 1:
		case last.Failure != nil:
			j.fail(trail.Part, at.lines, last.Failure)
		case unscoped:
			looks = append(looks, reading{place: at, part: trail.Part, answers: last.Answers})
		default:
			aside = append(aside, last.Answers...)
			for _, answer := range last.Answers {
				j.scopedParts[answer.Question] = trail.Part
			}
		}
	}
	if len(looks) == 0 && len(aside) > 0 {
		looks = []reading{{place: place{pass: 1}}}
	}
	slices.SortFunc(looks, func(a, b reading) int { return cmp.Or(a.chunk-b.chunk, a.pass-b.pass, a.lines.Start-b.lines.Start) })
	j.closer = map[int][]reading{}
	for _, r := range looks {
		r.answers = slices.Concat(r.answers, aside)
		if r.Judgement = j.Pack.Judge(r.answers, j.Thresholds); r.pass == 1 {
			j.chunks = append(j.chunks, r)
		} else {
			j.closer[r.chunk] = append(j.closer[r.chunk], r)
		}
	}
}

// worst is the chunk with the most cautious verdict, and among those the surest answer. There must be one.
func (j *judging) worst(of func(reading) (decision.Verdict, string)) reading {
	return slices.MaxFunc(j.chunks, func(a, b reading) int {
		verdictA, questionA := of(a)
		verdictB, questionB := of(b)
		answerA, _ := a.answers.Get(questionA)
		answerB, _ := b.answers.Get(questionB)
		return cmp.Or(j.Pack.Rank(verdictA)-j.Pack.Rank(verdictB), cmp.Compare(likelihood(answerA), likelihood(answerB)))
	})
}

// likelihood is a noul's probability of yes, or that of the likeliest option.
func likelihood(answer systemone.Answer) float64 {
	if answer.Type == systemone.Noul {
		return answer.Noul
	}
	p, _ := answer.Probabilities.Of(answer.Choice)
	return p
}

func (j *judging) judgeDirect() {
	if j.readDirect(); len(j.chunks) == 0 {
		return
	}
	worst := j.worst(func(r reading) (decision.Verdict, string) { return r.Verdict, r.Deciding })
	j.answers = worst.answers
	j.raise(worst.Verdict, worst.Reasons...)
	for _, chunk := range j.chunks {
		j.raise(decision.Allow, chunk.Reasons...)
	}
	point := func(question string) decision.Pointer {
		return decision.Pointer{Part: cmp.Or(j.scopedParts[question], worst.part), Question: question}
	}
	j.lean(worst.Verdict, point(cmp.Or(worst.Deciding, worst.answers[0].Question)))
	for _, answer := range slices.Backward(worst.answers) {
		if !j.Pack.Uses[answer.Question].Decisive {
			continue
		}
		j.outcome.Choice, j.outcome.Deciding, j.chosen = answer.Choice, point(answer.Question), true
		if answer.Margin() < j.MarginMin {
			j.raise(decision.Ask, decision.Reason{Code: "low_margin", Message: "It is a close call between the likeliest options, so a person should choose."})
		}
	}
}

// findings has one for each direct question, whether or not a rule objects to its answer.
func (j *judging) findings() []Finding {
	var findings []Finding
	for _, question := range j.Pack.Direct() {
		finding := Finding{Question: question.Name, Verdict: decision.Ask}
		if len(j.chunks) > 0 {
			j.describe(&finding)
		}
		findings = append(findings, finding)
	}
	return findings
}

func (j *judging) describe(f *Finding) {
	worst := j.worst(func(r reading) (decision.Verdict, string) { return r.fired(f.Question).Verdict, f.Question })
	answer, answered := worst.answers.Get(f.Question)
	if !answered {
		return
	}
	fired := worst.fired(f.Question)
	f.Probability, f.Verdict, f.Message = new(likelihood(answer)), cmp.Or(fired.Verdict, decision.Allow), fired.Reason.Message
	if answer.Type != systemone.Noul {
		f.Answer = answer.Choice
	}
	if f.Verdict == decision.Allow || worst.lines.Start == 0 || j.scopedParts[f.Question] != "" {
		return
	}
	var all []passage.Lines
	for _, chunk := range j.chunks {
		if j.Pack.Rank(chunk.fired(f.Question).Verdict) > 0 {
			all = append(all, j.locate(chunk, f.Question)...)
		}
	}
	slices.SortFunc(all, func(a, b passage.Lines) int { return a.Start - b.Start })
	f.Locations = passage.Merge(all)
	strongest := j.locate(worst, f.Question)[0]
	f.Lines = &f.Locations[slices.IndexFunc(f.Locations, strongest.Overlaps)]
}

// locate returns the narrowest runs of a chunk's lines in which a question still found something.
func (j *judging) locate(chunk reading, question string) (lines []passage.Lines) {
	hits := []reading{chunk}
	for _, r := range j.closer[chunk.chunk] {
		if j.Pack.Rank(r.fired(question).Verdict) > 0 {
			hits = append(hits, r)
		}
	}
	for _, hit := range hits {
		if !slices.ContainsFunc(hits, func(other reading) bool { return other.pass > hit.pass && other.lines.Overlaps(hit.lines) }) {
			lines = append(lines, hit.lines)
		}
	}
	return lines
}
