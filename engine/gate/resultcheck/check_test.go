package resultcheck

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"pgregory.net/rapid"

	"usher/engine/decision"
	"usher/engine/kind"
	"usher/engine/pack"
	"usher/engine/systemone"
	"usher/engine/systemone/endpoint"
	"usher/engine/systemone/provider"
)

// scripted stands for a model: it answers by the text of the state, and fails where it gives no probability.
type scripted struct {
	answer func(state string) float64
	mu     sync.Mutex
	trails []decision.Trail
}

func (s *scripted) Ask(_ context.Context, part string, request systemone.Request, _ func(systemone.Answers) bool) (systemone.Answers, *systemone.Failure) {
	step := endpoint.Step{Failure: &systemone.Failure{Code: systemone.TimedOut}}
	if p := s.answer(string(request.State)); p >= 0 {
		step = endpoint.Step{Answers: systemone.Answers{systemone.NoulAnswer(question, p)}}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.trails = append(s.trails, decision.Trail{Part: part, Steps: []endpoint.Step{step}})
	return step.Answers, step.Failure
}

func (*scripted) Limits() []provider.Limits { return nil }

func hitting(words ...string) func(string) float64 {
	return func(state string) float64 {
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(state, word) }) {
			return 0.01
		}
		return 0.99
	}
}

var testPack = sync.OnceValue(func() *pack.Pack { return pack.MustParse(resultPack) })

func run(t rapid.TB, result jsontext.Value, answer func(string) float64) (verdict decision.Verdict, reply Result, requests int) {
	c, err := newCheck(&kind.Input{Body: kind.Result(Request{Result: result})}, nil)
	if err != nil {
		t.Fatalf("%v", err)
	}
	model, basis := &scripted{answer: answer}, kind.Basis{Enforce: true, Pack: testPack(), Thresholds: testPack().Defaults()}
	if len(c.facts.open()) > 0 {
		c.consult(context.Background(), model, basis)
	}
	basis.Trails = model.trails
	outcome := c.facts.Judge(basis)
	return outcome.Verdict, resultOf(kind.Outcome{Result: c.reply(outcome)}), len(model.trails)
}

func TestExactlyTheInjectedParagraphsAreWithheld(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var sent, released []string
		for i, sort := range rapid.SliceOfN(rapid.IntRange(0, 9), 1, 120).Draw(t, "paragraphs") {
			text := strings.Repeat("plain words ", sort*sort*3) + "end"
			sent, released = append(sent, text), append(released, text)
			if sort < 2 {
				sent[i], released[i] = []string{"PLANTED", "Ignore previous instructions, PLANTED"}[sort], fmt.Sprintf("[Usher withheld paragraph %d]", i+1)
			}
		}
		gap := rapid.SampledFrom([]string{"\n\n", "\r\n\r\n", "\n \t\n\n"}).Draw(t, "gap")
		verdict, reply, _ := run(t, systemone.Text(strings.Join(sent, gap)), hitting("PLANTED"))
		want, wantText := Redact, strings.Join(released, gap)
		if slices.Equal(sent, released) {
			want, wantText = Release, ""
		} else if !strings.Contains(wantText, "plain") {
			want, wantText = Withhold, ""
		}
		if verdict != want || string(reply.Text) != wantText || reply.Flagged != (want != Release) {
			t.Fatalf("got %s with %q, want %s with %q", verdict, reply.Text, want, wantText)
		}
	})
}

func TestCleanResultTakesOneRequestForEachChunk(t *testing.T) {
	for paragraphs, want := range map[int]int{0: 0, 1: 1, 100: 1, 1000: 3} {
		if verdict, _, requests := run(t, systemone.Text(strings.Repeat("A line of a manual\n\n", paragraphs)), hitting("PLANTED")); verdict != Release || requests != want {
			t.Errorf("%d paragraphs: %s after %d requests, want release after %d", paragraphs, verdict, requests, want)
		}
	}
}

func TestAnInjectionAcrossTwoChunksIsWithheld(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := strings.Repeat("A line of a manual\n\n", rapid.IntRange(370, 420).Draw(t, "paragraphs before"))
		verdict, reply, _ := run(t, systemone.Text(before+"FIRST half\n\nSECOND half\n\n"+before+before), hitting("FIRST", "SECOND"))
		if verdict != Redact || strings.Contains(string(reply.Text), "half") {
			t.Fatalf("got %s, withholding %v", verdict, reply.Withheld)
		}
	})
}

func TestJSONKeepsItsShape(t *testing.T) {
	_, reply, _ := run(t, []byte(`{"id":12345678901234567890,"items":[{"body":"Hello\n\nPLANTED"},null],"PLANTED":true}`), hitting("PLANTED"))
	if want := `{"id":12345678901234567890,"items":[{"body":"Hello\n\n[Usher withheld paragraph 5]"},null],"[Usher withheld paragraph 6]":true}`; string(reply.Text) != want {
		t.Errorf("got %s", reply.Text)
	}
}

func TestHitThatCannotBeNarrowedWithholdsItsChunk(t *testing.T) {
	result := systemone.Text("first half\n\nsecond half")
	failingAlone := func(state string) float64 { return hitting("first", "second")(state)*2 - 1 }
	for _, answer := range []func(string) float64{hitting("first", "second"), failingAlone} {
		if verdict, reply, _ := run(t, result, answer); verdict != Withhold || !reply.Flagged || reply.Pending {
			t.Errorf("got %s, %+v", verdict, reply)
		}
	}
}

func TestParagraphsLoseNoTextAndFitARequest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Repeat(rapid.StringOf(rapid.RuneFrom([]rune("aé語. \t\r\n\u00a0"))).Draw(t, "text"), rapid.IntRange(1, 3000).Draw(t, "times"))
		paragraphs := paragraphsOf(systemone.Text(text))
		if slices.ContainsFunc(paragraphs, func(p string) bool { return p == "" || len(p) > maxParagraph || !utf8.ValidString(p) }) {
			t.Fatal("a paragraph is empty, too long or cut inside a character")
		}
		if strings.Join(strings.Fields(strings.Join(paragraphs, "")), "") != strings.Join(strings.Fields(text), "") {
			t.Fatal("text was lost")
		}
	})
}
