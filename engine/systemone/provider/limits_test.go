package provider_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"usher/engine/systemone"
	"usher/engine/systemone/provider"
)

func TestSplittingLosesNoQuestionAndKeepsEveryLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limits := provider.Limits{Questions: rapid.IntRange(1, 8).Draw(t, "questions"), TextBytes: rapid.IntRange(300, 2000).Draw(t, "bytes")}
		request := systemone.Request{State: systemone.Text(rapid.StringN(0, 200, -1).Draw(t, "state"))}
		for i, text := range rapid.SliceOfN(rapid.StringN(0, 100, -1), 1, 30).Draw(t, "instructions") {
			request.Questions = append(request.Questions, systemone.Question{Name: fmt.Sprint("q", i), Type: systemone.Noul, Instructions: systemone.Text(text)})
		}
		batches, failure := limits.Split(request, nil)
		if failure != nil {
			if failure.Code != systemone.InputTooLarge || len(batches) > 0 {
				t.Fatalf("got %v with %d batches", failure, len(batches))
			}
			return
		}
		if diff := cmp.Diff(request.Questions, slices.Concat(batches...)); diff != "" {
			t.Fatal(diff)
		}
		for _, questions := range batches {
			body, _ := json.Marshal(systemone.Request{State: request.State, Questions: questions})
			if len(questions) == 0 || len(questions) > limits.Questions || len(body) > limits.TextBytes {
				t.Fatalf("a batch has %d questions and %d bytes", len(questions), len(body))
			}
		}
	})
}

func TestDenseTextCountsForMoreTokensThanProse(t *testing.T) {
	clm, _ := provider.FindPreset("clm")
	var hashes strings.Builder
	for i := range 90 {
		fmt.Fprintf(&hashes, "%x ", sha256.Sum256([]byte{byte(i)}))
	}
	// Each is under 6,000 bytes, which a count of four bytes a token would let through.
	for text, fits := range map[string]bool{
		strings.Repeat("The build passed on the second try. ", 160): true,
		hashes.String():               false,
		strings.Repeat("3141 ", 1100): false,
		strings.Repeat("語🙂", 800):     false,
	} {
		request := simpleRequest(t)
		request.State = systemone.Text(text)
		if _, failure := clm.Limits.Split(request, nil); (failure == nil) != fits {
			t.Errorf("%.20s…: %v", text, failure)
		}
	}
}

func TestWhatAModelCannotTakeIsKnownBeforeSending(t *testing.T) {
	const question = `"state": "x", "questions": {"q": {"type": "noul"}}`
	var options []string
	for i := range 27 {
		options = append(options, fmt.Sprintf(`"o%d": null`, i))
	}
	for _, c := range []struct{ preset, request, want string }{
		{"clm", `{` + question + `, "images": ["iVBORw0KGgo="]}`, "does not take images"},
		{"d1-3b", `{` + question + `, "audio": "UklGRgAAAABXQVZF"}`, "does not take audio"},
		{"cloudflare-clef", `{` + question + `, "images": ["AAAA", "AAAA", "AAAA", "AAAA", "AAAA"]}`, "at most 4 images"},
		{"ollama", `{"state": "x", "questions": {"q": {"type": "choice", "criteria": {` + strings.Join(options, ",") + `}}}}`, `at most 26 options, and "q" has 27`},
		{"liquid", `{` + question + `, "images": ["` + strings.Repeat("A", 4_600_000) + `"]}`, "bytes over"},
	} {
		preset, _ := provider.FindPreset(c.preset)
		if _, failure := preset.Limits.Split(requestOf(t, c.request), nil); failure == nil || !strings.Contains(failure.Message, c.want) {
			t.Errorf("%s: got %v, want %q", c.preset, failure, c.want)
		}
	}
}
