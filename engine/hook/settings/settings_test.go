package settings_test

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"pgregory.net/rapid"

	"usher/engine/hook/settings"
)

func TestRemovingUndoesAddingHoweverTheFileWasSaved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		file := jsontext.Value(`{"z":1.50,"list":[{"a":` + quoted(rapid.String().Draw(t, "text")) + `},[]],"big":12345678901234567890}`)
		if indent := rapid.SampledFrom([]string{"", "  ", "\t", "    "}).Draw(t, "indent"); indent != "" {
			_ = file.Indent(jsontext.WithIndent(indent))
		}
		saved := rapid.SampledFrom([]string{"", "\uFEFF", "\n "}).Draw(t, "start") + string(file) + "\n"
		saved = strings.ReplaceAll(saved, "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end"))

		doc, err := settings.Parse([]byte(saved))
		if err != nil {
			t.Fatal(err)
		}
		doc.Add("", "added", jsontext.Value(`{}`))
		doc.Add("added", "inner", jsontext.Value(`{"b":[1]}`))
		doc.Add("list", "", jsontext.Value(`2`))
		doc.Add("list.1", "", jsontext.Value(`3`))
		if _, err := settings.Parse(doc.Bytes()); err != nil || doc.Get("[added.inner.b.0,list.2,list.1.0]").Raw != "[1,2,3]" {
			t.Fatalf("%v in\n%s", err, doc.Bytes())
		}
		for _, path := range rapid.Permutation([]string{"added", "list.2", "list.1.0"}).Draw(t, "order") {
			doc.Remove(path)
		}
		if got := string(doc.Bytes()); got != saved {
			t.Fatalf("got %q, want %q", got, saved)
		}
	})
}

func quoted(text string) string {
	value, _ := json.Marshal(text)
	return string(value)
}

func TestAddedTextFollowsTheFilesStyle(t *testing.T) {
	doc, _ := settings.Parse([]byte("{\r\n\t\"a\": 1\r\n}"))
	doc.Add("", "b", jsontext.Value(`{"c":2}`))
	doc.Remove("a")
	if got, want := string(doc.Bytes()), "{\r\n\t\"b\": {\r\n\t\t\"c\": 2\r\n\t}\r\n}"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnUnclearFileIsRefusedWithItsLine(t *testing.T) {
	for file, want := range map[string]string{
		"{\n// note\n}": "line 2", "{\"a\": 1,\n\"a\": 2}": "line 2", "{\"a\": 1,}": "line 1", "{\n\"a\":": "line 2", "{}\n{}": "line 2", "[]": "one JSON object",
	} {
		if _, err := settings.Parse([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}
