package resultcheck

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"usher/engine/kind"
	"usher/engine/systemone"
)

const (
	// fanOut is how many ways a group with a hit is divided, and how many requests run side by side.
	fanOut = 8
	// maxUserRequest keeps a long request, which is only context, from crowding out the text.
	maxUserRequest = 1000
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

// chunks packs the paragraphs that no static check has hit into as few requests as hold them, and counts each one's.
func (c *check) chunks() (counts []int) {
	size := maxChunk
	for _, number := range c.facts.open() {
		length := len(c.paragraphs[number-1]) + len("\n\n")
		if size += length; size > maxChunk {
			counts, size = append(counts, 0), length
		}
		counts[len(counts)-1]++
	}
	return counts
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
	for groups := c.facts.groups(); len(groups) > 0; {
		next := make([][]group, len(groups))
		var asking errgroup.Group
		asking.SetLimit(fanOut)
		for i, g := range groups {
			asking.Go(func() error {
				request := systemone.Request{State: kind.Result(c.state(g)), Questions: basis.Pack.Questions}
				if answers, failure := asker.Ask(ctx, g.part(), request, settled); failure == nil && isHit(basis, answers) {
					next[i] = g.divide()
				}
				return nil
			})
		}
		_ = asking.Wait() // Failures are in the trails.
		groups = slices.Concat(next...)
	}
}

func (c *check) state(g group) state {
	texts := make([]string, len(g))
	for i, number := range g {
		texts[i] = c.paragraphs[number-1]
	}
	s := state{Tool: c.Tool, Text: strings.Join(texts, "\n\n")}
	if len(c.UserRequest) <= maxUserRequest {
		s.UserRequest = c.UserRequest
	}
	return s
}

func isHit(basis kind.Basis, answers systemone.Answers) bool {
	return basis.Pack.Judge(answers, basis.Thresholds).Verdict != Release
}
