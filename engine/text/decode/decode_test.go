package decode_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"usher/engine/text/decode"
)

type sample struct {
	Name  string         `json:"name"`
	Count int            `json:"count"`
	Share *float64       `json:"share"`
	Tags  []string       `json:"tags"`
	Free  jsontext.Value `json:"free"`
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("error is %v, want one with %q", err, text)
	}
}

func TestBadJSONNamesItsCause(t *testing.T) {
	for doc, want := range map[string]string{
		``:                          "empty or ends too early",
		`{"name": "a"`:              "empty or ends too early",
		`null`:                      "not null",
		`[1]`:                       "Expected a JSON object, but got a list",
		`{"name": "a"} {}`:          "malformed at byte 14",
		`{'name': "a"}`:             "malformed at byte 1",
		`{"name": "a", "name": ""}`: "gives name twice",
		`{"free": {"a":1, "a":2}}`:  "gives free.a twice",
		"{\"name\": \"\xff\"}":      "invalid UTF-8",
		`{"name": "a\u0000"}`:       "NUL character at byte 11",
		"{\"name\": \"a\x00\"}":     "NUL character",
		`{"Name": "a"}`:             "Name: This field is unknown. The fields here are: name, count, share, tags, free.",
		`{"name": 7}`:               "name: Expected a string, but got a number.",
		`{"count": 1.5}`:            "count: Expected a whole number, but got the number 1.5",
		`{"share": ""}`:             "share: Expected a number, but got a string",
		`{"tags": ["a", true]}`:     "tags.1: Expected a string, but got true",

		`{"free":` + strings.Repeat("[", decode.MaxDepth) + strings.Repeat("]", decode.MaxDepth) + `}`: "nested more than 64",
	} {
		screened, err := decode.Screen([]byte(doc))
		if err == nil {
			err = decode.Settings(screened, new(sample))
		}
		wantError(t, err, want)
	}
}

func TestScreenRefusesTextOnlyIfItHoldsNUL(t *testing.T) {
	pieces := rapid.SampledFrom([]string{`\`, `u0000`, `"`, `[`, `{`, "\x00", "é", strings.Repeat("[", 70)})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		doc, _ := json.Marshal(sample{Name: text})
		if _, err := decode.Screen(doc); (err != nil) != strings.Contains(text, "\x00") {
			t.Fatalf("%s: %v", doc, err)
		}
	})
}

func TestSettingsKeepWhatIsOmittedAndResetWhatIsNull(t *testing.T) {
	got := sample{Name: "kept", Count: 3, Tags: []string{"a", "b"}}
	if err := decode.Settings([]byte(`{"count": null, "tags": ["c"]}`), &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(sample{Name: "kept", Tags: []string{"c"}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestYAMLAsPeopleSaveItGivesOneResult(t *testing.T) {
	const clean = "name: |\n  Café\n  two\ntags: [&a x, *a]\nfree:\n  z: 1\n  true: yes\n  0: ~\n"
	want := sample{Name: "Café\ntwo\n", Tags: []string{"x", "x"}, Free: jsontext.Value(`{"z":1,"true":"yes","0":null}`)}
	for name, source := range map[string]string{
		"clean":           clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"byte-order mark": "\uFEFF" + clean,
		"title and marks": "# Title\n\n---\n" + clean + "...\n",
		"directive":       "%YAML 1.2\n---\n" + clean,
	} {
		var got sample
		if _, err := decode.YAML([]byte(source), &got); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestBadYAMLNamesItsLine(t *testing.T) {
	bomb := "free:\n  a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 30; i++ {
		bomb += fmt.Sprintf("  a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	for source, want := range map[string]string{
		"name: a\ncuont: 1\n":                "Line 2: cuont: This field is unknown",
		"name: a\ntags:\n- b\n- 4\n":         "Line 4: tags.1: Expected a string",
		"name: a\nname: b\n":                 "Line 2",
		"name: a\n\tcount: 1\n":              "Line 2: YAML is indented with spaces",
		"```yaml\nname: a\n```\n":            "Markdown fence",
		"name: a\ncount:\u00a01\nshare: 1\n": "Line 2: there is a no-break space",
		"share: .nan\n":                      "Line 1",
		"name: *missing\n":                   "has no anchor",
		"name: a\n---\nname: b\n":            "second document",
		"name: Caf\xe9\n":                    "UTF-8",
		bomb:                                 "aliases expand",

		"free: " + strings.Repeat("[", 20_000):         "nested more than",
		strings.Repeat("- ", 20_000):                   "nested more than",
		strings.Repeat("k", 300) + ": 1":               "key is longer",
		"free: [" + strings.Repeat("1,", 60_000) + "]": "too long",
	} {
		_, err := decode.YAML([]byte(source), new(sample))
		wantError(t, err, want)
	}
}
