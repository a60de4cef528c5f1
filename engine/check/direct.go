package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"usher/engine/check/compare"
	"usher/engine/check/passage"
	"usher/engine/check/spread"
	"usher/engine/fault"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/systemone"
)

// lastPass bounds how often a finding's lines are narrowed. The first pass is the chunk's own.
const lastPass = 6

// scoped is the questions that share a scope.
type scoped struct {
	part      string
	state     jsontext.Value
	questions systemone.Questions
}

const scopePrefix = "scope "

// place is where in the state a request of unscoped questions looks. Lines are zero unless the state is text.
type place struct {
	chunk, pass int
	lines       passage.Lines
}

const placeFormat = "chunk %d, pass %d, lines %d-%d"

// part names the request in the record. A state that is read whole and has no lines is the usual "".
func (p place) part() string {
	if p == (place{chunk: 1, pass: 1}) {
		return ""
	}
	return fmt.Sprintf(placeFormat, p.chunk, p.pass, p.lines.Start, p.lines.End)
}

func placeOf(part string) (p place, ok bool) {
	if part == "" {
		return place{chunk: 1, pass: 1}, true
	}
	_, err := fmt.Sscanf(part, placeFormat, &p.chunk, &p.pass, &p.lines.Start, &p.lines.End)
	return p, err == nil
}

func (r *run) planDirect() error {
	for _, question := range r.pack.Direct() {
		use := r.pack.Uses[question.Name]
		if use.OptionsFrom != "" {
			var err error
			if question, err = offer(question, r.items[use.OptionsFrom]); err != nil {
				return fault.Under(use.OptionsFrom, err)
			}
		}
		if len(use.Scope) == 0 {
			r.unscoped = append(r.unscoped, question)
		} else {
			r.planScoped(question, use.Scope)
		}
	}
	r.facts.Direct = len(r.unscoped)+len(r.scoped) > 0
	return nil
}

// planScoped leaves a question unasked if any of its paths does not resolve.
func (r *run) planScoped(question systemone.Question, scope pack.Paths) {
	paths := slices.Compact(slices.Sorted(slices.Values(scope)))
	part := scopePrefix + strings.Join(paths, ", ")
	if i := slices.IndexFunc(r.scoped, func(s scoped) bool { return s.part == part }); i >= 0 {
		r.scoped[i].questions = append(r.scoped[i].questions, question)
		return
	}
	var state object
	for _, path := range paths {
		var found []jsontext.Value
		for _, value := range compare.Select(r.state, path) {
			if value.Type != gjson.Null {
				found = append(found, jsontext.Value(value.Raw))
			}
		}
		switch {
		case len(found) == 1:
			put(&state, path, found[0])
		case len(found) > 1:
			put(&state, path, found)
		case !slices.Contains(r.facts.Unresolved, path):
			r.facts.Unresolved = append(r.facts.Unresolved, path)
		}
	}
	if len(state) == len(paths) {
		r.scoped = append(r.scoped, scoped{part, state.json(), systemone.Questions{question}})
	}
}

func (r *run) request(state jsontext.Value, questions systemone.Questions) systemone.Request {
	return systemone.Request{State: state, Questions: questions, Images: r.images, Audio: r.audio}
}

// chunkRequest asks the unscoped questions about a piece of the state.
func (r *run) chunkRequest(text string) systemone.Request {
	state := systemone.Text(text)
	if r.path != "" {
		state = object{{"path", systemone.Text(r.path)}, {"text", state}}.json()
	}
	return r.request(state, r.unscoped)
}

// look is one request of unscoped questions.
type look struct {
	place
	piece passage.Piece
}

func (r *run) askDirect(ctx context.Context, asker kind.Asker, basis kind.Basis) {
	heard := make([]systemone.Answers, len(r.scoped))
	spread.Each(asker, r.scoped, func(i int, s scoped) {
		heard[i], _ = asker.Ask(ctx, s.part, r.request(s.state, s.questions), settled(basis, nil))
	})
	if len(r.unscoped) == 0 {
		return
	}
	aside := slices.Concat(heard...)
	chunks := r.chunks(asker)
	if chunks == nil {
		_, _ = asker.Ask(ctx, "", r.request(jsontext.Value(r.state.Raw), r.unscoped), settled(basis, aside))
		return
	}
	hits := func(looks []look, settled func(systemone.Answers) bool) []bool {
		hit := make([]bool, len(looks))
		spread.Each(asker, looks, func(i int, l look) {
			answers, _ := asker.Ask(ctx, l.part(), r.chunkRequest(l.piece.Text), settled)
			hit[i] = slices.ContainsFunc(r.pack.Judge(slices.Concat(answers, aside), basis.Thresholds).Fired, func(f pack.Fired) bool {
				_, own := answers.Get(f.Question)
				return own
			})
		})
		return hit
	}
	var suspects []look
	for i, hit := range hits(chunks, settled(basis, aside)) {
		if hit && r.state.Type == gjson.String && !r.hasMedia() {
			suspects = append(suspects, chunks[i])
		}
	}
	// Naming lines is worth only so many requests, and no cascade.
	for budget := maxRequests / 10; len(suspects) > 0 && suspects[0].pass < lastPass; {
		suspects = suspects[:min(len(suspects), budget/partsOfALook)]
		budget -= len(suspects) * partsOfALook
		suspects = narrow(suspects, func(looks []look) []bool { return hits(looks, nil) })
	}
}

// chunks is nil for a state that goes whole as JSON.
func (r *run) chunks(asker kind.Asker) []look {
	if len(r.pack.Input) > 0 {
		return nil
	}
	isText := r.state.Type == gjson.String
	pieces := spread.Chunks(asker, passage.Plain(r.state), r.chunkRequest)
	if !isText && len(pieces) == 1 {
		return nil
	}
	looks := make([]look, len(pieces))
	for i, piece := range pieces {
		if looks[i] = (look{place{chunk: i + 1, pass: 1}, piece}); isText && !r.hasMedia() {
			looks[i].lines = piece.Lines
		}
	}
	return looks
}

// partsOfALook is the most pieces that Divide gives.
const partsOfALook = 7

// narrow asks about the parts of each suspect, and returns the runs of lines that are worth another pass.
func narrow(suspects []look, hits func([]look) []bool) (next []look) {
	var looks []look
	var parents []int
	for i, suspect := range suspects {
		for _, piece := range suspect.piece.Divide() {
			looks, parents = append(looks, look{place{suspect.chunk, suspect.pass + 1, piece.Lines}, piece}), append(parents, i)
		}
	}
	found := make([][]passage.Lines, len(suspects))
	for i, hit := range hits(looks) {
		if hit {
			found[parents[i]] = append(found[parents[i]], looks[i].lines)
		}
	}
	for i, suspect := range suspects {
		for _, lines := range passage.Merge(found[i]) {
			// A finding that is nearly everywhere has no place to narrow down to.
			if 4*lines.Count() <= 3*suspect.lines.Count() {
				next = append(next, look{place{suspect.chunk, suspect.pass + 1, lines}, suspect.piece.Select(lines)})
			}
		}
	}
	return next
}

// settled sends a request on down the cascade while the answer that would decide it is unclear.
func settled(basis kind.Basis, aside systemone.Answers) func(systemone.Answers) bool {
	return func(answers systemone.Answers) bool {
		deciding := basis.Pack.Judge(slices.Concat(answers, aside), basis.Thresholds).Deciding
		return !slices.ContainsFunc(answers, func(a systemone.Answer) bool {
			return (a.Question == deciding || basis.Pack.Uses[a.Question].Decisive) && a.Margin() < basis.MarginMin
		})
	}
}
