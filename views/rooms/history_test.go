package rooms

import (
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

func TestAChangedSettingReadsWithoutJSON(t *testing.T) {
	for value, want := range map[string]string{
		`0.4`:            "0.4",
		`["clm", "jev"]`: "clm, jev",
		`[{"tool": "Bash", "arguments": {"command": "ls*"}, "verdict": "allow"}, {"tool": "x", "verdict": "deny"}]`: "tool: Bash, command: ls*, verdict: allow\ntool: x, verdict: deny",
	} {
		if got := describeValue(jsontext.Value(value)); got != want {
			t.Errorf("%s reads as %q", value, got)
		}
	}
}
