package changes

import (
	"testing"

	"github.com/tidwall/gjson"

	"usher/engine/kind"
)

func TestAChangedValueReadsWithoutJSON(t *testing.T) {
	for value, want := range map[string]string{
		`0.4`:                                    "0.4",
		`{"a": "x, b: y", "c": "5", "d": "yes"}`: `a: "x, b: y", c: "5", d: "yes"`,
		`[]`:                                     "not set",
		`["clm", "jev"]`:                         "clm, jev",
		`[{"tool": "Bash", "arguments": {"command": "ls*"}}, {"tool": "x"}]`:        "tool: Bash, arguments (command: ls*)\ntool: x",
		`{"criteria": {"a": null}, "matches": [{"value": true}, {"value": false}]}`: "criteria (a), matches (value: yes; value: no)",
	} {
		if got := describe(gjson.Parse(value)); got != want {
			t.Errorf("%s reads as %q", value, got)
		}
	}
}

func TestASettingIsNamedAsTheConsoleNamesIt(t *testing.T) {
	for path, want := range map[string]string{
		"decisions.shouldRespond.mode": "Floor › Mode",
		"decisions.labelsOptIn":        "Keep labels",
		"members.a.b":                  "Member a.b",
	} {
		if got := Setting([]*kind.Kind{{Name: "shouldRespond", Title: "Floor"}}, path); got != want {
			t.Errorf("%s is named %q", path, got)
		}
	}
}
