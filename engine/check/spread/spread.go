// Package spread fits long work to a room's profiles: in chunks that they can read, as many at once as they take.
package spread

import (
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"usher/engine/check/passage"
	"usher/engine/kind"
	"usher/engine/support/crash"
	"usher/engine/systemone"
	"usher/engine/systemone/provider"
)

const (
	// ChunkBytes is the largest chunk. In more text than this, models overlook a few lines.
	ChunkBytes = 8000
	leastChunk = 400
	widest     = 64
	// TimeLimit covers all the model calls of one check.
	TimeLimit = 100 * time.Second
)

// Each calls do for each item, side by side within the first profile's concurrency.
// Any wider, and calls would spend their time in its queue.
func Each[T any](asker kind.Asker, items []T, do func(int, T)) {
	var group errgroup.Group
	group.SetLimit(1)
	if limits := asker.Limits(); len(limits) > 0 {
		group.SetLimit(min(limits[0].Concurrency, widest))
	}
	for i, item := range items {
		group.Go(crash.Caught(func() error {
			do(i, item)
			return nil
		}))
	}
	crash.Resume(group.Wait()) // Other failures are in the trails.
}

// Chunks cuts text so that the request made of each piece fits every profile that could take one at all.
func Chunks(asker kind.Asker, text string, request func(piece string) systemone.Request) []passage.Piece {
	size, bare := ChunkBytes, request("")
	var able []provider.Limits
	for _, limits := range asker.Limits() {
		if room := limits.Room(bare.Questions) - len(bare.State); room >= leastChunk && fits(limits, bare) {
			size, able = min(size, room), append(able, limits)
		}
	}
	overflows := func(piece passage.Piece) bool {
		whole := request(piece.Text)
		return slices.ContainsFunc(able, func(limits provider.Limits) bool { return !fits(limits, whole) })
	}
	// Dense text, such as hashes, needs smaller pieces than prose.
	for ; ; size = size * 2 / 3 {
		if pieces := passage.Cut(text, size); size <= leastChunk || !slices.ContainsFunc(pieces, overflows) {
			return pieces
		}
	}
}

func fits(limits provider.Limits, request systemone.Request) bool {
	_, failure := limits.Split(request, nil)
	return failure == nil
}

// Requests is about how many chunks a text of this length makes.
func Requests(length int) int { return 1 + length/(ChunkBytes*4/5) }
