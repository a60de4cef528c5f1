package passage

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestPiecesCoverTheTextOverlapAndKnowTheirLines(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{"word", " ", "\n", "é", "日本語", strings.Repeat("x", 90)}), 0, 400).Draw(t, "text"), "")
		size, covered := rapid.IntRange(60, 500).Draw(t, "size"), 0
		for i, piece := range Cut(text, size) {
			if len(piece.Text) > size || !utf8.ValidString(piece.Text) || i > 0 && covered-piece.Offset < size/5 {
				t.Fatalf("piece %d at %d, after %d: %q", i, piece.Offset, covered, piece.Text)
			}
			for _, part := range append(piece.Divide(), piece) {
				if !strings.HasPrefix(text[part.Offset:], part.Text) || part.Lines.Start != 1+strings.Count(text[:part.Offset], "\n") {
					t.Fatalf("lines %s at %d: %q", part.Lines, part.Offset, part.Text)
				}
			}
			if parts := piece.Divide(); len(parts) > 7 || len(parts) > 0 && parts[len(parts)-1].Lines.End != piece.Lines.End {
				t.Fatalf("lines %s were divided as %v", piece.Lines, parts)
			}
			covered = piece.Offset + len(piece.Text)
		}
		if covered != len(text) {
			t.Fatalf("%d of %d bytes are covered", covered, len(text))
		}
	})
}

func TestAnAnswerIsSplitIntoItsStatements(t *testing.T) {
	answer := "## Result\r\nDr. Lee paid $3.50, e.g. by card. It said \"done.\" The rest\nwas late!\n\n```go\nx := 1\n```\n1. Tests pass\n- v1.2 shipped\n---\nMore? 桥很长。塔很高。"
	want := []string{"Dr. Lee paid $3.50, e.g. by card.", `It said "done."`, "The rest was late!", "Tests pass", "v1.2 shipped", "桥很长。", "塔很高。"}
	if got := Statements(answer); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
