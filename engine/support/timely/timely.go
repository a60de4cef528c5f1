// Package timely stops waiting for a database that hangs, which its driver cannot be relied on to do.
package timely

import (
	"context"
	"time"

	"usher/engine/support/crash"
)

// Get returns what work does, or an error once timeout has passed or ctx has ended. The work may then still finish.
func Get[T any](ctx context.Context, timeout time.Duration, work func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var value, none T
	done := make(chan error, 1)
	go func() {
		done <- crash.Caught(func() (err error) {
			value, err = work(ctx)
			return err
		})()
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// Do is Get for work with no result.
func Do(ctx context.Context, timeout time.Duration, work func(context.Context) error) error {
	_, err := Get(ctx, timeout, func(ctx context.Context) (struct{}, error) { return struct{}{}, work(ctx) })
	return err
}
