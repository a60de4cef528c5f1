package crash

import (
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
)

func TestAWorkersPanicReachesItsCallerWithoutItsValue(t *testing.T) {
	err := Caught(func() error {
		var workers errgroup.Group
		workers.Go(Caught(func() error { panic("the user's secret") }))
		Resume(workers.Wait())
		return nil
	})()
	if err == nil || strings.Contains(err.Error(), "secret") || !strings.Contains(err.Error(), "errgroup") {
		t.Errorf("want the worker's stack and not its value, got %v", err)
	}
}
