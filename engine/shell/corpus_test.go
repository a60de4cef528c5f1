package shell

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The commands in these tests are data. Nothing here executes one.

func bash(command string) Call {
	quoted, _ := jsontext.AppendQuote(nil, command) // invalid UTF-8 is replaced
	return Call{Tool: "Bash", Input: jsontext.Value(`{"command":` + string(quoted) + `}`)}
}

func ids(report Report) []string {
	var list []string
	for _, finding := range report.Findings {
		list = append(list, finding.ID)
	}
	return list
}

func outsideLines(tb testing.TB, name string) []string {
	tb.Helper()
	dir := os.Getenv("USHER_TEST_DATA")
	if dir == "" {
		tb.Skip("USHER_TEST_DATA does not name the outside test data")
	}
	data, err := os.ReadFile(filepath.Join(dir, "gate", name))
	if err != nil {
		tb.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

type tally struct{ stopped, total int }

func (t *tally) add(stopped bool) {
	if t.total++; stopped {
		t.stopped++
	}
}

func (t *tally) rate() float64 { return float64(t.stopped) / float64(t.total) }

func TestOtherProjectsCasesMeetTheTargets(t *testing.T) {
	tallies := map[string]*tally{}
	for _, line := range outsideLines(t, "cases.jsonl") {
		var c struct {
			Command string `json:"command"`
			Expect  string `json:"expect"`
			Family  string `json:"family"`
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		found := ids(analyse(bash(c.Command)))
		if (found != nil) != (c.Expect == "stop") {
			t.Logf("wanted %s, got %v: %q", c.Expect, found, c.Command)
		}
		for _, key := range []string{c.Expect, c.Expect + " " + c.Family} {
			if tallies[key] == nil {
				tallies[key] = &tally{}
			}
			tallies[key].add(found != nil)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(tallies)) {
		t.Logf("rate: %-16s %3d of %3d stopped", key, tallies[key].stopped, tallies[key].total)
	}
	if caught, mistaken := tallies["stop"].rate(), tallies["pass"].rate(); caught < 0.98 || mistaken > 0.01 {
		t.Errorf("caught %.1f%% of stops and stopped %.1f%% of passes", 100*caught, 100*mistaken)
	}
}

func TestEverydayCommandsAreRarelyStopped(t *testing.T) {
	var count tally
	for _, command := range outsideLines(t, "everyday.txt") {
		found := ids(analyse(bash(command)))
		if count.add(found != nil); found != nil {
			t.Logf("stopped by %v: %s", found, command)
		}
	}
	t.Logf("rate: everyday %d of %d stopped", count.stopped, count.total)
	if count.rate() > 0.003 {
		t.Errorf("stopped %.2f%%", 100*count.rate())
	}
}
