package systemone_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"usher/engine/fault"
	"usher/engine/systemone"
	"usher/engine/text/decode"
)

func parse[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestQuestionsAndOptionsKeepTheirOrder(t *testing.T) {
	const text = `{"z":{"type":"choice","instructions":{"goal":"Pick"},"criteria":{"later":null,"early":["a"]}},` +
		`"m":{"type":"score","criteria":["low",{"level":"high"}]},"a":{"type":"noul","instructions":"So?"}}`
	if got, err := json.Marshal(parse[systemone.Questions](t, text), json.Deterministic(true)); err != nil || string(got) != text {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestABadQuestionIsNamedByItsPath(t *testing.T) {
	for questions, want := range map[string]string{
		`{}`:                      "Give 1 to 64",
		`[]`:                      "Give an object",
		`{"q": {"type": "noul"}}`: "q.instructions: Write the question",
		`{"q": {"type": "yes"}}`:  "q.type",
		`{"a b": {"type": "noul", "instructions": "?"}}`:        "a b: A question's name",
		`{"q": {"type": "noul", "instructions": 3}}`:            "q.instructions",
		`{"q": {"type": "noul", "criteria": {"yes": "y"}}}`:     "q.criteria.yes",
		`{"q": {"type": "choice", "criteria": {"only": null}}}`: "q.criteria: A choice needs 2",
		`{"q": {"type": "score", "criteria": {"0": "low"}}}`:    "q.criteria: Give a score's levels",
		`{"q": {"type": "score", "criteria": ["low", null]}}`:   "q.criteria.1",
		`{"q": {"type": "noul", "instruction": "?"}}`:           "q.instruction: This field is unknown",
	} {
		var parsed systemone.Request
		err := decode.Settings([]byte(`{"questions": `+questions+`}`), &parsed)
		if err == nil {
			err = fault.Under("questions", parsed.Questions.Validate())
		}
		if err == nil || !strings.HasPrefix(strings.TrimLeft(strings.TrimPrefix(err.Error(), "questions"), ".: "), want) {
			t.Errorf("%s: got %v, want %q", questions, err, want)
		}
	}
}

func TestAnAnswerThatCannotBeTrustedIsAFailure(t *testing.T) {
	questions := parse[systemone.Questions](t, `{"noul": {"type": "noul"}, "choice": {"type": "choice", "criteria": {"a": null, "b": null}},
		"score": {"type": "score", "criteria": ["low", "high"]}}`)
	for _, c := range [][2]string{
		{"noul", `{"type": "noul"}`},
		{"noul", `{"type": "noul", "noul": null}`},
		{"noul", `{"type": "noul", "noul": 1.2}`},
		{"noul", `{"type": "noul", "noul": -0.1}`},
		{"noul", `{"type": "score", "noul": 0.1}`},
		{"choice", `{"type": "choice", "choice": "a", "confidence": 0, "probabilities": {}}`},
		{"choice", `{"type": "choice", "probabilities": {"a": 1}}`},
		{"choice", `{"type": "choice", "probabilities": {"a": 1, "b": null}}`},
		{"choice", `{"type": "choice", "probabilities": {"a": 0, "b": 0}}`},
		{"choice", `{"type": "choice", "probabilities": {"a": 0.9, "b": 0.9}}`},
		{"choice", `{"type": "choice", "probabilities": {"a": 1.5, "b": -0.5}}`},
		{"choice", `{"type": "choice", "choice": "c", "probabilities": {"a": 0.5, "b": 0.5}}`},
		{"score", `{"type": "score", "score": 4, "probabilities": {"0": 0.5, "1": 0.5}}`},
	} {
		question, _ := questions.Get(c[0])
		if answer, failure := question.Accept(parse[systemone.Reported](t, c[1])); failure == nil || failure.Code != systemone.BadAnswer {
			t.Errorf("%s gave %+v", c[1], answer)
		}
	}
}

func TestRoundedAnswersAreAcceptedAndSurviveTheRecord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		question := systemone.Question{Name: "q", Type: rapid.SampledFrom([]systemone.Type{systemone.Choice, systemone.Score}).Draw(t, "type")}
		weights := rapid.SliceOfN(rapid.Float64Range(0.001, 1), 1, systemone.MaxLevels).Draw(t, "weights")
		var sum float64
		for _, weight := range weights {
			sum += weight
		}
		reported := systemone.Reported{Type: question.Type, Confidence: &weights[0]}
		for i, weight := range weights {
			question.Options = append(question.Options, systemone.Option{Name: strconv.Itoa(i), Description: systemone.Text(fmt.Sprint("level ", i))})
			reported.Probabilities = append(systemone.Distribution{{Option: strconv.Itoa(i), P: math.Round(weight/sum*100) / 100}}, reported.Probabilities...)
		}
		answer, failure := question.Accept(reported)
		if failure != nil || answer.Probabilities[0].Option != "0" || answer.Margin() < 0 || answer.Margin() > 1 {
			t.Fatalf("got %+v, %v", answer, failure)
		}
		answers := systemone.Answers{answer, systemone.NoulAnswer("n", weights[0])}
		stored, err := json.Marshal(answers)
		var read systemone.Answers
		if err != nil || json.Unmarshal(stored, &read) != nil || !cmp.Equal(answers, read) {
			t.Fatalf("%s, %v: %s", stored, err, cmp.Diff(answers, read))
		}
	})
}

func TestAMarginOnTheThresholdMeetsIt(t *testing.T) {
	for p, want := range map[float64]float64{0.575: 0.15, 0.425: 0.15, 0.5: 0, 0: 1, 1: 1} {
		if got := systemone.NoulAnswer("q", p).Margin(); got != want {
			t.Errorf("the margin of %v is %v, want %v", p, got, want)
		}
	}
}

func TestMediaAreInlineInAnyUsualSpelling(t *testing.T) {
	for text, want := range map[string]string{
		"iVBORw0KGgo=": "image/png", "iVBORw0KGgo": "image/png", "iVBORw0K\r\nGgo=\r\n": "image/png", "UklGRgAAAABXQVZF": "audio/wav",
		"data:image/png;base64,iVBORw0KGgo=": "image/png", "data:Audio/OGG;codecs=opus;base64,AAAA": "audio/ogg",
		"https://example.com/a.png": "", "file:///a.png": "", "data:image/png,plain": "", "not base64!": "", "": "",
	} {
		if media, err := systemone.ParseMedia(text); media.ContentType != want || (err == nil) != (want != "") {
			t.Errorf("%q is read as %q, %v", text, media.ContentType, err)
		}
	}
}
