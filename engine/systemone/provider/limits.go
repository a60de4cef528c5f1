package provider

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"math"
	"slices"

	"usher/engine/fault"
	"usher/engine/systemone"
)

// Limits are what an endpoint takes. A size or rate of zero is no limit. On a profile, zero leaves
// the preset's value in force.
type Limits struct {
	Questions int `json:"questions,omitzero"` // in one request; more are split
	Options   int `json:"options,omitzero"`
	Levels    int `json:"levels,omitzero"`

	ContextTokens int `json:"contextTokens,omitzero"` // the state with any one question
	RequestTokens int `json:"requestTokens,omitzero"` // the state with all questions of a request
	TextBytes     int `json:"textBytes,omitzero"`     // the state with all questions of a request
	BodyBytes     int `json:"bodyBytes,omitzero"`     // text and media

	Images int  `json:"images,omitzero"`
	Audio  bool `json:"audio,omitzero"`

	Concurrency       int `json:"concurrency,omitzero"`
	RequestsPerMinute int `json:"requestsPerMinute,omitzero"`
}

// Or returns l with its unset limits taken from fallback.
func (l Limits) Or(fallback Limits) Limits {
	return Limits{
		Questions:         cmp.Or(l.Questions, fallback.Questions),
		Options:           cmp.Or(l.Options, fallback.Options),
		Levels:            cmp.Or(l.Levels, fallback.Levels),
		ContextTokens:     cmp.Or(l.ContextTokens, fallback.ContextTokens),
		RequestTokens:     cmp.Or(l.RequestTokens, fallback.RequestTokens),
		TextBytes:         cmp.Or(l.TextBytes, fallback.TextBytes),
		BodyBytes:         cmp.Or(l.BodyBytes, fallback.BodyBytes),
		Images:            cmp.Or(l.Images, fallback.Images),
		Audio:             l.Audio || fallback.Audio,
		Concurrency:       cmp.Or(l.Concurrency, fallback.Concurrency),
		RequestsPerMinute: cmp.Or(l.RequestsPerMinute, fallback.RequestsPerMinute),
	}
}

// Validate refuses a limit that is negative or absurdly high, by name.
func (l Limits) Validate() error {
	for _, limit := range []struct {
		name  string
		value int
	}{
		{"questions", l.Questions}, {"options", l.Options}, {"levels", l.Levels},
		{"contextTokens", l.ContextTokens}, {"requestTokens", l.RequestTokens}, {"textBytes", l.TextBytes}, {"bodyBytes", l.BodyBytes},
		{"images", l.Images}, {"concurrency", l.Concurrency}, {"requestsPerMinute", l.RequestsPerMinute},
	} {
		if limit.value < 0 || limit.value > unlimited {
			return fault.Field(limit.name, "Give a number from 1 to %d, or leave it out to use the preset's.", unlimited)
		}
	}
	return nil
}

const unlimited = math.MaxInt32 / 2

// room is what is left of one request.
type room struct{ questions, contextTokens, requestTokens, bytes int }

// roomBeside returns what a request has left for questions once it holds its state and media.
func (l Limits) roomBeside(request systemone.Request) room {
	state, mediaBytes := size{bytes: len(request.State) + requestOverhead.bytes, tokens: requestOverhead.tokens}, 0
	if l.countsTokens() {
		state.tokens += estimateTokens(request.State)
	}
	for _, media := range request.Media() {
		mediaBytes += base64.StdEncoding.EncodedLen(len(media.Data)) + 128
	}
	return room{
		questions:     cmp.Or(l.Questions, unlimited),
		contextTokens: cmp.Or(l.ContextTokens, unlimited) - state.tokens,
		requestTokens: cmp.Or(l.RequestTokens, unlimited) - state.tokens,
		bytes:         min(cmp.Or(l.TextBytes, unlimited), cmp.Or(l.BodyBytes, unlimited)-mediaBytes) - state.bytes,
	}
}

func (l Limits) countsTokens() bool { return l.ContextTokens > 0 || l.RequestTokens > 0 }

