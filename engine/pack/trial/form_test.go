package trial

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestAFormKeepsTheOrderOfOptionsAndNestsItsText(t *testing.T) {
	body, err := Form{Path: "input.command", Text: "echo \"é\"", Fields: "\uFEFFz: {b: 1, a: 2}\r\ninput: {timeout: 5}\r\n"}.Body()
	if want := `{"z":{"b":1,"a":2},"input":{"timeout":5,"command":"echo \"é\""}}`; err != nil || string(body) != want {
		t.Errorf("got %s, %v", body, err)
	}
}

func TestAFormNamesWhatIsWrongWithIt(t *testing.T) {
	for fields, want := range map[string]string{"state: twice": "Keep one", "just words": "name: value", "a: 1\nb: [": "Line 2"} {
		if _, err := (Form{Path: "state", Text: "once", Fields: fields}).Body(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", fields, err, want)
		}
	}
}

func TestWithheldParagraphsAndPassagesAreHighlighted(t *testing.T) {
	for result, want := range map[string][]Piece{
		`{"withheld": [2]}`: {{Text: "one\n\n"}, {"twö", "deny", "withheld"}, {Text: "\n\nthree"}},
		`{"claims": [{"passage": "three", "status": "supported", "verdict": "allow"}]}`: {{Text: "one\n\ntwö\n\n"}, {"three", "allow", "supported"}, {}},
		`{"findings": [{"question": "a", "verdict": "ask", "lines": {"start": 1, "end": 3}}, {"question": "b", "verdict": "deny", "lines": {"start": 3, "end": 3}}]}`: {
			{}, {"one\n\ntwö", "deny", "a, b"}, {Text: "\n\nthree"},
		},
		`{"findings": [{"question": "a", "verdict": "allow", "lines": null}]}`: nil,
		`{"withheld": ["an item of a pack's own list"]}`:                       nil,
	} {
		if diff := cmp.Diff(want, Highlight("one\n\ntwö\n\nthree", jsontext.Value(result))); diff != "" {
			t.Errorf("%s:\n%s", result, diff)
		}
	}
}

func TestHighlightingNeverChangesTheText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("aé \n"))).Draw(t, "text")
		findings := rapid.SliceOf(rapid.StringMatching(`\{"verdict":"ask","lines":\{"start":[0-5],"end":[0-5]\}\}`)).Draw(t, "findings")
		pieces := Highlight(text, jsontext.Value(`{"withheld":[1,3],"findings":[`+strings.Join(findings, ",")+`]}`))
		var joined strings.Builder
		for _, piece := range pieces {
			joined.WriteString(piece.Text)
		}
		if pieces != nil && joined.String() != text {
			t.Fatalf("got %q", joined.String())
		}
	})
}
