package observe

import (
	"strconv"
	"testing"
)

func TestALabelTakesABoundedNumberOfValues(t *testing.T) {
	var label boundedLabel
	values := map[string]bool{}
	for i := range 3 * maxLabelValues {
		values[label.admit(strconv.Itoa(i))] = true
	}
	if len(values) != maxLabelValues+1 || !values["other"] || label.admit("0") != "0" {
		t.Errorf("got %d values, and the first is now %q", len(values), label.admit("0"))
	}
}
