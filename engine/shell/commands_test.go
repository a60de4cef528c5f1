package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"usher/engine/shell/rule"
)

// example is a command from testdata/commands. There, a line "== expectation" applies to the commands
// below it: a rule's ID, pass, read-only, or changes. A line that starts with a tab continues a command.
type example struct{ command, expect string }

func (e example) stops() bool { return strings.Contains(e.expect, ".") }

func examples(tb testing.TB) []example {
	tb.Helper()
	files, err := filepath.Glob("testdata/commands/*.txt")
	if err != nil || len(files) == 0 {
		tb.Fatal("no examples", err)
	}
	var all []example
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		expect := ""
		for line := range strings.SplitSeq(strings.TrimSpace(string(data)), "\n") {
			if heading, ok := strings.CutPrefix(line, "== "); ok {
				expect = heading
			} else if more, ok := strings.CutPrefix(line, "\t"); ok {
				all[len(all)-1].command += "\n" + more
			} else {
				all = append(all, example{line, expect})
			}
		}
	}
	return all
}

func TestCommandsGetTheirExpectedOutcome(t *testing.T) {
	for _, e := range examples(t) {
		report := analyse(bash(e.command))
		found := ids(report)
		wanted, _ := Lookup(e.expect)
		switch {
		case e.stops() && (!slices.Contains(found, e.expect) || report.Findings[0].Severity != wanted.Severity), !e.stops() && found != nil:
			t.Errorf("wanted %s, got %v: %s", e.expect, found, e.command)
		case e.expect == "read-only" && !report.ReadOnly, e.expect == "changes" && report.ReadOnly:
			t.Errorf("wanted %s, got %v: %s", e.expect, report.Effects, e.command)
		}
	}
}

func TestEveryRuleHasAnExampleAndIsDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../docs/static-rules.md")
	if err != nil {
		t.Fatal(err)
	}
	all := examples(t)
	for _, r := range rule.Catalogue {
		if r.ID != "shell.too_complex" && !slices.ContainsFunc(all, func(e example) bool { return e.expect == r.ID }) {
			t.Errorf("%s has no example", r.ID)
		}
		if row := "| `" + r.ID + "` | " + r.Severity.String() + " | " + r.Reason + " | " + r.Safer + " |"; !strings.Contains(string(manual), row) {
			t.Errorf("docs/static-rules.md lacks the row\n%s", row)
		}
	}
}
