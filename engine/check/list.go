package check

import (
	"context"
	"fmt"
	"slices"
	"strconv"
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

const (
	// maxSent bounds the text that one check's items repeat between them.
	maxSent = 64 << 20
	// maxCompared bounds the text that one list's comparisons go through.
	maxCompared = 32 << 20
	spanFormat  = "bytes %d-%d"
)

// itemPart names an item's request in the record, as in "claims 3", counting from 1.
func itemPart(list string, at []int) string {
	for _, position := range at {
		list += " " + strconv.Itoa(position+1)
	}
	return list
}

// spanOf parts a request's name into its item's, and the bytes of the passage that it read.
func spanOf(part string) (item string, span []int) {
	item, rest, _ := strings.Cut(part, ": ")
	var start, end int
	if _, err := fmt.Sscanf(rest, spanFormat, &start, &end); err != nil {
		return item, nil
	}
	return item, []int{start, end}
}

func (r *run) planLists() error {
	r.facts.Lists = map[string][]itemFacts{}
	requests, sent := 0, 0
	for _, list := range r.pack.Lists {
		lacking := slices.ContainsFunc(list.Each, func(v pack.Variable) bool { return r.items[v.In] == nil })
		if lacking || list.Within != "" && !r.values[list.Within].Exists() {
			continue
		}
		all := r.positions(list)
		if len(all) > maxRequests {
			return tooMuch()
		}
		items, err := r.compareItems(list, all)
		if err != nil {
			return err
		}
		passages := spread.Requests(len(r.values[list.Within].Raw))
		for _, it := range items {
			if it.Settled {
				continue
			}
			if requests, sent = requests+passages, sent+passages*r.itemSize(errand{list: list, at: it.At}); requests > maxRequests || sent > maxSent {
				return tooMuch()
			}
		}
		r.facts.Lists[list.Name] = items
	}
	return nil
}

func tooMuch() error {
	return fault.New(fault.ClassTooLarge, "too_many_items",
		"This needs more than %d model requests, or %d MiB of text in all: each item or pair is read with each passage. Send fewer items or less text at a time.", maxRequests, maxSent>>20)
}

// positions lists the items or pairs, and stops just past the limit.
func (r *run) positions(list pack.List) (all [][]int) {
	for first := range r.items[list.Each[0].In] {
		if len(list.Each) == 1 {
			all = append(all, []int{first})
			continue
		}
		for second := range r.items[list.Each[1].In] {
			if len(all) <= maxRequests && (list.Each[0].In != list.Each[1].In || first < second) {
				all = append(all, []int{first, second})
			}
		}
	}
	return all
}

// bound returns the item that a variable stands for, and its path in the request. Any other name is a field's.
func (r *run) bound(list pack.List, at []int, name string) (gjson.Result, string) {
	for i, variable := range list.Each {
		if variable.Name == name {
			return r.items[variable.In][at[i]].value, variable.In + "." + strconv.Itoa(at[i])
		}
	}
	return r.values[name], name
}

// compareItems settles in code whatever is a comparison. A bound in words is left unsettled
// only where a person reviews the result anyway.
func (r *run) compareItems(list pack.List, all [][]int) ([]itemFacts, error) {
	items, compared, inWords := make([]itemFacts, len(all)), 0, map[string]bool{}
	for i, at := range all {
		if items[i].At = at; list.Compare == nil {
			continue
		}
		rule, path := r.bound(list, at, list.Compare.Rule)
		subject, _ := r.bound(list, at, list.Compare.Subject)
		if compared += len(rule.Raw) + len(subject.Raw); compared > maxCompared {
			return nil, tooMuch()
		}
		if _, known := inWords[path]; !known {
			inWords[path] = compare.BoundsInWords(rule)
		}
		switch comparison, err := compare.Read(rule); {
		case err != nil:
			return nil, fault.Under(path, err)
		case comparison != nil:
			items[i].Compared, items[i].Settled = comparison.Apply(subject), true
		case inWords[path]:
			items[i].Compared, items[i].Settled = compare.InProse, !r.facts.Review
		}
	}
	return items, nil
}

// itemState holds no other item, since neighbours in one state alter each other's answers.
func (r *run) itemState(list pack.List, at []int) (state object) {
	for _, name := range list.With {
		if value, given := r.values[name]; given {
			state = append(state, member{name, jsontext.Value(value.Raw)})
		}
	}
	for i, variable := range list.Each {
		state = append(state, member{variable.Name, r.items[variable.In][at[i]].shown()})
	}
	return state
}

// within is the text that a list reads passage by passage.
func (r *run) within(list pack.List) string {
	items, listed := r.items[list.Within]
	if !listed {
		return passage.Plain(r.values[list.Within])
	}
	texts := make([]string, len(items))
	for i, it := range items {
		texts[i] = passage.Plain(gjson.ParseBytes(it.shown()))
	}
	return strings.Join(texts, "\n\n")
}

// errand is one request for one item.
type errand struct {
	list pack.List
	at   []int
	// piece is nil unless the list reads passages.
	piece *passage.Piece
}

func (r *run) errandRequest(e errand) systemone.Request {
	state := r.itemState(e.list, e.at)
	if e.piece != nil {
		state = slices.Insert(state, 0, member{e.list.Within, systemone.Text(e.piece.Text)})
	}
	question, _ := r.pack.Questions.Get(e.list.Question)
	return r.request(state.json(), systemone.Questions{question})
}

func (r *run) errands(asker kind.Asker, list pack.List) (errands []errand) {
	for _, it := range r.facts.Lists[list.Name] {
		if !it.Settled {
			errands = append(errands, errand{list: list, at: it.At})
		}
	}
	if list.Within == "" || len(errands) == 0 {
		return errands
	}
	largest := slices.MaxFunc(errands, func(a, b errand) int { return r.itemSize(a) - r.itemSize(b) })
	pieces := spread.Chunks(asker, r.within(list), func(text string) systemone.Request {
		largest.piece = &passage.Piece{Text: text}
		return r.errandRequest(largest)
	})
	var all []errand
	for _, e := range errands {
		for i := range pieces {
			all = append(all, errand{list, e.at, &pieces[i]})
		}
	}
	return all
}

func (r *run) itemSize(e errand) (size int) {
	for _, m := range r.itemState(e.list, e.at) {
		size += len(m.value)
	}
	return size
}

func (r *run) askLists(ctx context.Context, asker kind.Asker, basis kind.Basis) {
	var errands []errand
	for _, list := range r.pack.Lists {
		errands = append(errands, r.errands(asker, list)...)
	}
	spread.Each(asker, errands, func(_ int, e errand) {
		part := itemPart(e.list.Name, e.at)
		if e.piece != nil {
			part += ": " + fmt.Sprintf(spanFormat, e.piece.Offset, e.piece.Offset+len(e.piece.Text))
		}
		_, _ = asker.Ask(ctx, part, r.errandRequest(e), func(answers systemone.Answers) bool { return basis.Clear(answers, e.list.Question) })
	})
}
