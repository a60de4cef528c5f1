// Package cache names the part of otter that Usher uses. Hold a cache as Of, never as
// *otter.Cache: a field of that type has all of otter compiled again in each package
// that can reach the struct, which makes a build several times slower.
package cache

import (
	"context"
	"iter"

	"github.com/maypok86/otter/v2"
)

// Of is a bounded cache that is safe for concurrent use.
type Of[K comparable, V any] interface {
	Get(ctx context.Context, key K, loader otter.Loader[K, V]) (V, error)
	GetIfPresent(key K) (V, bool)
	Set(key K, value V) (V, bool)
	Invalidate(key K) (V, bool)
	InvalidateAll()
	All() iter.Seq2[K, V]
	StopAllGoroutines() bool
}
