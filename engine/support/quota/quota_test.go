package quota_test

import (
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"usher/engine/support/quota"
)

func TestGreedyRoomsStayWithinCapacityAndLeaveAPlace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const capacity = 1000
		q, held := quota.New(capacity), map[string]int{}
		total := 0
		for _, n := range rapid.SliceOfN(rapid.IntRange(0, 4), 2000, 2000).Draw(t, "rooms") {
			if room := strconv.Itoa(n); q.Take(room, 1) {
				held[room]++
				total++
			}
		}
		if total > capacity || !q.Strained() || !q.Take("newcomer", 1) {
			t.Fatalf("rooms hold %v", held)
		}
		for room, bytes := range held {
			q.Return(room, bytes)
		}
		if q.Strained() || !q.Take("large", capacity-1) {
			t.Fatal("what was returned is not free")
		}
	})
}
