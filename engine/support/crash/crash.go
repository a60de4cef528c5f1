// Package crash keeps a bug that one request meets from stopping the server, and with it every room's gate.
// A panic ends the process unless its own goroutine catches it.
package crash

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime"
	"runtime/debug"
)

// report leaves out the panic's value unless the runtime made it, since any other could hold input.
type report string

func (r report) Error() string { return string(r) }

// Caught returns work with its panic turned into an error.
func Caught(work func() error) func() error {
	return func() (err error) {
		defer func() {
			switch cause := recover().(type) {
			case nil:
			case report:
				err = cause
			case runtime.Error:
				err = report(fmt.Sprintf("panic: %s\n%s", cause, debug.Stack()))
			default:
				if cause == http.ErrAbortHandler { //nolint:errorlint // net/http compares it the same way.
					panic(cause)
				}
				err = report(fmt.Sprintf("panic: %T\n%s", cause, debug.Stack()))
			}
		}()
		return work()
	}
}

// Resume goes on with a caught panic in this goroutine, for a caller that could otherwise pass half-done work off as whole.
func Resume(err error) {
	if caught, ok := errors.AsType[report](err); ok {
		panic(caught)
	}
}

// Logged runs work that nobody waits for.
func Logged(ctx context.Context, what string, work func() error) {
	if err := Caught(work)(); err != nil {
		slog.ErrorContext(ctx, what+" failed", "error", err)
	}
}
