package decision_test

import (
	"net/url"
	"testing"
	"testing/synctest"
	"time"

	"usher/engine/decision"
)

func TestATimeMayBeGivenAsHowLongAgo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for since, ago := range map[string]time.Duration{"7d": 168 * time.Hour, "12h": 12 * time.Hour, "30m": 30 * time.Minute, "7": 0, "-1d": 0, "1w": 0, "999999d": 0} {
			filter, err := decision.ParseFilter(url.Values{"since": {since}})
			if refused := err != nil; refused != (ago == 0) || !refused && time.Since(filter.Since) != ago {
				t.Errorf("%s gave %v, %v", since, filter.Since, err)
			}
		}
	})
}
