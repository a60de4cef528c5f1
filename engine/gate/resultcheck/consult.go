package resultcheck

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"usher/engine/check/spread"
	"usher/engine/kind"
	"usher/engine/systemone"
)

const (
	// fanOut is how many ways a group with a hit is divided.
	fanOut = 8
	// maxUserRequest keeps a long request, which is only context, from crowding out the text.
	maxUserRequest = 1000
	gap            = "\n\n"
	question       = "injection"
)

// group is paragraphs that the model reads in one request, by their numbers.
type group []int

// part names the group's request in the record.
func (g group) part() string {
	if len(g) == 1 {
		return "paragraph " + strconv.Itoa(g[0])
	}
	return "paragraphs " + strconv.Itoa(g[0]) + "-" + strconv.Itoa(g[len(g)-1])
}

// divide returns the smaller groups in which to look for a hit. A single paragraph has none.
func (g group) divide() []group {
	if len(g) == 1 {
		return nil
	}
	return slices.Collect(slices.Chunk(g, (len(g)+fanOut-1)/fanOut))
}

// chunkFormat names a first request, with the paragraphs that it touches.
const chunkFormat = "chunk %d, paragraphs %d-%d"

// look is one request about a group. A chunk may hold only part of its first and last paragraph.
type look struct {
	group
	name, text string
}

// chunks covers the paragraphs that no static check has hit. They overlap, so no short injection is cut in two.
func (c *check) chunks(asker kind.Asker, request func(string) systemone.Request) (looks []look) {
	open := c.facts.open()
	starts := make([]int, len(open))
	for i, number := range open[:len(open)-1] {
		starts[i+1] = starts[i] + len(c.paragraphs[number-1]) + len(gap)
	}
	for i, piece := range spread.Chunks(asker, c.text(open), request) {
		first, _ := slices.BinarySearch(starts, piece.Offset+1)
		end, _ := slices.BinarySearch(starts, piece.Offset+len(piece.Text))
		g := open[first-1 : end]
		looks = append(looks, look{g, fmt.Sprintf(chunkFormat, i+1, g[0], g[len(g)-1]), piece.Text})
	}
	return looks
}

// state is all that the model sees of a result.
type state struct {
	Tool        string `json:"tool,omitzero"`
	UserRequest string `json:"userRequest,omitzero"`
	Text        string `json:"text"`
}

// consult reads whole chunks first, which is all that a clean result needs. Neighbours in one
// state alter each other's answers, so a hit is narrowed down in requests of their own.
func (c *check) consult(ctx context.Context, asker kind.Asker, basis kind.Basis) {
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	settled := func(answers systemone.Answers) bool { return basis.Clear(answers, question) }
	request := func(text string) systemone.Request {
		s := state{Tool: c.Tool, Text: text}
		if len(c.UserRequest) <= maxUserRequest {
			s.UserRequest = c.UserRequest
		}
		return systemone.Request{State: kind.Result(s), Questions: basis.Pack.Questions}
	}
	asked := map[string]bool{}
	for looks := c.chunks(asker, request); len(looks) > 0; {
		next := make([][]group, len(looks))
		spread.Each(asker, looks, func(i int, l look) {
			if answers, failure := asker.Ask(ctx, l.name, request(l.text), settled); failure == nil && isHit(basis, answers) {
				next[i] = l.divide()
			}
		})
		looks = nil
		for _, g := range slices.Concat(next...) {
			if !asked[g.part()] {
				asked[g.part()], looks = true, append(looks, look{g, g.part(), c.text(g)})
			}
		}
	}
}

func (c *check) text(g group) string {
	texts := make([]string, len(g))
	for i, number := range g {
		texts[i] = c.paragraphs[number-1]
	}
	return strings.Join(texts, gap)
}

func isHit(basis kind.Basis, answers systemone.Answers) bool {
	return basis.Pack.Judge(answers, basis.Thresholds).Verdict != Release
}