// take makes room for a question, if there is any.
func (r *room) take(question size) bool {
	if r.questions < 1 || r.contextTokens < question.tokens || r.requestTokens < question.tokens || r.bytes < question.bytes {
		return false
	}
	r.questions, r.requestTokens, r.bytes = r.questions-1, r.requestTokens-question.tokens, r.bytes-question.bytes
	return true
}

// Split divides a request's questions among as few requests as the limits allow, in order. Optional
// questions fill the room left over and never cause a request, unless there are no others.
// Nothing is cut: what cannot fit is a failure.
func (l Limits) Split(request systemone.Request, optional []string) ([]systemone.Questions, *systemone.Failure) {
	if failure := l.checkMedia(request); failure != nil {
		return nil, failure
	}
	var (
		empty   = l.roomBeside(request)
		batches = []systemone.Questions{nil}
		left    = empty
		riders  systemone.Questions
	)
	for _, q := range request.Questions {
		if slices.Contains(optional, q.Name) {
			riders = append(riders, q)
			continue
		}
		if failure := l.checkOptions(q); failure != nil {
			return nil, failure
		}
		if needs := l.sizeOf(q); !left.take(needs) {
			if left = empty; !left.take(needs) {
				return nil, l.tooLarge(empty, needs)
			}
			batches = append(batches, nil)
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], q)
	}
	last := &batches[len(batches)-1]
	for _, q := range riders {
		if l.checkOptions(q) == nil && left.take(l.sizeOf(q)) {
			*last = append(*last, q)
		}
	}
	if len(*last) == 0 && len(riders) > 0 {
		return l.Split(request, nil) // Nothing fits, and this says why.
	}
	return batches, nil
}

// Room returns about how many bytes of text fit as the state beside the questions. It suits prose
// and code; denser text, such as hashes, needs less, which Split will tell.
func (l Limits) Room(questions systemone.Questions) int {
	const bytesPerToken = 2
	left, longest := l.roomBeside(systemone.Request{}), size{}
	for _, q := range questions {
		needs := l.sizeOf(q)
		longest = size{bytes: max(longest.bytes, needs.bytes), tokens: max(longest.tokens, needs.tokens)}
	}
	tokens := min(left.contextTokens, left.requestTokens) - longest.tokens
	return max(0, min(tokens*bytesPerToken, (left.bytes-longest.bytes)/4*3)) // JSON escapes take the last quarter.
}

func (l Limits) tooLarge(empty room, question size) *systemone.Failure {
	over := fmt.Sprintf("%d bytes", question.bytes-empty.bytes)
	if tokens := question.tokens - min(empty.contextTokens, empty.requestTokens); tokens > 0 {
		over = fmt.Sprintf("%d tokens", tokens)
	}
	return systemone.Fail(systemone.InputTooLarge, "The input is about "+over+" over what this model reads, and Usher never cuts input. "+
		"Send less, raise the profile's limits if the server allows more, or add a larger model to the room's cascade.")
}

func (l Limits) checkOptions(q systemone.Question) *systemone.Failure {
	most, noun := l.Options, "options"
	if q.Type == systemone.Score {
		most, noun = l.Levels, "levels"
	}
	if q.Type == systemone.Noul || len(q.Options) <= most {
		return nil
	}
	return systemone.Fail(systemone.Unsupported, fmt.Sprintf("This model takes at most %d %s, and %s has %d. Use fewer, or another profile.", most, noun, q.Quoted(), len(q.Options)))
}

func (l Limits) checkMedia(request systemone.Request) *systemone.Failure {
	switch {
	case request.Audio != nil && !l.Audio:
		return systemone.Fail(systemone.Unsupported, "This model does not take audio. Add one that does, such as d1-omni, to the room's profiles.")
	case len(request.Images) > 0 && l.Images == 0:
		return systemone.Fail(systemone.Unsupported, "This model does not take images. Add one that does, such as d1 or Clef, to the room's profiles.")
	case len(request.Images) > l.Images:
		return systemone.Fail(systemone.Unsupported, fmt.Sprintf("This model takes at most %d images in a request. Send fewer.", l.Images))
	}
	return nil
}
